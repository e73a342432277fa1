"""Random types with WGSL's layout. A value is a flat list with a number for each scalar in it.

An integer is held as its 32 bits. A float is always a whole number under 256, and so is exact.
"""

import random
import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Literal, NamedTuple

from .arithmetic import EDGES, WORD, signed

Value = list[int]

FLOAT_BOUND = 256
MOST_SCALARS = 14
PADDING = b"\x5a"


class Part(NamedTuple):
    type: "Type"
    offset: int
    first: int  # Where its scalars start in a value.
    name: str = ""


@dataclass(frozen=True, eq=False)
class Type:
    name: str
    kind: Literal["scalar", "vector", "matrix", "array", "struct"]
    align: int
    size: int
    parts: Sequence[Part] = ()
    declaration: str = ""

    @cached_property
    def scalars(self) -> list[tuple[int, "Type"]]:
        """Each with its offset."""
        inner = [(p.offset + at, scalar) for p in self.parts for at, scalar in p.type.scalars]
        return inner or [(0, self)]

    @property
    def count(self) -> int:
        return len(self.scalars)

    @property
    def scalar(self) -> "Type":
        return self.scalars[0][1]

    def within(self, addressable: bool = False) -> Iterator["Type"]:
        """Itself and all that it holds. A vector's components have no addresses."""
        yield self
        if not (addressable and self.kind == "vector"):
            for part in self.parts if self.kind == "struct" else self.parts[:1]:
                yield from part.type.within(addressable)


U32, I32, F32 = (Type(name, "scalar", 4, 4) for name in ("u32", "i32", "f32"))


def _round_up(size: int, align: int) -> int:
    return -(-size // align) * align


def _repeated(element: Type, length: int) -> list[Part]:
    stride = _round_up(element.size, element.align)
    return [Part(element, index * stride, index * element.count) for index in range(length)]


@cache
def vector(scalar: Type, width: int) -> Type:
    """One of width 1 is its scalar."""
    if width == 1:
        return scalar
    name = f"vec{width}{scalar.name[0]}"
    return Type(name, "vector", 8 if width == 2 else 16, 4 * width, _repeated(scalar, width))


@cache
def matrix(columns: int, rows: int) -> Type:
    column = vector(F32, rows)
    size = columns * column.align
    return Type(f"mat{columns}x{rows}f", "matrix", column.align, size, _repeated(column, columns))


def array(element: Type, length: int, is_runtime_sized: bool = False) -> Type:
    name = f"array<{element.name}{'' if is_runtime_sized else f', {length}'}>"
    size = length * _round_up(element.size, element.align)
    return Type(name, "array", element.align, size, _repeated(element, length))


class Member(NamedTuple):
    name: str
    type: Type
    align: int = 0  # From attributes, if not zero.
    size: int = 0


def structure(name: str, members: Sequence[Member]) -> Type:
    parts, lines = [], []
    end = first = widest = 0
    for member in members:
        align = member.align or member.type.align
        parts.append(Part(member.type, _round_up(end, align), first, member.name))
        end = parts[-1].offset + (member.size or member.type.size)
        first += member.type.count
        widest = max(widest, align)
        given = (("align", member.align), ("size", member.size))
        attributes = "".join(f"@{word}({number}) " for word, number in given if number)
        lines.append(f"{attributes}{member.name}: {member.type.name}")
    declaration = f"struct {name} {{ {', '.join(lines)} }}"
    return Type(name, "struct", widest, _round_up(end, widest), parts, declaration)


def new_types(chooser: random.Random) -> list[Type]:
    """A few, each made of earlier ones. The last is a structure that holds the one before."""
    types = [U32, I32, vector(chooser.choice((U32, I32)), chooser.randint(2, 4))]
    types.append(chooser.choice((matrix(2, 2), matrix(3, 2), matrix(2, 3), vector(U32, 3))))
    for is_array in [*(chooser.random() < 0.6 for _ in range(chooser.randint(1, 3))), False]:
        made = _composite(chooser, types, is_array)
        if all(made.name != known.name for known in types):
            types.append(made)
    return types


def _composite(chooser: random.Random, types: list[Type], is_array: bool) -> Type:
    if is_array:
        element = chooser.choice([type for type in types if type.count <= MOST_SCALARS // 2])
        return array(element, chooser.randint(1, min(4, MOST_SCALARS // element.count)))
    chosen = [types[-1]]
    for type in chooser.choices(types, k=2):
        if type.count + sum(other.count for other in chosen) <= MOST_SCALARS:
            chosen.insert(chooser.randint(0, len(chosen)), type)
    members = [
        Member(
            f"m{index}",
            type,
            2 * type.align if chooser.random() < 0.1 else 0,
            type.size + chooser.choice((4, 20)) if chooser.random() < 0.1 else 0,
        )
        for index, type in enumerate(chosen)
    ]
    return structure(f"S{len(types)}", members)


def any_value(chooser: random.Random, type: Type) -> Value:
    def number(scalar: Type) -> int:
        if scalar is F32:
            return chooser.randrange(FLOAT_BOUND)
        return chooser.choice(EDGES) if chooser.random() < 0.7 else chooser.randrange(WORD)

    return [number(scalar) for _, scalar in type.scalars]


def literal(type: Type, value: Value) -> str:
    if type.parts:
        parts = (literal(part.type, value[part.first :]) for part in type.parts)
        return f"{type.name}({', '.join(parts)})"
    if type is I32 and signed(value[0]) < 0:
        return f"i32({signed(value[0])})"
    return f"{value[0]}{type.name[0]}"


def pack(type: Type, value: Value) -> bytes:
    """Its padding holds a pattern, which no store may change."""
    memory = bytearray(PADDING * type.size)
    for (offset, scalar), number in zip(type.scalars, value, strict=True):
        struct.pack_into("<f" if scalar is F32 else "<I", memory, offset, number)
    return bytes(memory)
