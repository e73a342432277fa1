"""Ways from a name to a part of it, through members and indices."""

import operator
from collections.abc import Callable, Sequence

from .arithmetic import OPERATORS
from .pieces import Cell, Dropped, Machine, Name, Piece, Scope, applied, constant, load
from .types import I32, U32, Type, Value

# Makes an integer of the given type that is not a const-expression.
Numbers = Callable[[Type], Piece[Value]]


def holders(names: Sequence[Name], wanted: Type, addressable: bool = False) -> list[Name]:
    return [name for name in names if wanted in name.type.within(addressable)]


def choose_name(scope: Scope, names: Sequence[Name]) -> Name:
    """Most often a recent one, so that what is computed gets used."""
    return scope.chooser.choices(names, [2 + index for index in range(len(names))])[0]


def place(
    scope: Scope, root: Name, wanted: Type, numbers: Numbers, addressable: bool = False
) -> Piece[Cell]:
    needs_star = root.is_pointer and (root.type is wanted or scope.chance(0.5))
    text = f"(*{root.name})" if needs_star else root.name
    whole = Piece(text, lambda machine: machine.cells[root.name])
    return descend(scope, whole, root.type, wanted, numbers, addressable)


def descend(
    scope: Scope, whole: Piece[Cell], type: Type, wanted: Type, numbers: Numbers, addressable: bool
) -> Piece[Cell]:
    while type is not wanted:
        part = scope.chooser.choice([p for p in type.parts if wanted in p.type.within(addressable)])
        number = type.parts.index(part)
        position = constant(U32, [number])
        if type.kind == "struct":
            text = f".{part.name}"
        elif scope.chance(0.6):
            position = _index(scope, len(type.parts), numbers)
            text = f"[{position.text}]"
        else:
            text = f".{'xyzw'[number]}" if type.kind == "vector" else f"[{number}]"
        whole = Piece(whole.text + text, _step(scope, whole, type, position))
        type = part.type
    return whole


def _step(
    scope: Scope, whole: Piece[Cell], type: Type, position: Piece[Value]
) -> Callable[[Machine], Cell]:
    def run(machine: Machine) -> Cell:
        cell, [index] = whole.run(machine), position.run(machine)
        if index >= len(type.parts) and scope.outside != "clamped":
            if scope.outside == "never":
                raise Dropped
            return None
        return cell and (cell[0], cell[1] + type.parts[min(index, len(type.parts) - 1)].first)

    return run


def _index(scope: Scope, length: int, numbers: Numbers) -> Piece[Value]:
    """In forms that a range analysis knows. If it may be outside, it is often only just so."""
    strays = scope.outside != "never"
    if scope.counters and scope.chance(0.5 if strays else 0.1):
        counter = scope.chooser.choice(scope.counters)
        return Piece(counter.name, lambda machine: load(machine.cells[counter.name], U32))
    type = scope.chooser.choice((U32, I32))
    number = numbers(type)
    if strays and scope.chance(0.3):
        return number
    last = length - 1 + (strays and scope.chance(0.5))
    mask = (1 << (last + 1).bit_length() - 1) - 1
    forms = [
        applied("({} & {})", operator.and_, type, number, constant(type, [mask])),
        applied("clamp({}, 0, {})", _clamp, type, number, constant(type, [last])),
    ]
    if strays or type is U32:
        forms += [
            applied("({} % {})", OPERATORS["%"], type, number, constant(type, [last + 1])),
            applied("min({}, {})", min, type, number, constant(type, [last])),
        ]
        if last:
            shift = constant(U32, [32 - mask.bit_length()])
            forms.append(applied("({} >> {})", OPERATORS[">>"], type, number, shift))
    return scope.chooser.choice(forms)


def _clamp(number: int, last: int) -> int:
    return min(max(number, 0), last)
