#!/usr/bin/env python3
"""Turns each src/**/NAME.words into generated/NAME_words.h beside it: a constant WordTable.

A line of a .words file is one of:

    # a comment
    filtered                             the table also serves may_be_word
    KIND: word word=VALUE ...            KIND and VALUE are C expressions without spaces
    KIND from FILE PATTERN VALUE         a word for each row of a .def file under src/ that matches
                                         the regular expression. The word is the row's first string,
                                         and {} in VALUE stands for the row's id.

With --check, nothing is written, and a table that is out of date is an error.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

SOURCE = Path(__file__).resolve().parent.parent / "src"
ALL_64_BITS = (1 << 64) - 1
GROUP_BITS = 2

# With KRAIT_FILLS_WORDS, js/wasm/words.c works out at start-up what follows from the text.
DERIVED_MACROS = """\
#ifdef KRAIT_FILLS_WORDS
#define DERIVED
#define PLACE(offset, length) 0, 0
#else
#define DERIVED const
#define PLACE(offset, length) offset, length
#endif"""
FILLING = """\
#undef DERIVED
#undef PLACE
#ifdef KRAIT_FILLS_WORDS
void krait_fill_words(const WordTable *table);
__attribute__((constructor)) static void fill_{name}s(void) {{ krait_fill_words(&{name}s); }}
#endif"""


class Word(NamedTuple):
    text: str
    kind: str
    value: str


class Placing(NamedTuple):
    bits: int
    seeds: list[int]
    slots: list[int]


def hash_name(text: str) -> int:
    """The hash of describe_name in src/base/names.h."""
    data = text.encode()
    state = 0
    for start in range(0, len(data), 8):
        rotated = (state << 29 | state >> 35) & ALL_64_BITS
        chunk = int.from_bytes(data[start : start + 8], "little")
        state = (rotated ^ chunk) * 0x9E3779B97F4A7C15 & ALL_64_BITS
    return state >> 32


def words_from_rows(kind: str, file: str, pattern: str, value: str) -> Iterator[Word]:
    for line in (SOURCE / file).read_text().splitlines():
        row = re.match(r'[A-Z_]+\((\w+),[^"]*"(\w+)"', line)
        if row and re.search(pattern, line):
            yield Word(row[2], kind, value.format(row[1]))


def read_words(path: Path) -> Iterator[Word]:
    for line in path.read_text().splitlines():
        fields = line.split()
        if not fields or fields[0].startswith("#") or fields == ["filtered"]:
            continue
        if not fields[0].endswith(":"):
            yield from words_from_rows(fields[0], *fields[2:])
            continue
        for field in fields[1:]:
            text, _, value = field.partition("=")
            yield Word(text, fields[0][:-1], value or "0")


def slot_of(name_hash: int, seed: int, bits: int) -> int:
    """As word_slot in src/base/names.h has it."""
    return (name_hash ^ seed) * 0x9E3779B1 % (1 << 32) >> (32 - bits)


def place(words: list[Word], bits: int) -> Placing | None:
    """Finds a seed for each group of hashes that gives every word a slot of its own."""
    groups: list[dict[int, int]] = [{} for _ in range(1 << (bits - GROUP_BITS))]
    for index, word in enumerate(words, 1):
        name_hash = hash_name(word.text)
        groups[name_hash >> (32 - bits + GROUP_BITS)][index] = name_hash
    placing = Placing(bits, [0] * len(groups), [0] * (1 << bits))
    for number, group in sorted(enumerate(groups), key=lambda pair: -len(pair[1])):
        for seed in range(256):
            slots = {slot_of(name_hash, seed, bits): index for index, name_hash in group.items()}
            if len(slots) == len(group) and not any(placing.slots[slot] for slot in slots):
                break
        else:
            return None
        placing.seeds[number] = seed
        for slot, index in slots.items():
            placing.slots[slot] = index
    return placing


def filters_of(texts: list[str], bits: int) -> list[int]:
    """What may_be_word in src/base/names.h tests."""
    filters = [0] * (1 << (bits - GROUP_BITS))
    for name_hash in map(hash_name, texts):
        group = name_hash >> (32 - bits + GROUP_BITS)
        filters[group] |= 1 << (name_hash >> 8 & 31) | 1 << (name_hash >> 13 & 31)
    return filters


def rows(items: list[str], per_row: int) -> list[str]:
    return [f"    {','.join(items[i : i + per_row])}," for i in range(0, len(items), per_row)]


def derived_array(declaration: str, items: list[str], per_row: int) -> list[str]:
    head = f"static DERIVED {declaration}[{len(items)}] = {{"
    return [
        head,
        "#ifdef KRAIT_FILLS_WORDS",
        "    0",
        "#else",
        *rows(items, per_row),
        "#endif",
        "};",
    ]


def table_text(path: Path) -> str:
    words = list(read_words(path))
    texts = [word.text for word in words]
    if repeated := sorted({text for text in texts if texts.count(text) > 1}):
        sys.exit(f"{path}: listed twice: {' '.join(repeated)}")
    least_bits = max(len(words).bit_length(), GROUP_BITS + 1)
    bits, seeds, slots = next(filter(None, (place(words, n) for n in range(least_bits, 17))))
    name = f"{path.stem}_word"
    records, offset = [], 0
    for word in words:
        records.append(f"    {{PLACE({offset}, {len(word.text)}), {word.kind}, {word.value}}},")
        offset += len(word.text) + 1
    filters = []
    if "filtered" in path.read_text().splitlines():
        numbers = [f"{group:#x}" for group in filters_of(texts, bits)]
        filters = derived_array(f"uint32_t {name}_filters", numbers, 8)
    lines = [
        f"// Generated by tools/generate_words.py from {path.name}. Include it in one file only.",
        "// clang-format off",
        "// NOLINTBEGIN",
        "#ifdef __GNUC__",
        "#pragma GCC diagnostic push",
        '#pragma GCC diagnostic ignored "-Woverlength-strings"',
        "#endif",
        f"static const char {name}_text[] =",
        *(f'    "{text}\\0"' for text in texts),
        '    "\\0\\0\\0\\0\\0\\0\\0";',
        "#ifdef __GNUC__",
        "#pragma GCC diagnostic pop",
        "#endif",
        DERIVED_MACROS,
        f"static DERIVED Word {name}_records[] = {{",
        "    {0, 0, 0, 0},",
        *records,
        "};",
        *derived_array(f"uint16_t {name}_slots", [str(slot) for slot in slots], 32),
        f"static const uint8_t {name}_seeds[] = {{",
        *rows([str(seed) for seed in seeds], 32),
        "};",
        *filters,
        f"static const WordTable {name}s = {{",
        f"    {name}_text, {name}_records, {name}_slots, {name}_seeds,",
        f"    {len(words) + 1}, {32 - bits}{f', {name}_filters' if filters else ''}}};",
        FILLING.format(name=name),
        "// NOLINTEND",
    ]
    return "\n".join(lines) + "\n"


def main() -> None:
    for path in sorted(SOURCE.rglob("*.words")):
        output = path.parent / "generated" / f"{path.stem}_words.h"
        text = table_text(path)
        if output.exists() and output.read_text() == text:
            continue
        if "--check" in sys.argv:
            sys.exit(f"{output} is out of date: run tools/generate_words.py")
        output.parent.mkdir(exist_ok=True)
        output.write_text(text)


if __name__ == "__main__":
    main()
