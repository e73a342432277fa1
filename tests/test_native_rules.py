"""Each rule for meshes, rays, matrices and prints from GLSL and SPIR-V, broken once."""

import pytest

from harness import driver
from harness.inputs.spirv_body import whole_module
from harness.model import Shader

HEADER = """#version 460
#extension GL_KHR_cooperative_matrix : require
#extension GL_EXT_ray_tracing : require
#extension GL_EXT_ray_query : require
#extension GL_EXT_mesh_shader : require
#extension GL_EXT_debug_printf : require
#define MATRIX(T, use) coopmat<T, gl_ScopeSubgroup, 8, 8, gl_MatrixUse##use>
#define SUM MATRIX(float, Accumulator)
#define STORE(m) coopMatStore(m, numbers, 0, 8, 0)
#define TRACE(miss) traceRayEXT(scene, 0, 255, 0, 0, miss, vec3(0), 0, vec3(1), 9, 0)
layout(binding = 0) buffer Data { uint words[64]; float16_t half_number; float numbers[]; };
layout(binding = 1) uniform accelerationStructureEXT scene;
layout(binding = 2, r32ui) uniform uimage2D counts;
"""
PAYLOAD = "layout(location = 0) rayPayloadEXT vec4 sent;"
POINTS = "layout(points, max_vertices = 2, max_primitives = 2) out;"

# Part of the message: the stage, the declarations and the body.
BEYOND_WGPU = {
    "not 8x8 or 16x16": ("comp", "", "MATRIX(int, A) m; STORE(m);"),
    "a tight array of its own scalar": ("comp", "", "SUM m; coopMatStore(m, words, 0, 8, 0);"),
    "with these scalars": (
        "comp",
        "",
        "MATRIX(float, A) a; MATRIX(float16_t, B) b; SUM c; STORE(coopMatMulAdd(a, b, c));",
    ),
    "anything but zero": ("comp", "", "STORE(SUM(1));"),
    "a product or quotient": ("comp", "", "SUM m; STORE(m / m);"),
    "the components of": ("comp", "", "SUM m; m[1] = 2; STORE(m);"),
    "a ray query for its ray": (
        "comp",
        "",
        "rayQueryEXT q; numbers[0] = rayQueryGetRayTMinEXT(q);",
    ),
    "this atomic on an image": ("comp", "", "imageAtomicExchange(counts, ivec2(0), 1u);"),
    "an image of the format": (
        "comp",
        "layout(binding = 3, r32f) uniform image2D sums;",
        "imageAtomicAdd(sums, ivec2(0), 1.0);",
    ),
    "using the result": ("comp", "", "words[0] = imageAtomicAdd(counts, ivec2(0), 1u);"),
    "atomics on floats": ("comp", "shared float sum;", "atomicAdd(sum, 1.0);"),
    "a miss index": ("rgen", PAYLOAD, "TRACE(1);"),
    "a shader record": (
        "rgen",
        "layout(shaderRecordEXT) buffer R { uint r; };",
        "words[0] = r;",
    ),
    "callable shaders": (
        "rgen",
        "layout(location = 0) callableDataEXT uint c;",
        "executeCallableEXT(0, 0);",
    ),
    "ignoring a hit": ("rahit", "", "ignoreIntersectionEXT;"),
    "a hit's attributes": ("rchit", "hitAttributeEXT vec2 at;", "numbers[0] = at.x;"),
    "the intersection stage": ("rint", "", ""),
    "of a mesh": ("mesh", POINTS, "gl_MeshPrimitivesEXT[0].gl_Layer = 1;"),
}
CHANGED_FOR_WGPU = {
    "double quotes become single ones": ("comp", "", 'debugPrintfEXT("\\"%u\\"", words[0]);'),
    "a conversion that suits it": ("comp", "", 'debugPrintfEXT("%f", words[0]);'),
    "the point size is dropped": ("mesh", POINTS, "gl_MeshVerticesEXT[0].gl_PointSize = 2;"),
}
NOT_READ = {
    "cannot be compared": ("comp", "", "SUM m[2]; if (m == m) STORE(m[0]);"),
    "row-major or column-major": ("comp", "", "SUM m; coopMatStore(m, numbers, 0, 8, 2);"),
    "the only matrix operand": (
        "comp",
        "",
        "MATRIX(float, A) a; MATRIX(float, B) b; SUM c; coopMatMulAdd(a, b, c, 16);",
    ),
    "the number of rows": ("comp", "", "coopmat<float, gl_ScopeSubgroup, words[0], 8, 0> m;"),
    "the number of columns": ("comp", "", "coopmat<float, gl_ScopeSubgroup, 8, words[0], 0> m;"),
    "the choice of intersection": (
        "comp",
        "",
        "rayQueryEXT q; rayQueryGetIntersectionTEXT(q, words[0] > 1);",
    ),
    "only as a local variable": ("comp", "rayQueryEXT q;", ""),
    "must be plain data": ("rgen", "layout(location = 0) rayPayloadEXT sampler s;", ""),
    "must first declare": ("mesh", "", "gl_MeshVerticesEXT[0].gl_Position = vec4(0);"),
    "distances with a size": ("mesh", POINTS, "gl_MeshVerticesEXT[0].gl_ClipDistance[0] = 1;"),
    "in 'main' itself": ("task", "void launch() { EmitMeshTasksEXT(1, 1, 1); }", "launch();"),
}


