"""Shows how cost and peak memory grow with each way of being large. Fails if not linearly."""

import argparse
import sys
from collections.abc import Sequence
from typing import NamedTuple

from harness import driver, spirv_tools
from harness.model import Failure, Shader
from measuring import create_parser, measure, parse_arguments, profile_each, total_of
from shapes import SHAPES, Shape

USUAL_COUNT = 32  # Of a shape's units, which makes 3 KB or so: the median real shader.
SIZES = (1, 10, 100)
TARGETS = ("validate", "spv", "metal", "hlsl", "glsl", "wgsl")

# For ten times the size. Names get longer and arrays double, so it is not exactly ten.
MOST_INSTRUCTION_GROWTH = 13
MOST_MEMORY_GROWTH = 20


class Series(NamedTuple):
    """One shape to one target, at each size."""

    target: str
    costs: Sequence[int]  # Nanoseconds or instructions.
    peaks: Sequence[int]


def growth(numbers: Sequence[int]) -> float:
    return numbers[-1] / numbers[-2]


def as_spirv(shaders: Sequence[Shader]) -> list[Shader]:
    if shaders[0].kind == "spvasm":
        modules = spirv_tools.assemble((shader.source, 0) for shader in shaders)
    else:
        modules = driver.write([shader.with_flags("--unchecked=all") for shader in shaders], "spv")
    for module in modules:
        if isinstance(module, Failure):
            sys.exit(module.message)
    return [Shader(module, "spv") for module in modules if isinstance(module, bytes)]


def sources_of(shape: Shape, sizes: Sequence[int]) -> list[list[Shader]]:
    """Each size, in each language. What is written in WGSL is read from SPIR-V too."""
    shaders = [shape(USUAL_COUNT * size) for size in sizes]
    as_written = [] if shaders[0].kind == "spvasm" else [shaders]
    return as_written + ([] if shaders[0].kind == "comp" else [as_spirv(shaders)])


def job_for(shader: Shader, target: str) -> Shader:
    if target == "validate":
        return shader
    chosen = ["--entry-point=main"] if target == "glsl" else []
    return shader.with_flags(f"--output-kind={target}", *chosen)


def study(shaders: Sequence[Shader], arguments: argparse.Namespace) -> list[Series]:
    targets = arguments.target or TARGETS
    jobs = [job_for(shader, target) for target in targets for shader in shaders]
    if arguments.instructions:
        results = [(found, total_of(part)) for found, part in profile_each("scaling", jobs)]
    else:
        pairs = measure("scaling", jobs, arguments.rounds)
        results = [(pair.krait, pair.krait.nanoseconds) for pair in pairs]
    for job, (found, _) in zip(jobs, results, strict=True):
        if not found.ok:
            sys.exit(f"{job.flags}: {driver.translate([job])[0].message[:500]}")
    rows = [results[start : start + len(shaders)] for start in range(0, len(jobs), len(shaders))]
    return [
        Series(target, [cost for _, cost in row], [found.peak_bytes for found, _ in row])
        for target, row in zip(targets, rows, strict=True)
    ]


def describe(series: Series) -> str:
    costs = "".join(f"{cost / 1000:9.0f}" for cost in series.costs)
    peaks = "".join(f"{peak / 1024:7.0f}" for peak in series.peaks)
    return f"{series.target:9}{costs}{growth(series.costs):7.1f} {peaks}{growth(series.peaks):7.1f}"


def is_linear(series: Series, counts_instructions: bool) -> bool:
    """Time is not judged: caches and page faults bend it."""
    too_costly = counts_instructions and growth(series.costs) > MOST_INSTRUCTION_GROWTH
    return not too_costly and growth(series.peaks) <= MOST_MEMORY_GROWTH


def main() -> None:
    parser = create_parser("--scaling", __doc__, rounds=3)
    add = parser.add_argument
    names = [shape.__name__ for shape in SHAPES]
    add("-s", "--shape", action="append", choices=names, metavar="SHAPE", help=", ".join(names))
    add("-t", "--target", action="append", choices=TARGETS)
    add("--sizes", type=int, nargs="+", default=SIZES, help="each ten times the one before")
    add("--each", action="store_true", help="print every target, not just the one that grows most")
    add("--instructions", action="store_true", help="count instructions with callgrind")
    arguments = parse_arguments(parser)
    unit = "Thousands of instructions" if arguments.instructions else "Microseconds"
    print(f"{unit}, then peak KiB, at sizes {arguments.sizes}, and their growth in the last step")
    faults = 0
    for shape in SHAPES:
        if arguments.shape and shape.__name__ not in arguments.shape:
            continue
        for shaders in sources_of(shape, arguments.sizes):
            found = study(shaders, arguments)
            worst = max(found, key=lambda series: growth(series.costs))
            for series in found:
                verdict = "" if is_linear(series, arguments.instructions) else "  NOT LINEAR"
                faults += bool(verdict)
                if verdict or arguments.each or series is worst:
                    label = f"{shape.__name__:28}{shaders[0].kind:5}"
                    print(label + describe(series) + verdict, flush=True)
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
