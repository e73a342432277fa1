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


def times_of(source: str, files: Sequence[Path], output: Sequence[str], rounds: int) -> list[int]:
    """Nanoseconds, or zero for a shader that cannot be written so."""
    direction = Direction(source, output[0], tuple(output[1:]))
    pairs = measure(str(direction), jobs_for(direction, files), rounds)
    return [pair.krait.nanoseconds * pair.krait.ok for pair in pairs]


def print_times(source: str, files: Sequence[Path], rounds: int) -> None:
    print(f"\nFrom {source}, in translations to SPIR-V: geometric mean, held-out third, worst")
    for name, output in OUTPUTS.items():
        bases = times_of(source, files, ["spv"], rounds)  # Afresh, since a machine's speed drifts.
        pairs = zip(files, times_of(source, files, output, rounds), bases, strict=True)
        ratios = {path: own / base for path, own, base in pairs if own and base}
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
