"""HLSL that runs through FXC, and if that fails without its optimiser, and then through glslang.

FXC and vkd3d have faults that no rewriting of a shader avoids. A text that goes wrong with them and
right another way counts as unsupported, and is listed by what went wrong.
"""

import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from gpu.direct3d import SKIP_OPTIMIZATION
from gpu.drivers import Vulkan
from gpu.job import Result

from .. import checkers
from ..model import Failure, Problem, Run, Unsupported
from . import Output, Target, dispatch
from .hlsl import run_through_fxc


def _run_through_glslang(output: Output, run: Run) -> Result | Problem:
    with tempfile.TemporaryDirectory() as folder, Vulkan() as vulkan:
        Path(folder, "case.hlsl").write_bytes(output.data)
        flags = ["-D", "-V", "-Od", "-S", "comp", "-e", run.entry, "-o", "case.spv", "case.hlsl"]
        done = subprocess.run(
            [checkers.program("glslang"), *flags],
            cwd=folder,
            capture_output=True,
            text=True,
            check=False,
        )
        if done.returncode:
            return Failure(done.stdout)
        return dispatch(vulkan, Path(folder, "case.spv").read_bytes(), run)


def run_twice(runs: Sequence[tuple[Output, Run]]) -> Iterator[Result | Problem]:
    for (output, run), result in zip(runs, run_through_fxc(runs), strict=True):
        first = run.problem_with(result)
        if not isinstance(first, Failure):
            yield result
        elif not run.problem_with(*run_through_fxc([(output, run)], SKIP_OPTIMIZATION)):
            yield Unsupported(f"right unless FXC optimises: {first.message}")
        elif not run.problem_with(_run_through_glslang(output, run)):
            yield Unsupported(f"right through glslang, but not FXC: {first.message}")
        else:
            yield first


TARGETS = [Target("twice-hlsl", "hlsl", routes={"lavapipe": run_twice}, by_request=True)]
