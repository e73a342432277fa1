"""WGSL's integer operations. Each takes numbers with their signs; the caller wraps the result."""

import operator
from collections.abc import Callable

BITS = 32
WORD = 1 << BITS
EDGES = (0, 1, 2, 3, 7, 31, 32, 33, 255, 0x10000, 2**31 - 1, 2**31, 2**31 + 1, WORD - 2, WORD - 1)


def signed(word: int) -> int:
    return word - WORD if word >= WORD // 2 else word


def _divide(left: int, right: int) -> int:
    if not right:
        return left
    quotient = abs(left) // abs(right)
    return quotient if (left < 0) == (right < 0) else -quotient


def _remainder(left: int, right: int) -> int:
    return left - right * _divide(left, right) if right else 0


def _trailing_zeros(number: int) -> int:
    return (number & -number).bit_length() - 1 if number else BITS


def _field(offset: int, count: int) -> tuple[int, int]:
    offset = min(offset, BITS)
    return offset, min(count, BITS - offset)


def extract_bits(number: int, offset: int, count: int, is_signed: bool) -> int:
    offset, count = _field(offset, count)
    bits = number >> offset & (1 << count) - 1
    return bits - (1 << count) if is_signed and count and bits >> count - 1 else bits


def insert_bits(number: int, new: int, offset: int, count: int) -> int:
    offset, count = _field(offset, count)
    mask = (1 << count) - 1 << offset
    return number & ~mask | new << offset & mask


Operation = Callable[..., int]

OPERATORS: dict[str, Operation] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "/": _divide,
    "%": _remainder,
    "<<": lambda left, right: left << right % BITS,
    ">>": lambda left, right: left >> right % BITS,
}

COMPARISONS: dict[str, Operation] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}

# Each with its number of arguments.
FUNCTIONS: dict[str, tuple[int, Operation]] = {
    "~": (1, operator.invert),
    "abs": (1, abs),
    "countOneBits": (1, lambda number: (number % WORD).bit_count()),
    "countLeadingZeros": (1, lambda number: BITS - (number % WORD).bit_length()),
    "countTrailingZeros": (1, _trailing_zeros),
    "firstLeadingBit": (1, lambda number: max(number, ~number).bit_length() - 1),
    "firstTrailingBit": (1, lambda number: _trailing_zeros(number) if number else -1),
    "reverseBits": (1, lambda number: int(f"{number % WORD:032b}"[::-1], 2)),
    "min": (2, min),
    "max": (2, max),
    "clamp": (3, lambda number, low, high: min(max(number, low), high)),
}
SIGNED_FUNCTIONS: dict[str, tuple[int, Operation]] = {
    **FUNCTIONS,
    "-": (1, lambda number: -number),
    "sign": (1, lambda number: (number > 0) - (number < 0)),
}

ATOMICS: dict[str, Operation] = {
    "Add": operator.add,
    "Sub": operator.sub,
    "Min": min,
    "Max": max,
    "And": operator.and_,
    "Or": operator.or_,
    "Xor": operator.xor,
    "Exchange": lambda _, new: new,
}
