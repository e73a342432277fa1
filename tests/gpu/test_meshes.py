"""Task and mesh shaders draw on lavapipe."""

import pytest

from .job import Buffer, Draw, Job, Shader
from .scene import COLOR, PIXELS, SIZE, color_target, picture
from .values import pack, unpack

SETTINGS, LAUNCHED = (0, 0), (0, 1)
BLANK = (0, 0, 0, 0)

# The triangle covers the upper left half of the picture.
SOURCE = """
    enable wgpu_mesh_shader;
    struct Settings { size: vec3u, visible: u32, last_corner: u32, vertex_count: u32 }
    @group(0) @binding(0) var<uniform> settings: Settings;
    @group(0) @binding(1) var<storage, read_write> launched: atomic<u32>;

    struct Payload { tint: vec4f, visible: bool, untouched: f32 }
    var<task_payload> payload: Payload;
    @task @payload(payload) @workgroup_size(2)
    fn task_main(@builtin(local_invocation_index) index: u32) -> @builtin(mesh_task_size) vec3u {
        if index == 1 { return vec3(0); }
        payload.tint = vec4(2, 3, 4, 5);
        payload.visible = settings.visible != 0;
        return settings.size;
    }

    struct Vertex { @builtin(position) at: vec4f, @location(0) color: vec4f }
    struct Primitive {
        @builtin(INDICES) indices: INDEX_TYPE,
        @builtin(cull_primitive) is_culled: bool,
        @per_primitive @location(1) offset: vec4f,
    }
    struct Mesh {
        @builtin(vertices) vertices: array<Vertex, 3>,
        @builtin(primitives) primitives: array<Primitive, 1>,
        @builtin(vertex_count) vertex_count: u32,
        @builtin(primitive_count) primitive_count: u32,
    }
    var<workgroup> mesh: Mesh;
    const corners = array(vec2f(-1, 1), vec2f(-1, -0.9), vec2f(0.9, 1));
    @mesh(mesh) @payload(payload) @workgroup_size(2)
    fn mesh_main(@builtin(local_invocation_id) id: vec3u) {
        if id.x == 0 { return; }
        atomicAdd(&launched, 1);
        mesh.vertex_count = settings.vertex_count;
        mesh.primitive_count = 9;
        for (var i = 0; i < 3; i++) {
            mesh.vertices[i] = Vertex(vec4(corners[i] * SCALE, 0.5, 1), payload.tint);
        }
        let indices = vec3(0, 1, settings.last_corner);
        let offset = vec4(10 + payload.untouched);
        mesh.primitives[0] = Primitive(indices.CHOSEN, !payload.visible, offset);
    }

    @fragment fn fragment_main(vertex: Vertex, @per_primitive @location(1) offset: vec4f)
        -> @location(0) vec4f { return round(vertex.color) + offset; }
"""
SHAPES = {
    "triangle": {
        "INDICES": "triangle_indices",
        "INDEX_TYPE": "vec3u",
        "CHOSEN": "xyz",
        "SCALE": "1",
    },
    "line": {"INDICES": "line_indices", "INDEX_TYPE": "vec2u", "CHOSEN": "xz", "SCALE": "0.875"},
    "point": {"INDICES": "point_index", "INDEX_TYPE": "u32", "CHOSEN": "z", "SCALE": "0.875"},
}
SHADE = (12, 13, 14, 15)
TRIANGLE = {(x, y) for x, y in PIXELS if x + y < SIZE - 1}


def run(spirv, *flags, source=SOURCE, shape="triangle", size=(1, 1, 1), settings=(1, 2, 3)):
    """Returns the pixels that were drawn, and how many mesh workgroups ran."""
    for name, text in SHAPES[shape].items():
        source = source.replace(name, text)
    task, mesh, fragment = (Shader(source, f"{name}_main") for name in ("task", "mesh", "fragment"))
    step = Draw(mesh, fragment, [COLOR], is_mesh=True, task=task)
    given = pack("I", [*size, *settings, 0, 0])
    buffers = [Buffer(SETTINGS, given, "uniform"), Buffer(LAUNCHED, bytes(4))]
    result = spirv.run(Job([step], buffers, [color_target()]), "--dialect=wgpu", *flags)
    pixels = picture(result)
    assert set(pixels.values()) <= {BLANK, SHADE}
    return {at for at in PIXELS if pixels[at] == SHADE}, unpack("I", result.buffers[LAUNCHED])[0]


@pytest.mark.parametrize("version", ["1.4", "1.6"])
def test_a_triangle_takes_its_colours_from_the_payload(spirv, version):
    assert run(spirv, f"--spirv-version={version}") == (TRIANGLE, 1)


def test_a_primitive_can_be_culled(spirv):
    assert run(spirv, settings=(0, 2, 3)) == (set(), 1)


def test_the_stages_survive_a_trip_through_spirv(read_back):
    assert run(read_back) == (TRIANGLE, 1)
    assert run(read_back, settings=(0, 2, 3)) == (set(), 1)


def test_the_stages_draw_through_glsl(glsl):
    """Only the shape: Mesa 26's OpenGL loses a mesh's other outputs, its culling included."""
    source = SOURCE.replace("round(vertex.color) + offset", f"vec4f{SHADE}")
    assert run(glsl, source=source) == (TRIANGLE, 1)
    assert run(glsl, source=source, settings=(1, 2, 0)) == (set(), 1)
    assert run(glsl, source=source, shape="point") == ({(SIZE - 1, 0)}, 1)


def test_lines_and_points(spirv):
    line, _ = run(spirv, shape="line")
    assert {(x, 0) for x in range(1, SIZE - 1)} <= line <= {(x, 0) for x in range(SIZE)}
    assert run(spirv, shape="point") == ({(SIZE - 1, 0)}, 1)


def test_counts_and_indices_are_clamped(spirv):
    assert run(spirv, settings=(1, 2, 100)) == (TRIANGLE, 1)
    assert run(spirv, settings=(1, 3, 3)) == (TRIANGLE, 1)
    assert run(spirv, "--unchecked=mesh-indices", settings=(1, 3, 3))[0] != TRIANGLE
    assert run(spirv, settings=(1, 2, 0)) == (set(), 1)


@pytest.mark.parametrize(
    ("size", "fits"), [((2, 3, 2), True), ((5, 1, 1), False), ((2, 2, 4), False)]
)
def test_a_task_that_asks_for_too_much_launches_nothing(spirv, size, fits):
    asked = size[0] * size[1] * size[2]
    assert run(spirv, "--task-limits=4,12", size=size)[1] == asked * fits
    assert run(spirv, "--task-limits=0,12", size=size)[1] == 0
    assert run(spirv, "--task-limits=4,12", "--unchecked=task-limits", size=size)[1] == asked


def test_a_count_of_workgroups_that_wraps_is_too_much(spirv):
    assert run(spirv, size=(32768, 32768, 4)) == (set(), 0)
