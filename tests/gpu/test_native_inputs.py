"""Rays and cooperative matrices that come in from GLSL and SPIR-V, beside glslang's own output."""

import random

import pytest

from .job import Buffer, Dispatch, Job, Shader
from .routes import FromGlsl
from .test_rays import OUTPUT, SHAPES
from .values import pack, unpack

INPUT = (0, 1)
GUARD = b"\xa5" * 1024
OURS = ["spv", "glslang spv", "glslang spirv-opt spv"]
TO_SPIRV = ["glslang", *OURS]
THROUGH_WGSL = [*TO_SPIRV, "wgsl spv", "glslang wgsl spv"]


def left_by(spirv, way, step, buffers, *flags):
    result = FromGlsl(spirv.runner, way).run(Job([step], buffers), *flags)
    assert result.guards_intact
    return result.buffers[OUTPUT]


# ---- Rays ----

RAY_HEADER = """#version 460
    #extension GL_EXT_ray_tracing : require
    #extension GL_EXT_ray_query : require
    #extension GL_EXT_ray_tracing_position_fetch : require
    layout(binding = 0) buffer Out { vec4 results[]; };
    layout(binding = 1) uniform accelerationStructureEXT scene;
    struct Notes { vec4 closest, any; };
"""
INCOMING = "layout(location = 0) rayPayloadInEXT Notes notes;"
RECORD = "layout(shaderRecordEXT) buffer Record { uint record; };"


def traced(spirv, way, ray_count, **stages):
    generation, *others = (Shader(RAY_HEADER + text, stage) for stage, text in stages.items())
    step = Dispatch(generation, (ray_count, 1, 1), others)
    numbers = unpack(
        "f", left_by(spirv, way, step, [Buffer(OUTPUT, bytes(32 * ray_count)), SHAPES])
    )
    return [numbers[start : start + 8] for start in range(0, len(numbers), 8)]


def generation(origin, mask, record_offset, after=""):
    return f"""
        layout(location = 1) rayPayloadEXT float unused;
        layout(location = 3) rayPayloadEXT Notes notes;
        void main() {{
            uint i = gl_LaunchIDEXT.x;
            notes = Notes(vec4(gl_LaunchSizeEXT.x), vec4(0));
            traceRayEXT(scene, 0, {mask}, {record_offset}, 0, 0, {origin}, 0.5,
                        vec3(0, 0, 1), 10, 3);
            {after}
            results[2 * i] = notes.closest;
            results[2 * i + 1] = notes.any;
        }}"""


@pytest.mark.parametrize("way", THROUGH_WGSL)
def test_the_pipeline_that_wgpu_has(spirv, way):
    hit, missed = traced(
        spirv,
        way,
        2,
        rgen=generation("vec3(1 + 10 * i, 2, 0)", 1, 0),
        rmiss=INCOMING
        + "void main() { notes.closest = vec4(gl_WorldRayOriginEXT, gl_RayTminEXT); }",
        rchit=INCOMING
        + """void note(inout vec4 to) { to.yz = vec2(gl_HitTEXT, gl_ObjectRayOriginEXT.z); }
             void main() { note(notes.closest); notes.closest.w = gl_ObjectToWorld3x4EXT[2].w; }""",
        rahit=INCOMING
        + """void main() {
                notes.any = vec4(gl_InstanceCustomIndexEXT, gl_InstanceID, gl_PrimitiveID,
                                 gl_WorldToObjectEXT[3].z);
             }""",
    )
    assert hit == [2, 3, -1, 1, 7, 0, 0, -1]
    assert missed == [11, 2, 0, 0.5, 0, 0, 0, 0]


