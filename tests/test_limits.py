"""Shaders that are long, deep or doubling end in output or in an error: see docs/limits.md."""

import itertools
import resource
import struct
import subprocess

import pytest

from harness import checkers
from harness.inputs.spirv_body import whole_module

TARGETS = ("spv", "wgsl", "metal", "hlsl", "glsl")
LONG = 20_000
TERMS = 100_000
SPIRV_TEST = "%test = OpIEqual %bool %one %u1\n"


def chain(line, count=LONG):
    """The line for each number from 1, with `$` for that number and `?` for the one before."""
    return "".join(
        line.replace("?", str(number - 1)).replace("$", str(number)) + "\n"
        for number in range(1, count + 1)
    )


def nest(opening, middle, closing, depth=1000):
    return opening * depth + middle + closing * depth


def wgsl(body, declarations=""):
    return "wgsl", (
        f"@group(0) @binding(0) var<storage, read_write> o: array<u32>;\n{declarations}\n"
        f"@compute @workgroup_size(1) fn main() {{ var x = o[0]; {body}\no[0] = x; }}"
    )


def glsl(body, declarations=""):
    return "comp", (
        "#version 450\nlayout(local_size_x = 1) in;\nlayout(binding = 0) buffer B { uint o[]; };\n"
        f"{declarations}\nvoid main() {{ uint x = o[0]; {body}\no[0] = x; }}"
    )


def spirv(body, declarations="", functions=""):
    return "spvasm", whole_module(f"{declarations}\n; main\n{body}\n; functions\n{functions}")


def spirv_function(name, body=""):
    return (
        f"%{name} = OpFunction %void None %action\n%in_{name} = OpLabel\n{body}\n"
        "OpReturn\nOpFunctionEnd\n"
    )


def spirv_endings(depth):
    return "".join(f"OpBranch %end{n}\n%end{n} = OpLabel\n" for n in range(depth, 0, -1))


def spirv_ifs(depth):
    opening = "OpSelectionMerge %end$ None\nOpBranchConditional %test %if$ %end$\n%if$ = OpLabel"
    return spirv(SPIRV_TEST + chain(opening, depth) + "OpStore %out0 %one\n" + spirv_endings(depth))


def spirv_else_ifs(length):
    link = (
        "OpSelectionMerge %end$ None\nOpBranchConditional %test %if$ %else$\n"
        "%if$ = OpLabel\nOpStore %out0 %one\nOpBranch %end$\n%else$ = OpLabel"
    )
    return spirv(SPIRV_TEST + chain(link, length) + spirv_endings(length))


def wgsl_pairs(leaf, depth):
    return f"struct S0 {{ a: {leaf} }}" + chain("struct S$ { a: S?, b: S? }", depth)


def glsl_pairs(depth):
    return "struct S0 { uint a; }; const S0 c0 = S0(1u);" + chain(
        "struct S$ { S? a; S? b; }; const S$ c$ = S$(c?, c?);", depth
    )


SPECIAL = "OpDecorate %s0 SpecId 0\n%s0 = OpSpecConstant %uint 1\n"

