"""Translates shaders in batches, through programs/driver.c."""

import io
import re
import struct
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import NamedTuple, TypeVar

from . import batch, checkers
from .model import Failure, Shader

SEVERITIES = ("error", "warning", "info", "note")
HEADER = struct.Struct("<III")
RAY_STAGES = ("rgen", "rahit", "rchit", "rmiss", "rint", "rcall")
STAGES = ("", "vert", "frag", "comp", "task", "mesh", *RAY_STAGES)

Item = TypeVar("Item")


class Diagnostic(NamedTuple):
    severity: str
    place: tuple[int, int]
    message: str


class Resource(NamedTuple):
    name: str
    kind: str  # These two are krait.h's enumerators, without KRAIT_.
    part: str
    source: tuple[int, int]
    target: tuple[int, int]
    element: int
    size_index: int | None
    offset: int
    sampler: tuple[int, int] | None


class WrittenEntryPoint(NamedTuple):
    source_name: str
    name: str
    stage: str  # As GLSL's file extension.
    workgroup_size: tuple[int, ...]
    resources: list[Resource]


@cache
def _enumerators(enumeration: str) -> list[str]:
    header = re.sub(r"(?s)/\*.*?\*/", "", (checkers.PROJECT / "include/krait.h").read_text())
    return re.findall(r"KRAIT_(\w+)", header.split(f"enum {enumeration} ")[1].partition("}")[0])


class _Reader(io.BytesIO):
    def number(self) -> int:
        return int.from_bytes(self.read(4), "little")

    def pair(self) -> tuple[int, int]:
        return self.number(), self.number()

    def text(self) -> str:
        return self.read(self.number()).decode(errors="replace")

    def many(self, read: Callable[[], Item]) -> list[Item]:
        return [read() for _ in range(self.number())]

    def diagnostic(self) -> Diagnostic:
        return Diagnostic(SEVERITIES[self.number()], self.pair(), self.text())

    def resource(self) -> Resource:
        name = self.text()
        kind = _enumerators("krait_resource_kind")[self.number()]
        part = _enumerators("krait_part")[self.number()]
        places = self.pair(), self.pair(), self.number()
        has_size, index = self.pair()
        offset, has_sampler = self.pair()
        sampler = self.pair() if has_sampler else None
        return Resource(name, kind, part, *places, index if has_size else None, offset, sampler)

    def entry_point(self) -> WrittenEntryPoint:
        names = self.text(), self.text()
        stage = STAGES[self.number()]
        size = tuple(self.number() for _ in range(3))
        return WrittenEntryPoint(*names, stage, size, self.many(self.resource))


class Translation:
    """A krait_result, decoded only as far as it is used."""

    def __init__(self, reply: bytes) -> None:
        self.ok = reply[0] == 1
        self._reply = reply

    @property
    def data(self) -> bytes:
        return self._reply[HEADER.size : self._ends[0]]

    @property
    def message(self) -> str:
        return self._reply[self._ends[0] : self._ends[1]].decode(errors="replace")

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return self._records[0]

    @property
    def version(self) -> int:
        return self._records[1]

    @property
    def entry_points(self) -> list[WrittenEntryPoint]:
        return self._records[2]

    def as_failure(self) -> Failure:
        """The first error as the cause, then all that the library said."""
        first = next(item for item in self.diagnostics if item.severity == "error")
        return Failure(f"rejected: {first.message}\n{self.message}")

    @cached_property
    def _records(self) -> tuple[list[Diagnostic], int, list[WrittenEntryPoint]]:
        reader = _Reader(self._reply[self._ends[1] :])
        return reader.many(reader.diagnostic), reader.number(), reader.many(reader.entry_point)

    @cached_property
    def _ends(self) -> tuple[int, int]:
        _, data_size, message_size = HEADER.unpack_from(self._reply)
        return HEADER.size + data_size, HEADER.size + data_size + message_size


def translate(shaders: Sequence[Shader]) -> list[Translation | Failure]:
    """A failure is a crash. The shaders are only validated unless a flag gives --output-kind."""
    replies = batch.serve([checkers.built("krait-driver")], [encode(item) for item in shaders])
    return [reply if isinstance(reply, Failure) else Translation(reply) for reply in replies]


def write(shaders: Sequence[Shader], kind: str) -> list[bytes | Failure]:
    """Each shader's output in the language `kind`."""
    results = translate([shader.with_flags(f"--output-kind={kind}") for shader in shaders])
    return [
        result if isinstance(result, Failure) else result.data if result.ok else result.as_failure()
        for result in results
    ]


def encode(shader: Shader) -> bytes:
    flags = (f"--input-kind={shader.kind}", f"--stdin-file-path=case.{shader.kind}", *shader.flags)
    return "\0".join((*flags, "\0")).encode(errors="surrogateescape") + shader.source
