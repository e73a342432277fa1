"""Values of any type, and conditions. Only an `operand` can be a const-expression."""

from collections.abc import Callable
from functools import partial

from .arithmetic import (
    ATOMICS,
    BITS,
    COMPARISONS,
    FUNCTIONS,
    OPERATORS,
    SIGNED_FUNCTIONS,
    WORD,
    extract_bits,
    insert_bits,
)
from .pieces import (
    Cell,
    Function,
    Machine,
    Name,
    Piece,
    Scope,
    applied,
    apply,
    constant,
    load,
    store,
)
from .places import Numbers, choose_name, descend, holders, place
from .types import F32, FLOAT_BOUND, I32, U32, Type, Value, any_value, vector

Expression = Piece[Value]


def is_integer(type: Type) -> bool:
    return type.kind in ("scalar", "vector") and type.scalar is not F32


def expression(scope: Scope, type: Type, depth: int) -> Expression:
    if depth <= 0:
        return _load(scope, type, 0)
    makers = [_load, _load, _call, _call, _part]
    if type.parts:
        makers.append(_construct)
    if is_integer(type):
        makers += [_binary] * 5 + [_function, _function, _field, _select, _convert]
        makers += [_swizzle] if type.parts else [_dot, _atomic]
    return scope.chooser.choice(makers)(scope, type, depth)


def operand(scope: Scope, type: Type, depth: int) -> Expression:
    if scope.chance(0.7):
        return expression(scope, type, depth)
    return constant(type, any_value(scope.chooser, type))


def right_operand(scope: Scope, sign: str, type: Type, depth: int) -> Expression:
    """A constant may not be a zero divisor, or shift every bit out."""
    is_shift = sign in ("<<", ">>")
    if is_shift:
        type = vector(U32, type.count)
    elif sign in "+-*/%" and scope.chance(0.2):
        type = type.scalar
    if scope.chance(0.7):
        return expression(scope, type, depth)
    value = any_value(scope.chooser, type)
    return constant(type, [word % BITS if is_shift else word or 1 for word in value])


def numbers(scope: Scope, depth: int) -> Numbers:
    """For indices. At the last level they come from names that need none."""

    def plain(type: Type) -> Expression:
        name = choose_name(scope, [name for name in scope.names if name.type in (U32, I32)])
        piece = _loaded(place(scope, name, name.type, plain), name.type)
        return piece if name.type is type else Piece(f"{type.name}({piece.text})", piece.run)

    return partial(expression, scope, depth=depth - 1) if depth > 0 else plain


def _loaded(source: Piece[Cell], type: Type) -> Expression:
    return Piece(source.text, lambda machine: load(source.run(machine), type))


def _load(scope: Scope, type: Type, depth: int) -> Expression:
    if names := holders(scope.names, type):
        return _loaded(place(scope, choose_name(scope, names), type, numbers(scope, depth)), type)
    if type is F32:
        return applied(f"f32({{}} % {FLOAT_BOUND}u)", _as_float, U32, _load(scope, U32, depth))
    return _construct(scope, type, depth) if type.parts else numbers(scope, 0)(type)


def _as_float(word: int) -> int:
    return word % FLOAT_BOUND


def _part(scope: Scope, type: Type, depth: int) -> Expression:
    """Of a value that is in no variable."""
    outer = scope.chooser.choice([type, *(t for t in scope.types if type in t.within())])
    return part_of(scope, expression(scope, outer, depth - 1), outer, type, depth)


def part_of(scope: Scope, whole: Expression, outer: Type, type: Type, depth: int) -> Expression:
    held: Piece[Cell] = Piece(whole.text, lambda machine: (whole.run(machine), 0))
    return _loaded(descend(scope, held, outer, type, numbers(scope, depth), False), type)


def _construct(scope: Scope, type: Type, depth: int) -> Expression:
    parts = [expression(scope, type.parts[0].type, depth - 1)]
    is_splat = type.kind == "vector" and scope.chance(0.3)
    parts += [operand(scope, part.type, depth - 2) for part in type.parts[1:] if not is_splat]
    return Piece(
        f"{type.name}({', '.join(part.text for part in parts)})",
        lambda machine: (
            [word for part in parts for word in part.run(machine)] * (type.count if is_splat else 1)
        ),
    )


def _binary(scope: Scope, type: Type, depth: int) -> Expression:
    sign = scope.chooser.choice(("+", "+", "-", "^", *OPERATORS))
    left, right = expression(scope, type, depth - 1), right_operand(scope, sign, type, depth - 1)
    return applied(f"({{}} {sign} {{}})", OPERATORS[sign], type, left, right)


def _function(scope: Scope, type: Type, depth: int) -> Expression:
    functions = SIGNED_FUNCTIONS if type.scalar is I32 else FUNCTIONS
    name, (count, operation) = scope.chooser.choice(list(functions.items()))
    makers = (expression, operand, expression)[:count]
    form = f"{name}({', '.join(['{}'] * count)})" if name.isalpha() else f"({name}{{}})"
    return applied(form, operation, type, *(make(scope, type, depth - 1) for make in makers))


def _field(scope: Scope, type: Type, depth: int) -> Expression:
    whole, offset = expression(scope, type, depth - 1), expression(scope, U32, 0)
    count = constant(U32, [scope.chooser.choice((0, 1, 5, 31, 32))])
    field = scope.chooser.sample([offset, count], 2)
    # These two are unsigned, whatever the type.
    if scope.chance(0.5):
        return applied(
            "extractBits({}, {}, {})",
            lambda word, at, bits: extract_bits(word, at % WORD, bits % WORD, type.scalar is I32),
            type,
            whole,
            *field,
        )
    return applied(
        "insertBits({}, {}, {}, {})",
        lambda word, new, at, bits: insert_bits(word, new, at % WORD, bits % WORD),
        type,
        whole,
        operand(scope, type, 0),
        *field,
    )


