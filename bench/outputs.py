"""Compares what krait writes with what naga-cli does: SPIR-V's size, and HLSL's time to compile."""

import subprocess
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import geometric_mean

from directions import Direction, files_for, jobs_for
from gpu import direct3d
from gpu.direct3d_host import profile
from gpu.runner import JobError
from harness import checkers, driver
from harness.driver import Translation, WrittenEntryPoint
from measuring import create_parser, parse_arguments, thread_times

# The policy covers buffers and texture loads too. Naga's other checks are on by default.
NAGA_FLAGS = ("--index-bounds-check-policy", "Restrict", "--compact")
# FXC needs minutes for some of the larger shaders.
MOST_COMPILED_BYTES = 20_000

Compiler = Callable[[bytes, str, str], bytes]
Figures = Mapping[Path, tuple[float, float]]  # Ours and Naga's.


def write_both(files: Sequence[Path], kind: str) -> dict[Path, tuple[Translation, bytes]]:
    jobs = jobs_for(Direction("wgsl", kind), files)
    written = {}
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, f"shader.{kind}")
        for path, job, ours in zip(files, jobs, driver.translate(jobs), strict=True):
            overrides = [flag.split("=", 1) for flag in job.flags if flag.startswith("--override")]
            flags = [*NAGA_FLAGS, *(word for pair in overrides for word in pair)]
            command: list[str | Path] = [checkers.program("naga"), *flags, path, output]
            failed = subprocess.run(command, capture_output=True, check=False).returncode
            if not failed and isinstance(ours, Translation) and ours.ok and ours.entry_points:
                written[path] = ours, output.read_bytes()
    return written


def compile_time(
    compiler: Compiler, model: int, text: bytes, entry: WrittenEntryPoint, round_number: int
) -> float:
    """A comment makes each round's text new to the cache of compiled shaders."""
    before = thread_times(direct3d.compiler_process_id())
    compiler(text + b"\n// %d\n" % round_number, entry.name, profile(entry.stage, model))
    return (thread_times(direct3d.compiler_process_id()) - before).total() / 1e6


def compile_times(
    compiler: Compiler, model: int, written: Mapping[Path, tuple[Translation, bytes]], rounds: int
) -> Figures:
    """Of each file's first entry point, where the compiler accepts both texts."""
    figures = {}
    for path, (ours, theirs) in written.items():
        entry = ours.entry_points[0]
        sides = (ours.data, entry), (theirs, entry._replace(name=entry.source_name))
        try:
            times = [
                [compile_time(compiler, max(model, ours.version), *side, number) for side in sides]
                for number in range(rounds)
            ]
        except JobError:
            continue
        figures[path] = min(time for time, _ in times), min(time for _, time in times)
    return figures


def report(label: str, figures: Figures, each: bool) -> None:
    ratios = {path: ours / theirs for path, (ours, theirs) in figures.items()}
    for path in sorted(ratios, key=ratios.__getitem__) * each:
        ours, theirs = figures[path]
        print(f"  {ratios[path]:5.2f} {ours:9.1f} {theirs:9.1f}  {path.name}")
    ours, theirs = map(sum, zip(*figures.values(), strict=True))
    worst = max(ratios, key=ratios.__getitem__)
    print(
        f"{label}, {len(ratios)} shaders: {geometric_mean(ratios.values()):.2f} of Naga's, "
        f"{ours / theirs:.2f} in all; above it for {sum(ratio > 1 for ratio in ratios.values())}, "
        f"at most {ratios[worst]:.2f} ({worst.name})",
        flush=True,
    )


def main() -> None:
    parser = create_parser("--outputs", __doc__, rounds=3)
    add = parser.add_argument
    add("places", nargs="*", type=Path, metavar="PATH", help="WGSL (default: the real shaders)")
    add("--sample", type=int, default=60, help="about how many to compile as HLSL (60)")
    add("--each", action="store_true", help="also print a line for each shader")
    arguments = parse_arguments(parser)
    files = files_for(Direction("wgsl", "spv"), arguments.places)
    modules = write_both(files, "spv")
    sizes = {path: (len(ours.data), len(theirs)) for path, (ours, theirs) in modules.items()}
    report("Bytes of SPIR-V", sizes, arguments.each)
    if arguments.sample:
        files = [path for path in files if path.stat().st_size < MOST_COMPILED_BYTES]
        texts = write_both(files[:: max(1, len(files) // arguments.sample)], "hlsl")
        for name, compiler, model in (("FXC", direct3d.fxc, 51), ("DXC", direct3d.dxc, 60)):
            times = compile_times(compiler, model, texts, arguments.rounds)
            report(f"Milliseconds in {name}", times, arguments.each)


if __name__ == "__main__":
    main()
