"""Random tests and indices, which must give what they do when no check can be left out.

The analysis does not look into calls, so a twin of each program makes its accesses in functions.
"""

import re
from random import Random

import pytest

from .job import Buffer, Dispatch, Job, Shader
from .values import pack

PROGRAMS = 30
INVOCATIONS = 256
NAMES = "abc"

START = """
@group(0) @binding(0) var<storage, read_write> sums: array<u32>;
@group(0) @binding(1) var<storage> inputs: array<vec4<T>>;
struct Fenced { before: array<u32, 4>, cells: array<u32, 4>, after: array<u32, 4> }
@group(0) @binding(2) var<storage> fenced: Fenced;
@group(0) @binding(3) var<storage> list: array<u32>;
fn cell(i: T) -> u32 { return fenced.cells[i]; }
fn item(i: T) -> u32 { return list[i]; }
fn share(i: T) -> u32 { return u32(1000 / i); }
fn shift(i: T) -> u32 { return 77u << u32(i * 8); }
fn bump(p: ptr<function, T>) { *p += 3; }
@compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {
    var a = inputs[id.x].x; var b = inputs[id.x].y; var c = inputs[id.x].z;
    var fuel = 0;
"""
ACCESSES = {
    "cell": "fenced.cells[{}]",
    "item": "list[{}]",
    "share": "u32(1000 / ({}))",
    "shift": "(77u << u32(({}) * 8))",
}


class Program:
    def __init__(self, seed, hides_accesses):
        self.random = Random(seed)
        self.hides_accesses = hides_accesses
        self.lets = 0
        self.tested = "a"

    def number(self, names):
        name, other = self.random.choices(names, k=2)
        return self.random.choice([name] * 9 + [f"{name} + 1", f"{name} - 1", f"{name} + {other}"])

    def condition(self, names, depth=2):
        if depth and self.random.random() < 0.25:
            first, second = (self.condition(names, depth - 1) for _ in range(2))
            return f"{self.random.choice(['', '!'])}(({first}) {self.pick('&& || & |')} ({second}))"
        bound = self.pick(f"0 3 4 4 4 5 T(arrayLength(&list)) {self.random.choice(names)}")
        self.tested = self.number(names)
        sides = self.random.sample([self.tested, bound], 2)
        return f"({sides[0]}) {self.pick('< < <= <= > > >= >= == !=')} ({sides[1]})"

    def pick(self, words):
        return self.random.choice(words.split())

    def access(self, names):
        kind, index = self.pick("cell cell cell item share shift"), self.number(names)
        if self.random.random() < 0.8 and set(re.findall(r"[a-z]\d*", self.tested)) <= set(names):
            index = self.tested
        value = f"{kind}({index})" if self.hides_accesses else ACCESSES[kind].format(index)
        return f"sums[id.x] = sums[id.x] * 31 + {value};"

    def loop(self, names, depth):
        fuel = "fuel++; if fuel > 12 { return; }"
        test, body = self.condition(names), self.block(names, depth - 1, in_loop=True)
        last, step = self.access(names), self.pick("a b") + self.pick("++ -- +=2 +=c")
        return self.random.choice(
            [
                f"for (; {test}; {step}) {{ {fuel} {body} }}",
                f"loop {{ {fuel} {{ {body} }} continuing {{ {last} {step}; break if {test}; }} }}",
            ]
        )

    def statement(self, names, depth, in_loop):
        kind = self.pick("set set let exit" + " if if if loop loop switch" * (depth > 0))
        if kind == "set":
            return self.random.choice([f"{self.pick('a b')} = {self.number(names)};", "bump(&c);"])
        if kind == "let":
            self.lets += 1
            names.append(f"v{self.lets}")
            return f"let v{self.lets} = {self.number(names[:-1])};"
        if kind == "exit":
            jump = self.pick("break; continue;") if in_loop else "return;"
            rest = self.random.choice([jump, "} else { " + jump])
            return f"if {self.condition(names)} {{ {rest} }}" if depth < 3 else ""
        if kind == "loop":
            return self.loop(names, depth)
        test = self.condition(names)
        first, second = (self.block(names, depth - 1, in_loop) for _ in range(2))
        if kind == "switch":
            return f"switch a & 1 {{ case 0 {{ {first} }} default {{ {second} }} }}"
        return f"if {test} {{ {first} }} else {{ {second} }}"

    def block(self, names, depth, in_loop=False):
        names = list(names)
        lines = [self.access(names)]
        for _ in range(2):
            lines += [self.statement(names, depth, in_loop), self.access(names)]
        return "\n".join(lines)

    def source(self):
        return f"alias T = {self.pick('i32 u32 u32')};{START}{self.block(NAMES, 3)}}}"


@pytest.mark.parametrize("seed", range(PROGRAMS))
def test_no_check_is_left_out_that_could_fail(spirv, seed):
    random = Random(seed)
    buffers = [
        Buffer((0, 0), bytes(4 * INVOCATIONS)),
        Buffer((0, 1), pack("i", random.choices(range(-2, 7), k=4 * INVOCATIONS))),
        Buffer((0, 2), pack("I", range(100, 112))),
        Buffer((0, 3), pack("I", range(200, 203)), after=bytes(256)),
    ]
    ours, twin = (
        spirv.run(Job([Dispatch(Shader(source), (INVOCATIONS, 1, 1))], buffers)).buffers[0, 0]
        for source in (Program(seed, hides).source() for hides in (False, True))
    )
    assert ours == twin
