"""HLSL for one invocation, which can run through DXC too.

FXC and vkd3d have faults that no rewriting of a shader avoids. In `twice-hlsl`, a text that goes
wrong with them and right through DXC counts as unsupported, and is listed by what went wrong.
"""

from collections.abc import Iterator, Sequence

from gpu import direct3d, dxil
from gpu.job import Result
from gpu.runner import JobError

from ..model import Failure, Problem, Run, Unsupported
from . import Output, Target
from .hlsl import run_through_fxc

DXC_CRASHES = ("error: llvm::cast<X>()", "Internal Compiler error")


def _compile(text: bytes, entry: str) -> bytes:
    try:
        return direct3d.dxc(text, entry, "cs_6_0")
    except JobError as error:
        if "Resource handle should returned by createHandle" not in str(error):
            raise
        return direct3d.dxc(text, entry, "cs_6_0", "-opt-disable gvn")  # See docs/hlsl.md.


def run_through_dxc(runs: Sequence[tuple[Output, Run]]) -> Iterator[Result | Problem]:
    for output, run in runs:
        try:
            yield dxil.run(_compile(output.data, run.entry), run.entry, run.buffers)
        except JobError as error:
            has_crashed = str(error).startswith(DXC_CRASHES)
            yield Unsupported(f"DXC crashes: {error}") if has_crashed else Failure(str(error))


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
