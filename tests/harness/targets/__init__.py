"""A module here lists its TARGETS: how to ask for a language, and who checks and runs it.

Every function takes a batch and answers in the same order. One whose tool is not installed raises
checkers.Unavailable.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

from gpu import job
from gpu.runner import JobError, Runner

from .. import driver, plugins
from ..model import Failure, Problem, Run, Shader
from ..spirv_tools import EntryPoint


class Output(NamedTuple):
    data: bytes
    shader: Shader  # What it was written from, with all the flags.
    entry: EntryPoint | None  # Set if it was written for one entry point.


Checker = Callable[[Sequence[Output]], Iterable[Problem | None]]
Route = Callable[[Sequence[tuple[Output, Run]]], Iterable[job.Result | Problem]]


@dataclass(frozen=True)
class Target:
    name: str  # "hlsl" or "hlsl-fxc". Both are of the family "hlsl", by which cases may name them.
    kind: str  # As for --output-kind.
    flags: tuple[str, ...] = ()
    checkers: Mapping[str, Checker] = field(default_factory=dict)
    routes: Mapping[str, Route] = field(default_factory=dict)
    one_entry_point: bool = False  # An output holds only one, so each is written by itself.
    # Whether a route here gives a wrong result when a guarantee is off, for `fails-without`.
    shows_unchecked: bool = False
    # Patterns for krait's refusals of what the target cannot express. These count as unsupported.
    refusals: Sequence[str] = ()
    by_request: bool = False  # It is used only when --targets or a case's `targets` names it.
    # Replace these for a trip through other languages, or for an output that is not text.
    write: Callable[[Sequence[Shader], str], Iterable[bytes | Problem]] = driver.write
    show: Callable[[Sequence[bytes]], Iterable[bytes | Failure]] = list
    is_shrunk: bool = False  # Then what a case demands of its text does not hold.

    def shrunk(self, flag: str) -> "Target":
        return replace(self, flags=(*self.flags, flag), is_shrunk=True, shows_unchecked=False)

    def without_consumers(self) -> "Target":
        return replace(self, checkers={}, routes={})

    def only_running(self) -> "Target":
        """A route compiles its text anyway, but a driver takes SPIR-V on trust."""
        return self if self.kind == "spv" else replace(self, checkers={})

    def is_among(self, names: Iterable[str]) -> bool:
        return any(name in (self.name, self.name.partition("-")[0]) for name in names)


@cache
def all_targets() -> list[Target]:
    return plugins.collect(__name__, "TARGETS")


def dispatch(runner: Runner, code: bytes | str, run: Run) -> job.Result | Problem:
    """Runs code whose entry point and bindings are still where the source had them."""
    step = job.Dispatch(job.Shader(code, run.entry), run.workgroups)
    try:
        return runner.run(job.Job([step], run.buffers, dirty_workgroup=True))
    except JobError as error:
        return Failure(str(error))
