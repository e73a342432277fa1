"""A piece of a program is its text together with a Python function that does the same."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Generic, Literal, NamedTuple, TypeVar

from .arithmetic import WORD, Operation, signed
from .types import I32, Type, Value, literal

# What an index outside its array does. With "never", a program that has one is dropped.
Outside = Literal["never", "clamped", "zeroed"]

# Where a value starts. None is outside its array: it reads as zeros, and ignores stores.
Cell = tuple[Value, int] | None

Result = TypeVar("Result", covariant=True)


class Dropped(Exception):
    """The program runs for too long, or its result is not defined."""


@dataclass
class Machine:
    # Names are unique and nothing recurses, so one table serves every function.
    cells: dict[str, Cell] = field(default_factory=dict)
    fuel: int = 3000

    def burn(self) -> None:
        self.fuel -= 1
        if self.fuel < 0:
            raise Dropped


@dataclass(frozen=True)
class Piece(Generic[Result]):
    text: str
    run: Callable[[Machine], Result]


class Name(NamedTuple):
    """A variable, a value or a pointer."""

    name: str
    type: Type
    space: str = ""  # Empty if it has no address.
    is_writable: bool = False
    is_pointer: bool = False
    # A pointer into it may be an argument, since no function that is called also names it.
    is_lent: bool = False


class Function(NamedTuple):
    name: str
    parameters: Sequence[Name]
    result: Type
    run: Callable[[Machine], Value]
    size: int  # In characters, with its calls inlined.


@dataclass(frozen=True)
class Scope:
    chooser: random.Random
    outside: Outside
    types: Sequence[Type]
    names: tuple[Name, ...] = ()
    counters: tuple[Name, ...] = ()
    atomics: Sequence[Name] = ()
    functions: tuple[Function, ...] = ()
    result: Type | None = None
    jumps: tuple[str, ...] = ()
    numbers: Iterator[int] = field(default_factory=count)

    def new_name(self, stem: str) -> str:
        return f"{stem}{next(self.numbers)}"

    def adding(self, *names: Name) -> "Scope":
        return replace(self, names=(*self.names, *names))

    def allowing(self, *jumps: str) -> "Scope":
        return replace(self, jumps=(*self.jumps, *jumps))

    def chance(self, probability: float) -> bool:
        return self.chooser.random() < probability


def load(cell: Cell, type: Type) -> Value:
    return cell[0][cell[1] : cell[1] + type.count] if cell else [0] * type.count


def store(cell: Cell, value: Value) -> None:
    if cell:
        cell[0][cell[1] : cell[1] + len(value)] = value


def named(name: Name) -> Piece[Cell]:
    return Piece(name.name, lambda machine: machine.cells[name.name])


def whole(name: Name) -> Piece[Value]:
    return Piece(name.name, lambda machine: load(machine.cells[name.name], name.type))


def constant(type: Type, value: Value) -> Piece[Value]:
    return Piece(literal(type, value), lambda _: list(value))


def with_signs(type: Type, value: Value) -> Value:
    return [signed(word) for word in value] if type.scalar is I32 else value


def apply(operation: Operation, type: Type, *values: Value) -> Value:
    """To each component. A scalar among vectors is repeated."""
    width = max(map(len, values))
    columns = [with_signs(type, value) * (width // len(value)) for value in values]
    return [operation(*numbers) % WORD for numbers in zip(*columns, strict=True)]


def applied(form: str, operation: Operation, type: Type, *operands: Piece[Value]) -> Piece[Value]:
    return Piece(
        form.format(*(operand.text for operand in operands)),
        lambda machine: apply(operation, type, *[operand.run(machine) for operand in operands]),
    )