def _select(scope: Scope, type: Type, depth: int) -> Expression:
    choices = [operand(scope, type, depth - 1) for _ in range(2)]
    test = _comparison(scope, type.count, 0) if scope.chance(0.5) else condition(scope, depth - 1)
    return applied("select({}, {}, {})", lambda no, yes, it: (no, yes)[it], type, *choices, test)


def _convert(scope: Scope, type: Type, depth: int) -> Expression:
    other = vector(I32 if type.scalar is U32 else U32, type.count)
    kind = scope.chooser.choice(("value", "bits", "bool", "float"))
    if kind == "bool":
        source = _comparison(scope, type.count, depth - 1)
    else:
        source = expression(scope, vector(F32, type.count) if kind == "float" else other, depth - 1)
    name = f"bitcast<{type.name}>" if kind == "bits" else type.name
    return Piece(f"{name}({source.text})", source.run)


def _swizzle(scope: Scope, type: Type, depth: int) -> Expression:
    width = scope.chooser.randint(2, 4)
    source = expression(scope, vector(type.scalar, width), depth - 1)
    picks = scope.chooser.choices(range(width), k=type.count)

    def run(machine: Machine) -> Value:
        value = source.run(machine)
        return [value[pick] for pick in picks]

    return Piece(f"{source.text}.{''.join('xyzw'[pick] for pick in picks)}", run)


def _dot(scope: Scope, type: Type, depth: int) -> Expression:
    wide = vector(type, scope.chooser.randint(2, 3))
    sides = expression(scope, wide, depth - 1), operand(scope, wide, 0)
    products = applied("dot({}, {})", OPERATORS["*"], wide, *sides)
    return Piece(products.text, lambda machine: [sum(products.run(machine)) % WORD])


def _atomic(scope: Scope, type: Type, depth: int) -> Expression:
    names = [name.name for name in scope.atomics if name.type is type]
    if not names:
        return _binary(scope, type, depth)
    name, verb = scope.chooser.choice(names), scope.chooser.choice(list(ATOMICS))
    amount = operand(scope, type, depth - 1)

    def run(machine: Machine) -> Value:
        new, old = amount.run(machine), load(machine.cells[name], type)
        store(machine.cells[name], apply(ATOMICS[verb], type, old, new))
        return old

    return Piece(f"atomic{verb}(&{name}, {amount.text})", run)


# ---- Calls ----


def _lenders(scope: Scope, parameter: Name) -> list[Name]:
    kind = (parameter.space, parameter.is_writable)
    names = [
        name for name in scope.names if name.is_lent and (name.space, name.is_writable) == kind
    ]
    return holders(names, parameter.type, addressable=True)


def callable_functions(scope: Scope) -> list[Function]:
    return [
        function
        for function in scope.functions
        if all(_lenders(scope, name) for name in function.parameters if name.is_pointer)
    ]


def _call(scope: Scope, type: Type, depth: int) -> Expression:
    functions = [function for function in callable_functions(scope) if function.result is type]
    if not functions:
        return expression(scope, type, depth)
    return call(scope, scope.chooser.choice(functions), depth)


def call(scope: Scope, function: Function, depth: int) -> Expression:
    arguments = [_argument(scope, parameter, depth) for parameter in function.parameters]

    def run(machine: Machine) -> Value:
        cells = [argument.run(machine) for argument in arguments]
        machine.cells.update(zip((name.name for name in function.parameters), cells, strict=True))
        return function.run(machine)

    return Piece(f"{function.name}({', '.join(argument.text for argument in arguments)})", run)


def _argument(scope: Scope, parameter: Name, depth: int) -> Piece[Cell]:
    if parameter.is_pointer:
        root = scope.chooser.choice(_lenders(scope, parameter))
        target = place(scope, root, parameter.type, numbers(scope, depth), addressable=True)
        return Piece(f"&{target.text}", target.run)
    value = operand(scope, parameter.type, depth - 1)
    return Piece(value.text, lambda machine: (value.run(machine), 0))


# ---- Conditions, whose values are 0 and 1 ----


def condition(scope: Scope, depth: int) -> Expression:
    signs = ("&&", "||", "&&", "||", "&", "!", "any", "all", "", "", "", "")
    sign = scope.chooser.choice(signs) if depth > 0 else ""
    if not sign:
        return _comparison(scope, 1, depth)
    if sign in ("any", "all"):
        lanes = _comparison(scope, scope.chooser.randint(2, 3), depth - 1)
        gather = max if sign == "any" else min
        return Piece(f"{sign}({lanes.text})", lambda machine: [gather(lanes.run(machine))])
    left = condition(scope, depth - 1)
    if sign == "!":
        return applied("!{}", lambda it: 1 - it, U32, left)
    right = condition(scope, depth - 1)
    runs: dict[str, Callable[[Machine], int]] = {
        "&&": lambda machine: left.run(machine)[0] and right.run(machine)[0],
        "||": lambda machine: left.run(machine)[0] or right.run(machine)[0],
        "&": lambda machine: left.run(machine)[0] & right.run(machine)[0],
    }
    return Piece(f"({left.text} {sign} {right.text})", lambda machine: [runs[sign](machine)])


def _comparison(scope: Scope, width: int, depth: int) -> Expression:
    sign = scope.chooser.choice(list(COMPARISONS))
    type = vector(scope.chooser.choice((U32, I32)), width)
    left, right = expression(scope, type, depth), operand(scope, type, depth - 1)
    # The inner parentheses keep `a < b` and a later `>` from making a template list.
    return applied(f"(({{}}) {sign} {{}})", COMPARISONS[sign], type, left, right)
