"""What every suite is made of, and the answers that a step can give."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gpu.job import Buffer, Result, Slot


@dataclass(frozen=True)
class Failure:
    """The first line of the message is the cause, by which failures are grouped."""

    message: str


@dataclass(frozen=True)
class Unsupported:
    """The target, checker or route lacks a feature that the shader uses. Listed by cause."""

    message: str


@dataclass(frozen=True)
class Skipped:
    """The checker or route is not installed."""

    message: str


Problem = Failure | Unsupported | Skipped


class Shader(NamedTuple):
    source: bytes
    kind: str = "wgsl"  # As for --input-kind, unless a module in inputs/ prepares this kind.
    flags: tuple[str, ...] = ()  # The command's, on top of the library's defaults.

    def with_flags(self, *flags: str) -> "Shader":
        return Shader(self.source, self.kind, self.flags + flags)


def without_comments(source: bytes) -> bytes:
    return re.sub(rb"(?s)//[^\n]*|/\*.*?\*/", b" ", source)


class Expected(NamedTuple):
    """A diagnostic that a case must draw."""

    severity: str
    text: str = ""  # A part of the message.
    place: tuple[int, int] | None = None


class Run(NamedTuple):
    """One compute dispatch, and the judge of the buffers that it leaves."""

    buffers: Sequence[Buffer]
    judge: Callable[[Mapping[Slot, bytes]], Failure | None]
    entry: str = "main"
    workgroups: Sequence[int] = (1, 1, 1)
    fails_without: Sequence[str] = ()  # Guarantees, each of which the right result needs.

    def problem_with(self, result: Result | Problem) -> Problem | None:
        if not isinstance(result, Result):
            return result
        if not result.guards_intact:
            return Failure("bytes outside a binding were changed")
        return self.judge(result.buffers)


class Demand(NamedTuple):
    """That one target's text `has` or `lacks` something, or that writing it is an `error`."""

    target: str
    relation: str
    text: str


class Case(NamedTuple):
    name: str
    shader: Shader
    valid: bool = True
    diagnostics: Sequence[Expected] = ()
    exact: Collection[str] = ()  # Severities of which there may be none but the expected.
    valid_part: Shader | None = None  # The module, when only its pipeline is to be rejected.
    targets: Collection[str] | None = None  # Names or families to write. None: all.
    excepted: Collection[str] = ()
    demands: Sequence[Demand] = ()
    run: Run | None = None
    # Patterns for krait's refusals of documented features, in reading or in writing any target.
    refusals: Sequence[str] = ()


class Outcome(NamedTuple):
    case: Case
    step: str
    problem: Problem | None
