"""Measures each view and each shrunk output against a translation to SPIR-V, and minified sizes."""

import re
from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean, mean

from directions import EXTENSIONS, Direction, files_for, jobs_for
from harness import driver
from harness.model import without_comments
from measuring import create_parser, is_held_out, measure, parse_arguments

# Each with its kind of output and its flags.
OUTPUTS = {
    ".json": ("json",),
    ".h": ("h",),
    ".h with SPIR-V": ("h", "--embed=spv"),
    "compact SPIR-V": ("spv", "--compact"),
    "compact WGSL": ("wgsl", "--compact"),
    "minified WGSL": ("wgsl", "--minify"),
    "minified MSL": ("metal", "--minify"),
    "minified HLSL": ("hlsl", "--minify"),
    "minified GLSL": ("glsl", "--minify"),
    ".txt": ("txt",),
    ".dot": ("dot",),
    ".ron": ("ron",),
    ".info.ron": ("info.ron",),
}


def ratios_of(
    source: str, files: Sequence[Path], output: Sequence[str], rounds: int
) -> dict[Path, float]:
    """Each round takes the shaders to SPIR-V and then to the output: a machine's speed drifts."""
    direction = Direction(source, output[0], tuple(output[1:]))
    jobs = [*jobs_for(Direction(source, "spv"), files), *jobs_for(direction, files)]
    times = [pair.krait for pair in measure(str(direction), jobs, rounds)]
    rows = zip(files, times[: len(files)], times[len(files) :], strict=True)
    return {
        path: own.nanoseconds / base.nanoseconds for path, base, own in rows if own.ok and base.ok
    }


def print_times(source: str, files: Sequence[Path], rounds: int) -> None:
    print(f"\nFrom {source}, in translations to SPIR-V: geometric mean, held-out third, worst")
    for name, output in OUTPUTS.items():
        ratios = ratios_of(source, files, output, rounds)
        unseen = [ratio for path, ratio in ratios.items() if is_held_out(path)] or [1]
        worst = max(ratios, key=ratios.__getitem__)
        means = f"{geometric_mean(ratios.values()):6.2f} {geometric_mean(unseen):6.2f}"
        print(f"  {name:16}{len(ratios):4} shaders {means} {ratios[worst]:6.2f}  {worst.name}")


def stripped(source: bytes) -> bytes:
    """No comments, and blanks only between words."""
    return re.sub(rb"(?<!\w) | (?!\w)", b"", re.sub(rb"\s+", b" ", without_comments(source)))


def print_sizes(files: Sequence[Path]) -> None:
    shaders = [
        job._replace(flags=job.flags[:1]) for job in jobs_for(Direction("wgsl", "validate"), files)
    ]
    outputs = driver.write([shader.with_flags("--minify") for shader in shaders], "wgsl")
    rows = [
        (len(shader.source), len(stripped(shader.source)), len(output))
        for shader, output in zip(shaders, outputs, strict=True)
        if isinstance(output, bytes)
    ]
    print(f"\nMinified WGSL, {len(rows)} shaders")
    print(f"  of the source, on the mean:   {mean(ours / whole for whole, _, ours in rows):.1%}")
    print(
        f"  of all the sources together:  {sum(r[2] for r in rows) / sum(r[0] for r in rows):.1%}"
    )
    shares = [ours / bare for _, bare, ours in rows]
    print(f"  of it without comments and blanks: {mean(shares):.1%}, and at most {max(shares):.1%}")


def main() -> None:
    parser = create_parser("--views", __doc__)
    add = parser.add_argument
    add("places", nargs="*", type=Path, metavar="PATH", help="shaders (default: the real ones)")
    add("--from", dest="sources", action="append", choices=list(EXTENSIONS))
    arguments = parse_arguments(parser)
    for source in arguments.sources or EXTENSIONS:
        files = files_for(Direction(source, "spv"), arguments.places)
        if files:
            print_times(source, files, arguments.rounds)
        if files and source == "wgsl":
            print_sizes(files)


if __name__ == "__main__":
    main()
