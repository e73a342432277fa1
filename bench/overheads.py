"""Measures what does not depend on the shader: one call, a second thread, and a batch of files."""

import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from directions import DIRECTIONS, Direction, files_for, jobs_for
from harness import checkers
from measuring import create_parser, measure, parse_arguments

MINIMAL = "@compute @workgroup_size(1) fn main() {}"
BATCH_COPIES = 4


def time_minimal(rounds: int) -> None:
    with tempfile.NamedTemporaryFile("w", suffix=".wgsl") as file:
        print(MINIMAL, file=file, flush=True)
        directions = [direction for direction in DIRECTIONS if direction.source == "wgsl"]
        jobs = [job for direction in directions for job in jobs_for(direction, [Path(file.name)])]
    for direction, (krait, _) in zip(directions, measure("minimal", jobs, rounds), strict=True):
        assert krait.ok
        print(f"minimal, {direction}: {krait.nanoseconds / 1000:.2f} µs, {krait.peak_bytes} bytes")


def time_threads(files: Sequence[Path], rounds: int) -> None:
    for direction in (Direction("wgsl", "spv"), Direction("wgsl", "hlsl")):
        [pair] = measure("threads", jobs_for(direction, files), rounds, "threads")
        print(f"two threads, {direction}: {pair.ratio - 1:+.1%} CPU time for each shader")


def wall_time(inputs: Sequence[Path], writes: bool, *flags: str) -> float:
    """Outputs go to a new folder, since replacing a file can wait for the disk."""
    with tempfile.TemporaryDirectory() as folder:
        work = [f"--output-folder={folder}", "--output-kind=spv"] if writes else ["--bulk-validate"]
        command: list[str | Path] = [checkers.built("krait"), *work, *flags, *inputs]
        start = time.perf_counter()
        subprocess.run(command, stderr=subprocess.DEVNULL, check=False)  # Some need an override.
        return time.perf_counter() - start


def time_batch(files: Sequence[Path], rounds: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        inputs = [Path(folder, f"{number}.wgsl") for number in range(len(files) * BATCH_COPIES)]
        for link, path in zip(inputs, [*files] * BATCH_COPIES, strict=True):
            link.symlink_to(path.absolute())
        for name, writes in (("validating", False), ("writing", True)):
            times = [
                (wall_time(inputs, writes, "--jobs=1"), wall_time(inputs, writes))
                for _ in range(rounds)
            ]
            alone, together = map(min, zip(*times, strict=True))
            gain = f"{alone / together:.2f} times as fast on {os.cpu_count()} cores as on one"
            print(f"{name} {len(inputs)} files: {together * 1000:.0f} ms, {gain}")


def main() -> None:
    parser = create_parser("--overheads", __doc__, rounds=20)
    parser.add_argument("places", nargs="*", type=Path, metavar="PATH", help="WGSL shaders")
    arguments = parse_arguments(parser)
    time_minimal(arguments.rounds * 50)
    files = files_for(Direction("wgsl", "spv"), arguments.places)
    time_threads(files, arguments.rounds)
    time_batch(files, arguments.rounds)


if __name__ == "__main__":
    main()
