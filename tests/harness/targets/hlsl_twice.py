"""HLSL for random programs.

FXC and vkd3d have faults that no rewriting of a shader avoids. In `twice-hlsl`, a text that goes
wrong with them and right through DXC counts as unsupported, and is listed by what went wrong.
"""

from collections.abc import Iterator, Sequence

from gpu.job import Result

from ..model import Failure, Problem, Run, Unsupported
from . import Output, Target
from .hlsl import run_through_dxc, run_through_fxc


def run_twice(runs: Sequence[tuple[Output, Run]]) -> Iterator[Result | Problem]:
    for (output, run), result in zip(runs, run_through_fxc(runs), strict=True):
        first = run.problem_with(result)
        if isinstance(first, Failure) and not run.problem_with(*run_through_dxc([(output, run)])):
            yield Unsupported(f"right through DXC, but not FXC and vkd3d: {first.message}")
        else:
            yield result


TARGETS = [
    Target("twice-hlsl", "hlsl", routes={"lavapipe": run_twice}, by_request=True),
    Target("dxil", "hlsl", ("--shader-model=60",), {}, {"cpu": run_through_dxc}, by_request=True),
]