@pytest.mark.parametrize("way", TO_SPIRV)
def test_every_stage_with_attributes_and_records(spirv, way):
    """The rays meet the triangle, the triangle that ignores them, and the box twice."""
    call = "data = vec2(i, 0); executeCallableEXT(0, 3); notes.any.w = data.y;"
    rays = traced(
        spirv,
        way,
        4,
        rgen="layout(location = 3) callableDataEXT vec2 data;"
        + generation("vec3(1, 2, 0)", "1 + i / 2", "i / 2", call),
        rmiss=INCOMING + RECORD + "void main() { notes.closest = vec4(record); }",
        rchit=INCOMING
        + RECORD
        + """hitAttributeEXT vec2 at;
             void main() { notes.closest = vec4(at, gl_HitTEXT, record); }""",
        rahit=INCOMING
        + """void decide() {
                if (gl_LaunchIDEXT.x == 1) ignoreIntersectionEXT;
                if (gl_LaunchIDEXT.x == 3) terminateRayEXT;
             }
             void main() { notes.any.x += 1; decide(); notes.any.y += 1; }""",
        rint="""hitAttributeEXT Attributes { vec2 at; };
             void main() {
                at = vec2(6, 7);
                if (!reportIntersectionEXT(5.75, 3)) return;
                at = vec2(8, 9);
                reportIntersectionEXT(5.25, 4);
             }""",
        rcall="layout(location = 0) callableDataInEXT vec2 data;"
        + RECORD
        + "void main() { data.y = data.x + record; }",
    )
    assert rays == [
        [0.25, 0.5, 3, 102, 1, 1, 0, 104],
        [101, 101, 101, 101, 1, 0, 0, 105],
        [8, 9, 5.25, 103, 2, 2, 0, 106],
        [6, 7, 5.75, 103, 1, 0, 0, 107],
    ]


@pytest.mark.parametrize("way", TO_SPIRV)
def test_a_hit_gives_the_flags_of_its_ray(spirv, way):
    [hit] = traced(
        spirv,
        way,
        1,
        rgen=generation("vec3(1, 2, 0)", 1, 0).replace("scene, 0", "scene, gl_RayFlagsOpaqueEXT"),
        rmiss="void main() {}",
        rchit=INCOMING + "void main() { notes.closest = vec4(gl_IncomingRayFlagsEXT); }",
        rahit="void main() {}",
    )
    assert hit[:4] == [1, 1, 1, 1]


def queried(spirv, way, body, count):
    header = RAY_HEADER.replace("#extension GL_EXT_ray_tracing : require", "")
    source = f"""{header} void main() {{
        rayQueryEXT query;
        rayQueryInitializeEXT(query, scene, 4, MASK, vec3(1, 2, 0), 0.5, vec3(0, 0, 1), 10);
        rayQueryProceedEXT(query);
        {body} }}""".replace("MASK", "2" if "AABB" in body else "1")
    step = Dispatch(Shader(source, "comp"))
    return unpack("f", left_by(spirv, way, step, [Buffer(OUTPUT, bytes(4 * count)), SHAPES]))


@pytest.mark.parametrize("way", THROUGH_WGSL)
def test_a_query_gives_vertices(spirv, way):
    body = """vec3 corners[3];
        rayQueryGetIntersectionTriangleVertexPositionsEXT(query, false, corners);
        results[0] = vec4(corners[2], corners[1].x);"""
    assert queried(spirv, way, body, 4) == [0, 4, 2, 4]


@pytest.mark.parametrize("way", TO_SPIRV)
def test_a_query_gives_its_ray(spirv, way):
    body = """
        results[0] = vec4(rayQueryGetIntersectionObjectRayOriginEXT(query, false).z,
                          rayQueryGetIntersectionObjectRayDirectionEXT(query, false).z,
                          rayQueryGetWorldRayOriginEXT(query).y,
                          rayQueryGetWorldRayDirectionEXT(query).z);
        results[1] = vec4(rayQueryGetRayTMinEXT(query), rayQueryGetRayFlagsEXT(query),
                          !rayQueryGetIntersectionCandidateAABBOpaqueEXT(query), 9);"""
    assert queried(spirv, way, body, 8) == [-1, 1, 2, 1, 0.5, 4, 1, 9]


# ---- Cooperative matrices ----