ACCEPTED = {
    "wgsl terms": lambda: wgsl("x = x" + " + x" * TERMS + ";"),
    "wgsl constants": lambda: wgsl("x = c0;", chain("const c? = c$ + 1;") + f"const c{LONG} = 1u;"),
    "wgsl overrides": lambda: wgsl(
        "x = c0;", chain("override c? = c$ + 1;") + f"override c{LONG} = 1u;"
    ),
    "wgsl override terms": lambda: wgsl(
        "x = b;", "override a = 1u; override b = a" + " + a" * TERMS + ";"
    ),
    "wgsl deep override": lambda: wgsl(
        "x = b;", "override a = 1u; override b = " + nest("a + a * (", "a", ")", 190) + ";"
    ),
    "wgsl else if": lambda: wgsl("if x == 0 {}" + chain("else if x == $ { x = o[x]; }")),
    "wgsl else if with statements": lambda: wgsl(
        "if x == 0 {}" + chain("else if x" + " + x" * 50 + " == $ { return; }", 500)
    ),
    "wgsl calls": lambda: wgsl("f0();", chain("fn f?() { f$(); }") + f"fn f{LONG}() {{}}"),
    "wgsl doubling calls": lambda: wgsl(
        "f0();", chain("fn f?() { f$(); f$(); }", 99) + "fn f99() { workgroupBarrier(); }"
    ),
    "wgsl doubling constants": lambda: wgsl(
        "x = c28" + "[x]" * 28 + ";", "const c0 = 1u;" + chain("const c$ = array(c?, c?);", 28)
    ),
    "wgsl doubling abstract constants": lambda: wgsl(
        "x = u32(c28" + "[x]" * 28 + ");",
        "const c0 = 1; const d0 = 2;"
        + chain("const c$ = array(c?, d?); const d$ = array(d?, c?);", 28),
    ),
    "wgsl deepest": lambda: wgsl(
        nest("if x > 1 {", "x = " + nest("max(x, ", "x", ")", 195) + ";", "}", 120)
    ),
    "wgsl comments": lambda: wgsl(nest("/*", "", "*/", TERMS)),
    "wgsl huge array": lambda: wgsl("var a: array<u32, 60000>; a[x] = 1; let b = a; x = b[x];"),
    "glsl terms": lambda: glsl("x = 1u" + " + 1u" * TERMS + ";"),
    "glsl override terms": lambda: glsl(
        "x = b;",
        "layout(constant_id = 0) const uint a = 1u; const uint b = a" + " + a" * LONG + ";",
    ),
    "glsl declarations": lambda: glsl("uint a0 = x;" + chain("uint a$ = a?;") + f"x = a{LONG};"),
    "glsl else if": lambda: glsl("if (x == 0u) {}" + chain("else if (x++ == $u) x = o[x];")),
    "glsl macros": lambda: glsl(
        f"x = M{LONG}(x);", "#define M0(a) a\n" + chain("#define M$(a) M?(a)")
    ),
    "glsl overloads": lambda: glsl(
        chain("f(S$(x));"), chain("struct S$ { uint a; }; void f(S$ s) { o[1] += s.a; }")
    ),
    "glsl conditions": lambda: glsl("", nest("#if 1\n", "", "#endif\n", LONG)),
    "glsl doubling constants": lambda: glsl("S26 a = c26; x = a" + ".a" * 27 + ";", glsl_pairs(26)),
    "glsl deepest": lambda: glsl("x = " + nest("(x + ", "x", ")", 150) + ";"),
    "spirv blocks": lambda: spirv(chain("OpBranch %b$\n%b$ = OpLabel")),
    "spirv else if": lambda: spirv_else_ifs(LONG),
    "spirv specialisation": lambda: spirv(
        f"OpStore %out0 %s{LONG}", SPECIAL + chain("%s$ = OpSpecConstantOp %uint IAdd %s? %u1")
    ),
    "spirv doubling specialisation": lambda: spirv(
        "OpStore %out0 %s60", SPECIAL + chain("%s$ = OpSpecConstantOp %uint BitwiseAnd %s? %s?", 60)
    ),
}

