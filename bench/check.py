"""Fails if translating our own shaders takes more instructions or memory than baseline.txt says."""

import re
import sys
from collections.abc import Sequence
from typing import NamedTuple

from directions import DIRECTIONS, Direction, files_for, jobs_for
from harness import checkers
from harness.model import Shader
from measuring import BENCH, create_parser, parse_arguments, profile_each
from scaling import USUAL_COUNT, as_spirv, job_for
from shapes import SHAPES

BASELINE = BENCH / "baseline.txt"
PLACES = [BENCH / "shaders", checkers.PROJECT / "examples/lit.wgsl"]
TOLERANCE = 0.05  # For another release of the compiler.


class Cost(NamedTuple):
    instructions: int
    peak_bytes: int


def jobs_of(direction: Direction) -> list[Shader]:
    if direction.source != "spv":
        return jobs_for(direction, files_for(direction, PLACES))
    kernels = Direction("wgsl", "validate")
    modules = as_spirv(jobs_for(kernels, files_for(kernels, PLACES[:1])))
    return [job_for(module, direction.target) for module in modules]


def all_jobs() -> dict[str, list[Shader]]:
    large = [shape(USUAL_COUNT * 10) for shape in SHAPES]
    return {str(direction): jobs_of(direction) for direction in DIRECTIONS} | {
        f"large-{target}": [job_for(shader, target) for shader in large if shader.kind != "spvasm"]
        for target in ("spv", "hlsl")
    }


def own_instructions(profile: str) -> int:
    """Leaves out the C library's, which depend on its version and on the processor."""
    objects = re.split(r"(?m)^ob=", re.sub(r"(?m)^calls=.*\n.*\n", "", profile))
    own = [part for part in objects if part.partition("\n")[0].endswith("krait-bench")]
    return sum(int(cost) for part in own for cost in re.findall(r"(?m)^[-+*\d]\d* (\d+)$", part))


def measure_costs() -> dict[str, Cost]:
    groups = all_jobs()
    results = iter(profile_each("check", [job for jobs in groups.values() for job in jobs]))
    costs = {}
    for name, jobs in groups.items():
        found = [next(results) for _ in jobs]
        costs[name] = Cost(
            sum(own_instructions(profile) for _, profile in found),
            sum(measure.peak_bytes for measure, _ in found),
        )
        if not all(measure.ok for measure, _ in found) or not all(costs[name]):
            sys.exit(f"{name}: a shader was refused, or nothing was counted")
    return costs


def read_baseline() -> dict[str, Cost]:
    rows = [line.split() for line in BASELINE.read_text().splitlines()[1:]]
    return {name: Cost(*map(int, numbers)) for name, *numbers in rows}


def write_baseline(costs: dict[str, Cost]) -> None:
    rows: list[Sequence[object]] = [("# --renew", "instructions", "peak bytes")]
    rows += [(name, *cost) for name, cost in costs.items()]
    BASELINE.write_text("".join("{:14}{:>14}{:>14}\n".format(*row) for row in rows))


def main() -> None:
    parser = create_parser("--check", __doc__, rounds=0)
    parser.add_argument("--renew", action="store_true", help="make today's costs the baseline")
    arguments = parse_arguments(parser)
    costs = measure_costs()
    if arguments.renew:
        write_baseline(costs)
    baseline = read_baseline()
    changes = []
    for name, cost in costs.items():
        changes.append([now / before - 1 for now, before in zip(cost, baseline[name], strict=True)])
        print("{:14}{:+7.1%} instructions, {:+7.1%} memory".format(name, *changes[-1]))
    advice = f"to accept that, run: bench/run --check --build {checkers.build_folder()} --renew"
    if max(map(max, changes)) > TOLERANCE:
        sys.exit(f"Something costs over {TOLERANCE:.0%} more than it did; {advice}")
    if min(map(min, changes)) < -TOLERANCE:
        print(f"Something costs less than it did; {advice}")


if __name__ == "__main__":
    main()