SIDE = 8
CELLS = [(row, column) for row in range(SIDE) for column in range(SIDE)]
NUMBERS = random.Random(3).choices(range(-3, 4), k=192)


def computed(spirv, way, body, given=("float16_t", "e"), result=("float16_t", "e"), count=64):
    source = f"""#version 460
        #extension GL_KHR_cooperative_matrix : require
        #extension GL_KHR_memory_scope_semantics : require
        #extension GL_EXT_shader_explicit_arithmetic_types : require
        #define MATRIX(T, use) coopmat<T, gl_ScopeSubgroup, SIDE, (SIDE), gl_MatrixUse##use>
        #define ROWS gl_CooperativeMatrixLayoutRowMajor
        #define COLUMNS gl_CooperativeMatrixLayoutColumnMajor
        layout(local_size_x = 8) in;
        layout(constant_id = 0) const int SIDE = 8;
        layout(binding = 0) buffer Out {{ {result[0]} results[]; }};
        layout(binding = 1) buffer In {{ {given[0]} numbers[]; }};
        shared float16_t tile[64];
        {body}"""
    buffers = [
        Buffer(OUTPUT, pack(result[1], [9] * count), after=GUARD),
        Buffer(INPUT, pack(given[1], NUMBERS), after=GUARD),
    ]
    return unpack(result[1], left_by(spirv, way, Dispatch(Shader(source, "comp")), buffers))


def product(row, column):
    """The first factor is row-major, and the second is column-major with a wider stride."""
    return sum(NUMBERS[row * SIDE + k] * NUMBERS[64 + column * 16 + k] for k in range(SIDE))


def factors(scalar):
    return f"""MATRIX({scalar}, A) a; MATRIX({scalar}, B) b;
        coopMatLoad(a, numbers, 0, 8, ROWS); coopMatLoad(b, numbers, 64, 16, COLUMNS);"""


@pytest.mark.parametrize("way", THROUGH_WGSL)
def test_the_product_that_wgpu_has(spirv, way):
    body = f"""
        #define Sum MATRIX(float16_t, Accumulator)
        Sum twice(Sum sum) {{ return float16_t(2) * sum; }}
        void main() {{
            for (uint i = gl_LocalInvocationIndex; i < 64; i += 8) tile[i] = float16_t(i);
            barrier();
            {factors("float16_t")}
            Sum sums[2];
            coopMatLoad(sums[0], tile, 0, 8, ROWS);
            sums[1] = Sum(0);
            for (int i = 0; i < 2; i++) sums[1] = coopMatMulAdd(-a, b, sums[1]);
            coopMatStore(twice(sums[1]) - twice(sums[0]), results, 0, 8, ROWS);
        }}"""
    expected = [-4 * product(row, column) - 2 * (row * SIDE + column) for row, column in CELLS]
    assert computed(spirv, way, body) == expected


@pytest.mark.parametrize("way", TO_SPIRV)
def test_components_fills_and_conversions(spirv, way):
    body = f"""
        #define Sum MATRIX(float16_t, Accumulator)
        #define Wide MATRIX(float, Accumulator)
        Sum without_negatives(Sum sum) {{
            for (int i = 0; i < sum.length(); i++) sum[i] = max(sum[i], 0.0hf);
            return sum;
        }}
        void main() {{
            {factors("float16_t")}
            Sum sum = without_negatives(coopMatMulAdd(a, b, Sum(1.0)));
            Wide wide = Wide(sum) * Wide(sum) / Wide(numbers.length() / 96);
            coopMatStore(wide + Wide(Sum(3.0)[0]), results, 0, 8, ROWS);
        }}"""
    expected = [max(product(*cell) + 1, 0) ** 2 / 2 + 3 for cell in CELLS]
    assert computed(spirv, way, body, result=("float", "f")) == expected


