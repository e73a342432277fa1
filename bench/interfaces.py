"""Times the command beside naga-cli as whole processes, and the JavaScript interface."""

import os
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean

from directions import Direction, files_for
from harness import checkers
from measuring import create_parser, parse_arguments

SAMPLE_SIZE = 40
LARGE_BYTES = 20_000


def least_time(command: Sequence[str | Path], rounds: int) -> float | None:
    """Seconds of CPU, in the process and for it in the kernel. None if it fails."""
    times = []
    for _ in range(rounds):
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = status
        if status:
            return None
        times.append(usage.ru_utime + usage.ru_stime)
    return min(times)


def compare_commands(label: str, files: Sequence[Path], rounds: int) -> None:
    programs = checkers.built("krait"), checkers.program("naga")
    pairs = []
    with tempfile.TemporaryDirectory() as folder:
        for path in files[:: len(files) // SAMPLE_SIZE + 1]:
            output = Path(folder, "out.spv")
            ours, theirs = (least_time([program, path, output], rounds) for program in programs)
            if ours and theirs:
                pairs.append((ours * 1000, theirs * 1000))
    if pairs:
        mean, rival = (geometric_mean(times) for times in zip(*pairs, strict=True))
        print(f"command, {len(pairs)} {label}: {mean:.2f} ms, {rival / mean:.2f} times naga-cli")


def main() -> None:
    parser = create_parser("--interfaces", __doc__)
    parser.add_argument("places", nargs="*", type=Path, metavar="PATH", help="WGSL shaders")
    arguments = parse_arguments(parser)
    files = files_for(Direction("wgsl", "spv"), arguments.places)
    large = [path for path in files if path.stat().st_size >= LARGE_BYTES]
    compare_commands("small files", [path for path in files if path not in large], arguments.rounds)
    compare_commands("large files", large, arguments.rounds)
    script = Path(__file__).with_name("javascript.js")
    subprocess.run([checkers.program("node"), script, *files], check=True)


if __name__ == "__main__":
    main()
