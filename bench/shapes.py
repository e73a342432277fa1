"""Shaders that are large in one way each. A shape takes a count of its units."""

from collections.abc import Callable

from harness.model import Shader

Shape = Callable[[int], Shader]

BUFFER = "@group(0) @binding(0) var<storage, read_write> data: array<u32>;\n"
GLSL_START = """#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { uint data[]; };
"""
SPIRV_START = """OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
%void = OpTypeVoid
%signature = OpTypeFunction %void
%bool = OpTypeBool
%u32 = OpTypeInt 32 0
%pointer = OpTypePointer Workgroup %u32
%one = OpConstant %u32 1
%cell = OpVariable %pointer Workgroup
%main = OpFunction %void None %signature
%merge0 = OpLabel
%x0 = OpLoad %u32 %cell
"""


def repeat(count: int, text: str, separator: str = "\n") -> str:
    """`#` stands for 1 to `count`, and `$` for the number before that."""
    return separator.join(
        text.replace("#", str(number)).replace("$", str(number - 1))
        for number in range(1, count + 1)
    )


def wgsl(declarations: str, body: str) -> Shader:
    main = f"@compute @workgroup_size(1) fn main() {{ var x = data[0];\n{body}\ndata[0] = x; }}"
    return Shader(f"{BUFFER}{declarations}\n{main}".encode())


def glsl(declarations: str, body: str) -> Shader:
    main = f"void main() {{ uint x = data[0];\n{body}\ndata[0] = x; }}"
    return Shader(f"{GLSL_START}{declarations}\n{main}".encode(), "comp")


def long_function(count: int) -> Shader:
    statements = "let a# = data[x] * #u; var b# = a# / x; x += b# + data[a# + 1]; data[#] = b#;"
    return wgsl("", repeat(count, statements))


def many_functions(count: int) -> Shader:
    function = "fn step#(a: u32) -> u32 { var b = a * #u; return b + data[a]; }"
    return wgsl(repeat(count, function), repeat(count, "x = step#(x);"))


def many_types(count: int) -> Shader:
    structure = "struct Record# { a: u32, b: array<vec2u, #> }"
    return wgsl(repeat(count, structure), repeat(count, "{ var r: Record#; x += r.b[x].y; }"))


def many_variables(count: int) -> Shader:
    variables = "var<private> own#: u32 = #; var<workgroup> common#: u32;"
    return wgsl(repeat(count, variables), repeat(count, "x += own#; common# = x;"))


def many_overrides(count: int) -> Shader:
    overrides = repeat(count, "const step# = #u; override level#: u32 = level$ + step#;")
    return wgsl(f"override level0 = 1u;\n{overrides}", repeat(count, "x += level#;"))


def many_entry_points(count: int) -> Shader:
    entry_point = """var<workgroup> cell#: u32;
        @compute @workgroup_size(1) fn main#() { data[#] = cell#; }"""
    return wgsl(repeat(count, entry_point), "")


