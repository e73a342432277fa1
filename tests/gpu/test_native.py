"""Cooperative matrices, binding arrays and texture atomics on lavapipe."""

import random

import pytest

from .job import Buffer, Dispatch, Job, Sampler, Shader, Texture
from .values import pack, unpack

OUTPUT, INPUT, SAMPLER = (0, 0), (0, 1), (0, 2)
GUARD = b"\xa5" * 256
WGPU = "--dialect=wgpu"
SIDE = 8


def matrix_job(body, numbers, output_count):
    source = f"""
        enable f16, wgpu_cooperative_matrix;
        @group(0) @binding(0) var<storage, read_write> out: array<f16>;
        @group(0) @binding(1) var<storage, read_write> in: array<f16>;
        alias Factor = coop_mat8x8<f16, A>;
        alias Other = coop_mat8x8<f16, B>;
        alias Sum = coop_mat8x8<f16, C>;
        var<workgroup> tile: array<f16, 64>;
        @compute @workgroup_size(8)
        fn main(@builtin(local_invocation_index) lane: u32) {{ {body} }}"""
    output = Buffer(OUTPUT, pack("e", [9] * output_count), after=GUARD)
    return Job([Dispatch(Shader(source))], [output, Buffer(INPUT, pack("e", numbers), after=GUARD)])


def test_a_matrix_product(spirv):
    """The first factor is row-major, and the second is column-major with a wider stride."""
    body = """
        for (var i = lane; i < 64; i += 8) { tile[i] = f16(i); }
        workgroupBarrier();
        let added = coopLoadT<Sum>(&tile[0]);
        let sum = coopMultiplyAdd(coopLoadT<Factor>(&in[0]), coopLoad<Other>(&in[64], 16), added);
        coopStoreT(sum * 2h - added + sum, &out[0]);"""
    numbers = random.Random(3).choices(range(-3, 4), k=64 + 128)

    def expected(row, column):
        product = sum(numbers[row * SIDE + k] * numbers[64 + column * 16 + k] for k in range(SIDE))
        return 3 * product + 2 * (row * SIDE + column)

    result = spirv.run(matrix_job(body, numbers, 64), WGPU)
    cells = [expected(row, column) for row in range(SIDE) for column in range(SIDE)]
    assert unpack("e", result.buffers[OUTPUT]) == cells


def test_a_matrix_outside_its_array_is_zeros_and_is_not_stored(spirv):
    body = """
        coopStore(coopLoad<Sum>(&in[8]), &out[0]);
        coopStore(coopLoad<Sum>(&in[0]), &out[64]);
        coopStore(coopLoad<Sum>(&in[0]), &out[128], 16);"""
    job = matrix_job(body, [1] * 64, 192)
    result = spirv.run(job, WGPU)
    assert unpack("e", result.buffers[OUTPUT]) == [0] * 64 + [1] * 64 + [9] * 64
    assert result.guards_intact
    assert spirv.run(job, WGPU, "--unchecked=buffer-bounds").buffers != result.buffers


@pytest.mark.parametrize("length", [", 4", ""], ids=["sized", "unbounded"])
@pytest.mark.parametrize("route", ["spirv", "read_back"], indirect=True)
def test_each_invocation_picks_its_own_binding(route, length):
    source = f"""
        enable wgpu_binding_array;
        struct Numbers {{ items: array<f32> }}
        @group(0) @binding(0) var<storage, read_write> out: array<vec2f>;
        @group(0) @binding(1) var<storage> lists: binding_array<Numbers{length}>;
        @group(0) @binding(2) var nearest: sampler;
        @group(0) @binding(3) var pictures: binding_array<texture_2d<f32>{length}>;
        fn centre(picture: texture_2d<f32>) -> f32 {{
            return textureSampleLevel(picture, nearest, vec2(0.5), 0).x;
        }}
        @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) lane: u32) {{
            out[lane] = vec2(lists[3 - lane].items[99], centre(pictures[lane]));
        }}"""
    # The lists are equally long, because lavapipe measures only the first lane's.
    lists = [Buffer(INPUT, pack("f", [0, 10 + i]), element=i) for i in range(4)]
    pictures = [Texture((0, 3), "r32float", (1, 1, 1), pack("f", [i]), element=i) for i in range(4)]
    buffers = [Buffer(OUTPUT, bytes(32)), *lists]
    job = Job([Dispatch(Shader(source))], buffers, pictures, [Sampler(SAMPLER)])
    assert unpack("f", route.run(job, WGPU).buffers[OUTPUT]) == [13, 0, 12, 1, 11, 2, 10, 3]


@pytest.mark.parametrize("route", ["spirv", "read_back", "glsl"], indirect=True)
def test_texture_atomics(route):
    source = """
        @group(0) @binding(0) var counts: texture_storage_2d<r32uint, atomic>;
        @compute @workgroup_size(16) fn main(@builtin(local_invocation_index) lane: u32) {
            let same = counts;
            textureAtomicAdd(counts, vec2(0, 0), lane);
            textureAtomicMax(same, vec2(1, 0), lane);
            textureAtomicOr(counts, vec2(99, 0), 1u << lane);
        }"""
    counts = Texture(OUTPUT, "r32uint", (3, 1, 1), bytes(12), "storage")
    result = route.run(Job([Dispatch(Shader(source))], textures=[counts]), WGPU)
    assert unpack("I", result.textures[OUTPUT]) == [120, 15, 0xFFFF]