def messages(shader):
    [result] = driver.translate([shader])
    return result.ok, "\n".join(diagnostic.message for diagnostic in result.diagnostics)


def glsl(stage, declarations, body, target):
    source = f"{HEADER}{declarations}\nvoid main() {{ {body} }}"
    return messages(Shader(source.encode(), stage, ("--dialect=wgpu", f"--output-kind={target}")))


@pytest.mark.parametrize("part", BEYOND_WGPU)
def test_spirv_keeps_what_wgsl_refuses(part):
    assert glsl(*BEYOND_WGPU[part], "spv") == (True, "")
    is_written, message = glsl(*BEYOND_WGPU[part], "wgsl")
    assert not is_written
    assert part in message


@pytest.mark.parametrize("part", CHANGED_FOR_WGPU)
def test_a_change_draws_a_warning(part):
    is_written, message = glsl(*CHANGED_FOR_WGPU[part], "wgsl")
    assert is_written
    assert part in message


@pytest.mark.parametrize("part", NOT_READ)
def test_glsl_that_breaks_a_rule(part):
    is_written, message = glsl(*NOT_READ[part], "spv")
    assert not is_written
    assert part in message


def test_a_position_for_another_clip_space_is_stored_whole():
    source = f"{HEADER}{POINTS}\nvoid main() {{ gl_MeshVerticesEXT[0].gl_Position.z = 1; }}"
    shader = Shader(source.encode(), "mesh", ("--output-kind=spv",))
    assert messages(shader) == (True, "")
    assert "each position whole" in messages(shader.with_flags("--convention=opengl"))[1]


MATRICES = """
%half = OpTypeFloat 16
%zero = OpConstant %float 0
%A = OpTypeCooperativeMatrixKHR %float %u3 %u8 %u8 %u0
%B = OpTypeCooperativeMatrixKHR %float %u3 %u8 %u8 %u1
%C = OpTypeCooperativeMatrixKHR %float %u3 %u8 %u8 %u2
%H = OpTypeCooperativeMatrixKHR %half %u3 %u8 %u8 %u2
%a = OpConstantNull %A
%b = OpConstantNull %B
%c = OpConstantNull %C
%to_private = OpTypePointer Private %uint
%private = OpVariable %to_private Private
"""
QUERY = """
%Query = OpTypeRayQueryKHR
%to_query = OpTypePointer Private %Query
%query = OpVariable %to_query Private
"""

# Part of the message: the declarations and the body.
INVALID_SPIRV = {
    "must hold numbers": ("%M = OpTypeCooperativeMatrixKHR %bool %u3 %u8 %u8 %u0", ""),
    "not the subgroup": ("%M = OpTypeCooperativeMatrixKHR %float %u2 %u8 %u8 %u0", ""),
    "from 1 to 1024, not 0": ("%M = OpTypeCooperativeMatrixKHR %float %u3 %u0 %u8 %u0", ""),
    "no such use": ("%M = OpTypeCooperativeMatrixKHR %float %u3 %u8 %u8 %u3", ""),
    "made of one scalar": ("", "%m = OpCompositeConstruct %A %zero %zero"),
    "made of a scalar": ("%k = OpConstantComposite %A %zero", "%m = OpCompositeConstruct %A %k"),
    "value or length outside a function": (
        """%k = OpConstantComposite %A %zero
        %to_matrix = OpTypePointer Private %A
        %matrix = OpVariable %to_matrix Private %k""",
        "",
    ),
    "must be a cooperative matrix": ("", "%m = OpCooperativeMatrixLoadKHR %uint %out0 %u0 %u8"),
    "neither row- nor column-major": ("", "%m = OpCooperativeMatrixLoadKHR %A %out0 %u2 %u8"),
    "needs a stride": ("", "%m = OpCooperativeMatrixLoadKHR %A %out0 %u0"),
    "anywhere but at an element": ("", "OpCooperativeMatrixStoreKHR %private %a %u0 %u8"),
    "do not fit together": ("", "%m = OpCooperativeMatrixMulAddKHR %C %b %a %c"),
    "can be signed or saturate": (
        "",
        "%m = OpCooperativeMatrixMulAddKHR %C %a %b %c SaturatingAccumulationKHR",
    ),
    "not for matrices of such numbers": ("", "%m = OpIAdd %C %c %c"),
    "as wide as the operand's": ("", "%m = OpBitcast %H %c"),
    "a whole variable of": ("", "OpExecuteCallableKHR %u0 %private"),
    "a task shader's entry point": ("", "OpEmitMeshTasksEXT %u1 %u1 %u1\n%after = OpLabel"),
    "a composite that holds a ray query": (f"{QUERY}%Pair = OpTypeArray %Query %u2", ""),
    "that several functions use": (
        QUERY,
        """OpRayQueryTerminateKHR %query
        %called = OpFunctionCall %void %other
; functions
        %other = OpFunction %void None %action
        %start = OpLabel
        OpRayQueryTerminateKHR %query
        OpReturn
        OpFunctionEnd""",
    ),
}


@pytest.mark.parametrize("part", INVALID_SPIRV)
def test_spirv_that_breaks_a_rule(part):
    declarations, body = INVALID_SPIRV[part]
    source = whole_module(f"{MATRICES}{declarations}\n; main\n{body}\n")
    is_read, message = messages(Shader(source.encode(), "spvasm"))
    assert not is_read
    assert part in message