def many_pipelines(count: int) -> Shader:
    stages = """struct Varyings# { @builtin(position) place: vec4f, @location(0) u: f32 }
        @vertex fn vertex#(@location(0) place: vec4f) -> Varyings# { return Varyings#(place, #); }
        @fragment fn fragment#(in: Varyings#) -> @location(0) vec4f {
            if in.u > # { discard; }
            return in.place * dpdx(in.u);
        }"""
    return wgsl(repeat(count // 2, stages), "")


def call_chain(count: int) -> str:
    links = repeat(count, "fn link#(a: u32) -> u32 { return link$(a + data[#]) * 3; }")
    return f"var<workgroup> cell: u32; fn link0(a: u32) -> u32 {{ return a + cell; }}\n{links}\n"


def deep_calls(count: int) -> Shader:
    return wgsl(call_chain(count), f"x = link{count}(x);")


def entry_points_over_calls(count: int) -> Shader:
    entry_point = "@compute @workgroup_size(1) fn main#() { data[0] = link#(1); }"
    return wgsl(call_chain(count) + repeat(count, entry_point), f"x = link{count}(x);")


def constant_table(count: int) -> Shader:
    rows = repeat(count, "vec4(#, #1, #2, #3), vec4(#4, #5, #6, #7), vec4(#8, #9, #00, #01)", ",\n")
    return wgsl(f"const table = array({rows});", repeat(count // 4, "x += u32(table[x].y);"))


def branches_and_loops(count: int) -> Shader:
    statements = """for (var i = 0u; i < x; i++) { if data[i] > #u { continue; } x -= 1; }
        while x > #u { x = data[x]; }"""
    return wgsl("", repeat(count, statements))


def wide_switch(count: int) -> Shader:
    cases = repeat(count, "case #u: { if x > data[#] { break; } x = data[x]; }")
    return wgsl("", f"switch x {{ {cases} default: {{}} }}")


def uniformity_through_pointers(count: int) -> Shader:
    parameters = "a: ptr<function, u32>, b: ptr<function, u32>"
    first = f"fn pass0({parameters}) {{ if *a > 0 {{ workgroupBarrier(); }} }}\n"
    links = repeat(count, f"fn pass#({parameters}) {{ if *b > #u {{ *a += *b; }} pass$(b, a); }}")
    return wgsl(first + links, f"var a = 1u; var b = 2u; pass{count}(&a, &b); x += a;")


def uniformity_of_variables(count: int) -> Shader:
    steps = repeat(count, "var v# = v$; if v$ > #u { let p = &v#; *p += 1; workgroupBarrier(); }")
    return wgsl("", f"var v0 = 1u; loop {{ {steps} v0 = v{count}; if v0 > 9 {{ break; }} }}")


def heavy_macros(count: int) -> Shader:
    macro = "define JOIN#(a, b) MIX(a, SCALE#) + b\n%define SCALE# #u\n%if SCALE# > 0\n%endif"
    macros = repeat(count, f"%{macro}").replace("%", "#")
    start = "#define TWICE(a) ((a) + (a))\n#define MIX(a, b) TWICE(a) * (b)\n"
    return glsl(start + macros, repeat(count, "x = JOIN#(TWICE(x), 1u);"))


def many_overloads(count: int) -> Shader:
    overload = "struct Record# { uint a; }; uint field(Record# r) { return r.a + #u; }"
    return glsl(repeat(count, overload), repeat(count, "x = field(Record#(x));"))


def long_glsl_function(count: int) -> Shader:
    statements = "uint a# = data[x] * #u; for (uint i = 0u; i < a#; i++) x += data[i] / a#;"
    return glsl("", repeat(count, statements))


def graph_with_phis(count: int) -> Shader:
    """Each loop holds a diamond, and gives values to the blocks after it."""
    blocks = """OpBranch %head#
        %head# = OpLabel
        %i# = OpPhi %u32 %x$ %merge$ %x# %latch#
        OpLoopMerge %merge# %latch# None
        OpBranch %body#
        %body# = OpLabel
        %less# = OpULessThan %bool %i# %x0
        OpSelectionMerge %join# None
        OpBranchConditional %less# %then# %join#
        %then# = OpLabel
        %sum# = OpIAdd %u32 %i# %one
        OpBranch %join#
        %join# = OpLabel
        %x# = OpPhi %u32 %sum# %then# %x0 %body#
        OpBranch %latch#
        %latch# = OpLabel
        OpBranchConditional %less# %head# %merge#
        %merge# = OpLabel"""
    end = f"\nOpStore %cell %x{count}\nOpReturn\nOpFunctionEnd\n"
    return Shader((SPIRV_START + repeat(count, blocks) + end).encode(), "spvasm")


SHAPES: list[Shape] = [
    long_function,
    many_functions,
    many_types,
    many_variables,
    many_overrides,
    many_entry_points,
    many_pipelines,
    deep_calls,
    entry_points_over_calls,
    constant_table,
    branches_and_loops,
    wide_switch,
    uniformity_through_pointers,
    uniformity_of_variables,
    heavy_macros,
    many_overloads,
    long_glsl_function,
    graph_with_phis,
]