# Each with a part of its error, from reading it or from writing it to the first target that fails.
REFUSED = {
    "wgsl parentheses": ("limit of 200", lambda: wgsl("x = " + nest("(", "x", ")") + ";")),
    "wgsl signs": ("limit of 200", lambda: wgsl("x = " + nest("~", "x", "") + ";")),
    "wgsl calls": ("limit of 200", lambda: wgsl("x = " + nest("abs(", "x", ")") + ";")),
    "wgsl indices": ("limit of 200", lambda: wgsl("x = " + nest("o[", "x", "]") + ";")),
    "wgsl templates": (
        "limit of 200",
        lambda: wgsl("var a: " + nest("array<", "u32", ",1>") + ";"),
    ),
    "wgsl blocks": ("limit of 127", lambda: wgsl(nest("{", "", "}"))),
    "wgsl loops": ("limit of 127", lambda: wgsl(nest("while x > 1 {", "", "}"))),
    "wgsl types": (
        "limit of 64",
        lambda: wgsl("", wgsl_pairs("u32", 0) + chain("struct S$ { a: S? }", 99)),
    ),
    "wgsl doubling types": ("4 GiB", lambda: wgsl("", wgsl_pairs("u32", 60))),
    "wgsl override": (
        "limit of 250",
        lambda: wgsl(
            "x = b;",
            "override a = 1u; override b = " + nest("(a + a * ", "vec2(a)", ")", 190) + ".x;",
        ),
    ),
    "wgsl doubling pointers": (
        "limit of 1048576 instructions",
        lambda: wgsl(
            "f28(&all);",
            wgsl_pairs("u32", 28)
            + "var<private> all: S28; fn f0(p: ptr<private, S0>) { p.a = 1; }"
            + chain("fn f$(p: ptr<private, S$>) { f?(&p.a); f?(&p.b);" + "o[0]++;" * 50 + "}", 28),
        ),
    ),
    "wgsl huge constant": (
        "limit of 128 MiB",
        lambda: wgsl(
            "x = c[x].a;",
            f"struct {'S' * 900} {{ a: u32 }} const c = array<{'S' * 900}, 500000000>();",
        ),
    ),
    "wgsl source": ("limit of 64 MiB", lambda: wgsl(" " * (64 << 20))),
    "glsl parentheses": ("limit of 160", lambda: glsl("x = " + nest("(", "x", ")") + ";")),
    "glsl calls": ("limit of 160", lambda: glsl("x = " + nest("max(x, ", "x", ")") + ";")),
    "glsl assignments": ("limit of 160", lambda: glsl(nest("x = ", "x;", ""))),
    "glsl choices": ("limit of 160", lambda: glsl("x = " + nest("x > 1u ? x : ", "x;", ""))),
    "glsl switches": ("limit of 160", lambda: glsl(nest("switch (x) { default: ", "x++;", "}"))),
    "glsl loops": ("limit of 160", lambda: glsl(nest("do ", "x++;", "while (x < 1u);"))),
    "glsl structures": ("limit of 160", lambda: glsl(nest("struct S {", "uint a;", "} a;"))),
    "glsl #if": ("limit of 100", lambda: glsl("", "#if " + nest("(", "1", ")") + "\n#endif")),
    "glsl macro calls": ("limit of 100", lambda: glsl(nest("M(", "", ")"), "#define M(a) a")),
    "glsl doubling macros": (
        "limit of 16777216 tokens",
        lambda: glsl("M9;", "#define M0\n" + chain("#define M$" + " M?" * 50, 9)),
    ),
    "glsl doubling tokens": (
        "limit of 1024 characters",
        lambda: glsl(nest("M(", "x", ")", 60), "#define P(a) a##a\n#define M(a) P(a)"),
    ),
    "glsl doubling copies": (
        "limit of 4194304 instructions",
        lambda: glsl("S26 a = u;", glsl_pairs(26) + "uniform U { S26 u; };"),
    ),
    "glsl alike overloads": (
        "limit of 1024 overloads",
        lambda: glsl(
            "",
            "".join(
                f"void f({', '.join(types)});"
                for types in itertools.product(("int", "uint", "float"), repeat=7)
            ),
        ),
    ),
    "glsl #include": ("limit of 64", lambda: ("comp", '#include "shader.comp"\n')),
    "glsl compared constants": (
        "limit of 1048576 parts",
        lambda: glsl("if (c28 == c28) x++;", glsl_pairs(28)),
    ),
    "spirv ifs": ("at most 1023", lambda: spirv_ifs(LONG)),
    "spirv ifs as text": ("limit of 62", lambda: spirv_ifs(1000)),
    "spirv types": (
        "limit of 64",
        lambda: spirv("", "%t0 = OpTypeStruct %uint\n" + chain("%t$ = OpTypeStruct %t?", 99)),
    ),
    "spirv expansion": (
        "limit of 64 times",
        lambda: spirv(
            "%part = OpCompositeExtract %uint %changed 0",
            "%length = OpConstant %uint 200000000\n%huge = OpTypeArray %uint %length\n"
            "%zero = OpConstantNull %huge\n"
            "%changed = OpSpecConstantOp %huge CompositeInsert %u1 %zero 5",
        ),
    ),
    "spirv location": (
        "limit of 65536 locations",
        lambda: spirv(
            "",
            "OpDecorate %far Location 65536\n"
            "%to_input = OpTypePointer Input %float\n%far = OpVariable %to_input Input",
        ),
    ),
    "spirv binding": (
        "limit of 2147483647",
        lambda: ("spvasm", spirv("")[1].replace("Binding 0", "Binding 2147483648")),
    ),
    "spirv cyclic type": ("not defined before", lambda: spirv("", "%t = OpTypeStruct %t")),
    "spirv cyclic value": ("not defined before", lambda: spirv("%a = OpIAdd %uint %a %u1")),
    "spirv cyclic constants": (
        "not defined before",
        lambda: spirv(
            "OpStore %out0 %a",
            "%a = OpSpecConstantOp %uint IAdd %b %u1\n%b = OpSpecConstantOp %uint IAdd %a %u1",
        ),
    ),
    "spirv cyclic calls": (
        "recursion is not allowed: a function with no name",
        lambda: spirv(
            "%first = OpFunctionCall %void %f",
            "",
            spirv_function("f", "%r = OpFunctionCall %void %f"),
        ),
    ),
    "spirv id bound": (
        "4194303",
        lambda: ("spv", struct.pack("<5I", 0x07230203, 1 << 16, 0, 2**32 - 1, 0)),
    ),
}


@pytest.fixture(scope="module")
def limit_stack():
    """The small stack is promised only where the compiler optimises and adds no checks."""
    if checkers.is_built_with("KRAIT_DEVELOP") or checkers.is_built_with("KRAIT_SANITIZE"):
        return None
    return lambda: resource.setrlimit(resource.RLIMIT_STACK, (256 << 10, 256 << 10))


@pytest.fixture
def translate(tmp_path, limit_stack):
    def run(kind, source):
        path = tmp_path / f"shader.{kind}"
        path.write_bytes(source if isinstance(source, bytes) else source.encode())
        outputs = [tmp_path / f"out.{target}" for target in TARGETS]
        command = [checkers.built("krait"), path, *outputs]
        return subprocess.run(command, capture_output=True, text=True, preexec_fn=limit_stack)

    return run


@pytest.mark.parametrize("name", ACCEPTED)
def test_within_the_limits_every_target_is_written(translate, tmp_path, name):
    done = translate(*ACCEPTED[name]())
    assert done.returncode == 0, done.stderr[:1000]
    for target in TARGETS:
        assert b"main" in (tmp_path / f"out.{target}").read_bytes()


@pytest.mark.parametrize("name", REFUSED)
def test_past_a_limit_the_error_names_it(translate, name):
    cause, make = REFUSED[name]
    done = translate(*make())
    assert done.returncode == 1, done.stderr[:1000]
    assert cause in done.stderr