@pytest.mark.parametrize("way", TO_SPIRV)
def test_a_product_of_signed_bytes(spirv, way):
    body = f"""void main() {{
        {factors("int8_t")}
        MATRIX(int, Accumulator) sum = coopMatMulAdd(a, b, MATRIX(int, Accumulator)(-5));
        coopMatStore(MATRIX(float, Accumulator)(-sum * 3), results, 0, 8, ROWS);
    }}"""
    expected = [-3 * (product(*cell) - 5) for cell in CELLS]
    assert computed(spirv, way, body, ("int8_t", "b"), ("float", "f")) == expected


@pytest.mark.parametrize("way", OURS)
def test_integer_matrices_divide_as_integers_do(spirv, way):
    body = """#define Sum MATRIX(int, Accumulator)
    void main() {
        Sum m; coopMatLoad(m, numbers, 0, 8, ROWS);
        coopMatStore(Sum(100) / m, results, 0, 8, ROWS);
        coopMatStore(Sum(-2147483647 - 1) / m, results, 64, 8, ROWS);
    }"""
    expected = [
        dividend if divisor == 0 or (dividend < 0 and divisor == -1) else int(dividend / divisor)
        for dividend in (100, -(2**31))
        for divisor in NUMBERS[:64]
    ]
    assert {0, -1} <= set(NUMBERS[:64])
    assert computed(spirv, way, body, ("int", "i"), ("int", "i"), 128) == expected


@pytest.mark.parametrize("way", OURS)
def test_a_matrix_of_floats_saturates_as_it_becomes_integers(spirv, way):
    body = """void main() {
        MATRIX(float, Accumulator) m; coopMatLoad(m, numbers, 0, 8, ROWS);
        coopMatStore(MATRIX(int, Accumulator)(m * 1073741824.0), results, 0, 8, ROWS);
    }"""
    expected = [max(-(2**31), min(number * 2**30, 2**31 - 128)) for number in NUMBERS[:64]]
    assert 2**31 - 128 in expected
    assert computed(spirv, way, body, ("float", "f"), ("int", "i")) == expected


@pytest.mark.parametrize("way", OURS)
def test_a_matrix_in_an_array_of_vectors_stays_inside_it(spirv, way):
    """The input is 24 vectors of eight halves."""
    body = """void main() {
        MATRIX(float16_t, Accumulator) m;
        coopMatLoad(m, numbers, 16, 1, ROWS); coopMatStore(m, results, 0, 8, ROWS);
        coopMatStore(m, results, 129, 8, ROWS);
        coopMatLoad(m, numbers, 17, 1, ROWS); coopMatStore(m, results, 64, 8, ROWS);
    }"""
    left = computed(spirv, way, body, ("uvec4", "e"), count=192)
    assert left == NUMBERS[128:] + [0] * 64 + [9] * 64


# ---- Binding arrays ----


def picked_from_unequal_lists(spirv, way, expression, *flags):
    source = f"""#version 460
        #extension GL_EXT_nonuniform_qualifier : require
        layout(local_size_x = 4) in;
        layout(binding = 0) buffer Out {{ int results[]; }};
        layout(binding = 1) buffer List {{ int items[]; }} lists[4];
        void main() {{
            uint lane = gl_LocalInvocationIndex;
            results[lane] = lists[nonuniformEXT(lane)].{expression};
        }}"""
    lists = [Buffer(INPUT, pack("i", range(10, 11 + i)), element=i) for i in range(4)]
    buffers = [Buffer(OUTPUT, bytes(16)), *lists]
    return unpack("i", left_by(spirv, way, Dispatch(Shader(source, "comp")), buffers, *flags))


def test_lanes_pick_lists_of_different_lengths(spirv):
    # Lavapipe gives all lanes the first one's length, whoever wrote the SPIR-V.
    lengths = picked_from_unequal_lists(spirv, "glslang", "items.length()")
    assert picked_from_unequal_lists(spirv, "spv", "items.length()") == lengths
    flags = [] if lengths == [1, 2, 3, 4] else ["--unchecked=buffer-bounds"]
    assert picked_from_unequal_lists(spirv, "spv", "items[lane]", *flags) == [10, 11, 12, 13]
