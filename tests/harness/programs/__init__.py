"""Random WGSL programs that know their own results.

They are dense with what a translator can get wrong: integers at their edges, calls that write what
their neighbours read, pointers with changing indices, short circuits, every form of loop, and
nested structures that are copied between address spaces. Each program has only some of the spaces.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from .expressions import call
from .pieces import (
    Cell,
    Dropped,
    Function,
    Machine,
    Name,
    Outside,
    Piece,
    Scope,
    load,
    named,
    whole,
)
from .statements import SUM, Jump, Statement, assign, block, braced, summed, variable
from .types import (
    I32,
    U32,
    Member,
    Type,
    Value,
    any_value,
    array,
    literal,
    new_types,
    pack,
    structure,
)

# A driver's time grows faster than a program, with its calls inlined. So most are small.
INLINED_CHARACTERS = (500,) * 6 + (1000,) * 3 + (3000,)

# Address spaces, and whether they can be written.
SPACES = (
    ("private", True),
    ("workgroup", True),
    ("storage", True),
    ("storage", False),
    ("uniform", False),
)
HIDDEN_SPACES = ("private", "workgroup")


class Binding(NamedTuple):
    """A buffer. The bindings are numbered in order, in group 0."""

    is_uniform: bool
    before: bytes
    after: bytes


class Program(NamedTuple):
    source: str
    bindings: Sequence[Binding]


def generate(seed: int, outside: Outside = "never") -> Program:
    chooser = random.Random(seed)
    while True:
        try:
            return _program(Scope(chooser, outside, new_types(chooser)))
        except Dropped:
            continue


def _program(scope: Scope) -> Program:
    variables = [SUM, *_variables(scope)]
    result = scope.chooser.choice((U32, I32, *scope.types))
    state = _state(scope, result, variables)
    atomics = [Name("counter", scope.chooser.choice((U32, I32)))] if scope.chance(0.3) else []
    scope = replace(scope, atomics=atomics).adding(state)
    lent = [name for name in variables if name.is_lent]
    by_name = [name for name in variables if not name.is_lent or not name.is_writable]
    texts, functions = _functions(scope.adding(*by_name), lent, result)
    uncalled = [one for one in functions if "".join(texts).count(f"{one.name}(") == 1]
    main = _main(scope.adding(*variables), state, uncalled)

    variables.insert(0, state)
    values = {name.name: _initial_value(scope, name) for name in variables}
    buffers = [name for name in variables if name.space in ("storage", "uniform")]
    lines = [type.declaration for type in (*scope.types, state.type) if type.declaration]
    lines += [_declare(name, values[name.name], buffers) for name in variables]
    lines += [f"var<workgroup> {name.name}: atomic<{name.type.name}>;" for name in atomics]
    lines += [*texts, f"@compute @workgroup_size(1) fn main() {main.text}\n"]

    before = [pack(name.type, values[name.name]) for name in buffers]
    values |= {name.name: [0] for name in atomics}
    main.run(Machine({name: (value, 0) for name, value in values.items()}))
    bindings = [
        Binding(name.space == "uniform", data, pack(name.type, values[name.name]))
        for name, data in zip(buffers, before, strict=True)
    ]
    return Program("\n".join(lines), bindings)


# ---- The module's variables ----


def _variables(scope: Scope) -> Iterator[Name]:
    for space, is_writable in scope.chooser.sample(SPACES, scope.chooser.randint(1, 2)):
        type = scope.chooser.choice((scope.types[-1], *scope.types[-2:]))
        yield Name(scope.new_name("g"), type, space, is_writable, is_lent=scope.chance(0.5))


def _state(scope: Scope, result: Type, variables: Sequence[Name]) -> Name:
    """The buffer that every function uses. In the end it gets what the host cannot see."""
    members = [Member("seed", U32), Member("result", result)]
    members += [Member(n.name, n.type) for n in variables if n.space in HIDDEN_SPACES]
    element = scope.chooser.choice(scope.types)
    # The array must end where the structure does, since the binding gives its length.
    for length in range(scope.chooser.randint(1, 3), 6):
        type = structure("State", [*members, Member("tail", array(element, length, True))])
        if type.parts[-1].offset + type.parts[-1].type.size == type.size:
            return Name("state", type, "storage", is_writable=True)
    raise Dropped


def _initial_value(scope: Scope, name: Name) -> Value:
    is_zero = name.space == "workgroup" or (name.space == "private" and scope.chance(0.5))
    return [0] * name.type.count if is_zero else any_value(scope.chooser, name.type)


def _access(name: Name) -> str:
    return ", read_write" if name.space == "storage" and name.is_writable else ""


def _declare(name: Name, value: Value, buffers: Sequence[Name]) -> str:
    text = f"var<{name.space}{_access(name)}> {name.name}: {name.type.name}"
    if name in buffers:
        return f"@group(0) @binding({buffers.index(name)}) {text};"
    return f"{text} = {literal(name.type, value)};" if any(value) else f"{text};"


# ---- Functions ----


def _functions(
    scope: Scope, lent: Sequence[Name], result: Type
) -> tuple[list[str], tuple[Function, ...]]:
    """Each may call those before it. The last gives the result."""
    most = scope.chooser.choice(INLINED_CHARACTERS)
    results = [*scope.chooser.choices((U32, U32, I32, *scope.types), k=1 + most // 1000), result]
    texts = []
    for depth, type in enumerate(results, 3 - len(results)):
        is_last = len(scope.functions) == len(results) - 1
        least, room = (most // 3, most) if is_last else (0, most // 2)
        for _ in range(50):
            text, function = _function(replace(scope, result=type), lent, max(depth, 0))
            if least <= function.size <= room:
                break
        else:
            raise Dropped
        texts.append(text)
        scope = replace(scope, functions=(*scope.functions, function))
    return texts, scope.functions


def _parameters(scope: Scope, lent: Sequence[Name]) -> Iterator[Name]:
    """Its pointers are of different kinds, so that they cannot alias."""
    yield Name(scope.new_name("x"), scope.chooser.choice((U32, I32)))
    if scope.chance(0.2):
        yield Name(scope.new_name("x"), scope.chooser.choice(scope.types))
    own = Name("", scope.chooser.choice(scope.types), "function", True, is_lent=True)
    for root in (own, *lent):
        if scope.chance(0.6):
            type = scope.chooser.choice(list(root.type.within(addressable=True)))
            yield root._replace(name=scope.new_name("p"), type=type, is_pointer=True)


def _function(scope: Scope, lent: Sequence[Name], depth: int) -> tuple[str, Function]:
    assert scope.result
    name, parameters = f"step{len(scope.functions)}", list(_parameters(scope, lent))
    body = block(scope.adding(*parameters).allowing("return"), depth, ends_function=True)

    def run(machine: Machine) -> Value:
        try:
            body.run(machine)
        except Jump as jump:
            return jump.value
        raise AssertionError("a body ends with a return")

    def spell(one: Name) -> str:
        pointer = f"ptr<{one.space}, {one.type.name}{_access(one)}>"
        return f"{one.name}: {pointer if one.is_pointer else one.type.name}"

    text = f"fn {name}({', '.join(map(spell, parameters))}) -> {scope.result.name} {body.text}"
    inlined = sum(text.count(f"{callee.name}(") * callee.size for callee in scope.functions)
    return text, Function(name, parameters, scope.result, run, len(body.text) + inlined)


def _main(scope: Scope, state: Name, uncalled: Sequence[Function]) -> Statement:
    def member(name: str) -> Piece[Cell]:
        [first] = (part.first for part in state.type.parts if part.name == name)
        return Piece(f"state.{name}", lambda m: (cell := m.cells["state"]) and (cell[0], first))

    seed = member("seed")
    body = [assign(named(SUM), Piece(seed.text, lambda machine: load(seed.run(machine), U32)))]
    for function in uncalled:
        inner = scope
        for parameter in function.parameters:
            if parameter.space == "function":
                declaration, inner = variable(scope, parameter.type)
                body.append(declaration)
        result = call(inner, function, 1)
        is_last = function is uncalled[-1]
        body.append(
            assign(member("result"), result) if is_last else summed(scope, result, function.result)
        )
        body += [summed(scope, whole(own), own.type) for own in inner.names[len(scope.names) :]]
    hidden = [name for name in scope.names if name.space in HIDDEN_SPACES]
    return braced([*body, *(assign(member(name.name), whole(name)) for name in hidden)])
