"""Declarations, assignments and control flow."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from .arithmetic import COMPARISONS, OPERATORS, WORD
from .expressions import (
    Expression,
    call,
    callable_functions,
    condition,
    expression,
    is_integer,
    numbers,
    operand,
    part_of,
    right_operand,
)
from .pieces import (
    Cell,
    Machine,
    Name,
    Piece,
    Scope,
    applied,
    apply,
    constant,
    load,
    named,
    store,
    whole,
)
from .places import choose_name, place
from .types import I32, U32, Type, Value

Statement = Piece[None]

SUM = Name("sum", U32, "private", is_writable=True)
NOTHING: Expression = Piece("", lambda _: [])


class Jump(Exception):
    def __init__(self, keyword: str, value: Value) -> None:
        super().__init__(keyword)
        self.keyword = keyword
        self.value = value


def block(scope: Scope, depth: int, ends_function: bool = False) -> Statement:
    inside, scope = statements(scope, depth, 4 if ends_function else 2)
    if ends_function or (scope.jumps and scope.chance(0.25)):
        inside.append(_jump(scope))
    return braced(inside)


def statements(scope: Scope, depth: int, most: int) -> tuple[list[Statement], Scope]:
    """In the end, a part of each that they declare goes into the sum."""
    made, known = [], len(scope.names)
    for _ in range(scope.chooser.randint(most // 2, most)):
        if scope.chance(0.3):
            statement, scope = _declaration(scope)
        else:
            makers = (*[_assignment] * 3, _unused, _if, _if, _switch, _for, _while, _loop)
            statement = scope.chooser.choice(makers if depth > 0 else makers[:4])(scope, depth - 1)
        made.append(statement)
    declared = [name for name in scope.names[known:] if not name.is_pointer]
    return [*made, *(summed(scope, whole(name), name.type) for name in declared)], scope


def summed(scope: Scope, value: Expression, type: Type) -> Statement:
    """Makes one scalar of a value count for the program's result."""
    scalar = scope.chooser.choice(type.scalars)[1]
    part = part_of(scope, value, type, scalar, 0)
    mixed = applied("{} * 3u + u32({})", lambda old, new: old * 3 + new, U32, whole(SUM), part)
    return assign(named(SUM), mixed)


def braced(inside: Sequence[Statement]) -> Statement:
    def run(machine: Machine) -> None:
        machine.burn()
        for statement in inside:
            statement.run(machine)

    return Piece("\n".join(["{", *(statement.text for statement in inside), "}"]), run)


def _any_place(
    scope: Scope, names: Sequence[Name], addressable: bool
) -> tuple[Name, Type, Piece[Cell]]:
    root = choose_name(scope, names)
    # Of a buffer's structure, only its members' types are known elsewhere.
    types = [t for t in root.type.within(addressable) if t in scope.types or t.kind != "array"]
    type = scope.chooser.choice([type for type in types if type.name != "State"])
    return root, type, place(scope, root, type, numbers(scope, 1), addressable)


def _declaration(scope: Scope) -> tuple[Statement, Scope]:
    kind = scope.chooser.choice(("let", "var", "var", "pointer"))
    if kind == "pointer":
        root, type, target = _any_place(scope, [n for n in scope.names if n.space], True)
        name = root._replace(name=scope.new_name("p"), type=type, is_pointer=True)
        return _bind(name, f"let {name.name} = &{target.text};", target.run), scope.adding(name)
    type = scope.chooser.choice((U32, I32, *scope.types))
    if kind == "var":
        return variable(scope, type)
    name, value = Name(scope.new_name("v"), type), operand(scope, type, 2)
    text = f"let {name.name} = {value.text};"
    return _bind(name, text, lambda machine: (value.run(machine), 0)), scope.adding(name)


def variable(scope: Scope, type: Type) -> tuple[Statement, Scope]:
    name = Name(scope.new_name("v"), type, "function", is_writable=True, is_lent=True)
    zero: Expression = Piece("", lambda _: [0] * type.count)
    value = zero if scope.chance(0.2) else operand(scope, type, 1)
    text = f"var {name.name} = {value.text};" if value.text else f"var {name.name}: {type.name};"
    return _bind(name, text, lambda machine: (value.run(machine), 0)), scope.adding(name)


def _bind(name: Name, text: str, cell: Callable[[Machine], Cell]) -> Statement:
    return Piece(text, lambda machine: machine.cells.update({name.name: cell(machine)}))


def _assignment(scope: Scope, _: int) -> Statement:
    _root, type, target = _any_place(scope, [n for n in scope.names if n.is_writable], False)
    if not is_integer(type) or scope.chance(0.3):
        return assign(target, operand(scope, type, 2))
    sign = scope.chooser.choice(("+", "+", "-", "^", *OPERATORS))
    return _update(target, type, sign, right_operand(scope, sign, type, 2))


def assign(target: Piece[Cell], value: Expression) -> Statement:
    return Piece(
        f"{target.text} = {value.text};",
        lambda machine: store(target.run(machine), value.run(machine)),
    )


def _update(target: Piece[Cell], type: Type, sign: str, value: Expression) -> Statement:
    def run(machine: Machine) -> None:
        cell = target.run(machine)
        store(cell, apply(OPERATORS[sign], type, load(cell, type), value.run(machine)))

    is_step = sign in "+-" and not type.parts and value.text in ("1u", "1i")
    return Piece(f"{target.text}{sign * 2 if is_step else f' {sign}= {value.text}'};", run)


