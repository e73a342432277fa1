"""WGSL run by Dawn: `dawn-source` takes the case's own, and `dawn-output` what krait writes."""

from collections.abc import Sequence

from gpu.drivers import Dawn
from gpu.job import Result

from ..model import Problem, Run, Shader
from . import Output, Target, dispatch


def run_on_dawn(runs: Sequence[tuple[Output, Run]]) -> list[Result | Problem]:
    with Dawn() as dawn:
        return [dispatch(dawn, output.data.decode(), run) for output, run in runs]


def _unchanged(shaders: Sequence[Shader], _: str) -> list[bytes]:
    return [shader.source for shader in shaders]


TARGETS = [
    Target("dawn-source", "wgsl", routes={"run": run_on_dawn}, by_request=True, write=_unchanged),
    Target("dawn-output", "wgsl", routes={"run": run_on_dawn}, by_request=True),
]