def _unused(scope: Scope, _: int) -> Statement:
    functions = callable_functions(scope)
    if not functions:
        return _assignment(scope, 0)
    function = scope.chooser.choice(functions)
    value = call(scope, function, 1)
    if scope.chance(0.5):
        return summed(scope, value, function.result)

    def run(machine: Machine) -> None:
        value.run(machine)

    return Piece(f"{scope.chooser.choice(('', '_ = '))}{value.text};", run)


def _jump(scope: Scope) -> Statement:
    keyword = scope.chooser.choice(scope.jumps)
    value = expression(scope, scope.result, 2) if scope.result and keyword == "return" else NOTHING

    def run(machine: Machine) -> None:
        raise Jump(keyword, value.run(machine))

    return Piece(f"{keyword} {value.text};", run)


def _if(scope: Scope, depth: int) -> Statement:
    test, first = condition(scope, 1), block(scope, depth)
    makers: tuple[Callable[[Scope, int], Statement], ...] = (block, _if, lambda *_: braced([]))
    second = scope.chooser.choice(makers)(scope, depth)
    return Piece(
        f"if {test.text} {first.text} else {second.text}",
        lambda machine: (first if test.run(machine)[0] else second).run(machine),
    )


def _breaks(body: Statement, machine: Machine, *keywords: str) -> bool:
    """Runs the body, and stops the jumps that its bracket is the target of."""
    try:
        body.run(machine)
    except Jump as jump:
        if jump.keyword not in ("break", *keywords):
            raise
        return jump.keyword == "break"
    return False


def _switch(scope: Scope, depth: int) -> Statement:
    type = scope.chooser.choice((U32, I32))
    selector = applied(
        "{} % 3", OPERATORS["%"], type, expression(scope, type, 1), constant(U32, [3])
    )
    labels = [None, *scope.chooser.sample((0, 1, 2, WORD - 1), scope.chooser.randint(0, 3))]
    scope.chooser.shuffle(labels)
    cuts = [0, *(at for at in range(1, len(labels)) if scope.chance(0.7)), len(labels)]
    cases = [
        (labels[start:end], block(scope.allowing("break"), depth)) for start, end in pairwise(cuts)
    ]

    def run(machine: Machine) -> None:
        [value] = selector.run(machine)
        label = value if value in labels else None
        _breaks(next(body for own, body in cases if label in own), machine)

    def spell(label: int | None) -> str:
        return "default" if label is None else constant(type, [label]).text

    lines = (f"case {', '.join(map(spell, own))} {body.text}" for own, body in cases)
    return Piece("\n".join([f"switch {selector.text} {{", *lines, "}"]), run)


# ---- Loops ----


def _counting(scope: Scope) -> tuple[Scope, Statement, Expression, Statement]:
    """A counter's scope, declaration, test and step. Some run up to the edge of their type."""
    type = scope.chooser.choice((U32, I32))
    name = Name(scope.new_name("n"), type)
    top = WORD // 2 - 1 if type is I32 else WORD - 1
    ways = [(0, "<", 3, "+"), (1, "<=", 3, "+"), (3, ">", 0, "-"), (0, "!=", 2, "+")]
    ways += [
        (top - 2, "<", top, "+"),
        *[(2, ">=", 0, "-"), (WORD - 1, "<", 2, "+")] * (type is I32),
    ]
    start, relation, end, sign = scope.chooser.choice(ways)
    cell, value = named(name), whole(name)
    text = f"var {name.name} = {constant(type, [start]).text};"
    return (
        replace(scope.adding(name), counters=(*scope.counters, name)),
        _bind(name, text, lambda _: ([start], 0)),
        applied(
            f"({{}} {relation} {{}})", COMPARISONS[relation], type, value, constant(type, [end])
        ),
        _update(cell, type, sign, constant(type, [1])),
    )


def _and_perhaps(scope: Scope, test: Expression) -> Expression:
    if scope.chance(0.6):
        return test
    more = condition(scope, 1)
    return Piece(
        f"({test.text} && {more.text})",
        lambda machine: more.run(machine) if test.run(machine)[0] else [0],
    )


def _for(scope: Scope, depth: int) -> Statement:
    scope, start, test, step = _counting(scope)
    test, body = _and_perhaps(scope, test), block(scope.allowing("break", "continue"), depth)

    def run(machine: Machine) -> None:
        start.run(machine)
        while test.run(machine)[0] and not _breaks(body, machine, "continue"):
            step.run(machine)

    return Piece(f"for ({start.text} {test.text}; {step.text[:-1]}) {body.text}", run)


def _while(scope: Scope, depth: int) -> Statement:
    """It steps first, so its body sees the counter past what was tested."""
    scope, start, test, step = _counting(scope)
    test = _and_perhaps(scope, test)
    body = braced([step, block(scope.allowing("break", "continue"), depth)])

    def run(machine: Machine) -> None:
        start.run(machine)
        while test.run(machine)[0] and not _breaks(body, machine, "continue"):
            pass

    return Piece(f"{start.text}\nwhile {test.text} {body.text}", run)


def _loop(scope: Scope, depth: int) -> Statement:
    """Its `continuing` uses what the body declares before any `continue`."""
    scope, start, test, step = _counting(scope)
    first, inner = statements(replace(scope, jumps=()), 0, 2)
    body = braced([*first, _if(inner.allowing("break", "continue"), depth)])
    last, inner = statements(replace(inner, jumps=()), min(depth, 1), 1)
    continuing, test = braced([*last, step]), _and_perhaps(inner, test)

    def run(machine: Machine) -> None:
        start.run(machine)
        while not _breaks(body, machine, "continue"):
            continuing.run(machine)
            if not test.run(machine)[0]:
                break

    ending = f"continuing {continuing.text[:-1]}break if !{test.text};\n}}"
    return Piece(f"{start.text}\nloop {body.text[:-1]}{ending}\n}}", run)
