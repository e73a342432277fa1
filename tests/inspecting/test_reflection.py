"""What the JSON says. tests/cases/views has Dawn make pipelines from it."""

import json
import re
import subprocess

import pytest

from harness import checkers, driver
from harness.model import Failure, Shader
from harness.targets import Output
from harness.views import reflection

RESOURCES = """
@group(0) @binding(0) var<storage, read_write> written: array<u32>;
@group(0) @binding(1) var<storage, read_write> counted: atomic<u32>;
@group(0) @binding(2) var<storage, read_write> measured: array<vec3f>;
@group(0) @binding(3) var<uniform> idle: f32;
@group(1) @binding(0) var color: texture_2d<f32>;
@group(1) @binding(1) var depths: texture_depth_2d;
@group(1) @binding(2) var linear: sampler;
@group(1) @binding(3) var nearest: sampler;
fn store(place: ptr<storage, u32, read_write>, value: u32) { *place = value; }
fn tap(image: texture_2d<f32>, by: sampler) -> f32 { return textureSample(image, by, vec2f()).x; }
fn tap_color(by: sampler) -> f32 { return tap(color, by) + tap(color, by); }
@fragment fn shade() -> @location(0) f32 {
    store(&written[0], atomicAdd(&counted, arrayLength(&measured)));
    return tap_color(linear) + textureSample(depths, nearest, vec2f());
}
@compute @workgroup_size(1) fn main() {
    written[0] = written[1] + u32(textureLoad(color, vec2u(), 0).x);
}
"""


@pytest.fixture
def reflect(krait):
    return lambda source, *flags, **name: json.loads(krait(source, "out.json", *flags, **name))


def fields(items, field, key="name"):
    return {item[key]: item.get(field) for item in items}


def test_c_structures():
    done = subprocess.run([checkers.built("krait-reflection")], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_use_is_followed_through_calls(reflect):
    document = reflect(RESOURCES)
    shade, main = document["entry_points"]
    assert document["version"] == 1
    assert fields(shade["resources"], "used_access") == {
        "written": "write-only",
        "counted": "read-write",
        "measured": "none",
        **dict.fromkeys(["color", "depths", "linear", "nearest"], "read-only"),
    }
    pairs = sorted(
        (pair["texture"]["binding"], pair["sampler"]["binding"]) for pair in shade["pairs"]
    )
    assert pairs == [(0, 2), (1, 3)]
    filters = fields(shade["resources"], "may_filter")
    assert (filters["linear"], filters["nearest"]) == (True, False)
    assert fields(main["resources"], "used_access") == {
        "written": "read-write",
        "color": "read-only",
    }
    assert fields(main["resources"], "sample_type")["color"] == "unfilterable-float"
    assert shade["features"] == ["unrestricted_pointer_parameters"]
    assert main["features"] == main["pairs"] == []
    assert "idle" in fields(document["resources"], "kind")


@pytest.mark.parametrize("kind", ["metal", "hlsl", "frag", "spv", "wgsl"])
def test_slots_are_those_of_the_output_beside_it(reflect, kind):
    flags = ("--entry-point=shade", "--binding-map=1:0=1:7", "--minify")
    [entry] = reflect(RESOURCES, f"out.{kind}", *flags)["entry_points"]
    shader = Shader(RESOURCES.encode(), flags=(*flags, f"--output-kind={kind}"))
    [written] = driver.translate([shader])[0].entry_points
    places = [(r["name"], (r["target_group"], r["target_binding"])) for r in entry["resources"]]
    assert places == [(resource.name, resource.target) for resource in written.resources]
    described = {item.get("source_name"): item for item in entry["resources"]}
    assert described["color"]["target_binding"] == 7
    assert described["color"]["dimension"] == "2d"
    assert described["measured"]["minimum_size"] == 16


def test_each_json_describes_the_translation_before_it(krait, tmp_path):
    krait(RESOURCES, "a.json", "a.metal", "b.hlsl", "b.json")
    targets = [json.loads((tmp_path / name).read_text())["target"] for name in ("a.json", "b.json")]
    assert targets == ["msl", "hlsl"]


@pytest.mark.parametrize("target", ["spv", "wgsl", "metal", "hlsl", "glsl"])
def test_an_entry_point_with_no_resources(krait, target):
    report = krait("@compute @workgroup_size(1) fn main() {}", "out.json", f"out.{target}")
    [entry] = json.loads(report)["entry_points"]
    assert entry["resources"] == []


def test_minified_names_are_reported(krait):
    text = krait(RESOURCES, "out.wgsl", "out.json", "--minify").decode()
    [shade, _] = json.loads(krait(RESOURCES, "out.json", "out.wgsl", "--minify"))["entry_points"]
    name = fields(shade["resources"], "name", "source_name")["linear"]
    assert f"@group(1)@binding(2)var {name}:" in text


def test_every_part_has_a_word():
    header = (checkers.PROJECT / "include/krait.h").read_text()
    enumeration = (
        re.sub(r"(?s)/\*.*?\*/", "", header).split("enum krait_part ")[1].partition("}")[0]
    )
    words = (checkers.PROJECT / "src/inspect/json.c").read_text()
    assert all(f"[{part}]" in words for part in re.findall(r"KRAIT_\w+", enumeration)[1:])


OVERRIDES = """
@id(2) override width: u32;
override depth = 4u;
override area = width * depth;
override broken = 1 / (depth - 4);
override apart = true;
var<workgroup> tile: array<vec3f, area>;
var<workgroup> flag: bool;
@compute @workgroup_size(width, depth + 1) fn main() { flag = tile[0].x > 0; }
"""


def test_overrides_are_evaluated_as_far_as_they_can_be(reflect):
    document = reflect(OVERRIDES)
    [entry] = document["entry_points"]
    values = {"2": None, "depth": 4, "area": None, "broken": None, "apart": True}
    assert fields(document["overrides"], "value", "key") == values
    assert entry["overrides"] == ["2", "depth", "area"]
    assert entry["workgroup_size"] == [0, 5, 1]
    assert entry["workgroup_size_keys"] == ["2", "", None]

    [entry] = reflect(OVERRIDES, "--override=2=3")["entry_points"]
    assert entry["workgroup_size"] == [3, 5, 1]
    assert entry["workgroup_bytes"] == 12 * 16 + 16


def test_constants(reflect):
    source = """
        struct Pair { flag: bool, turn: mat2x2f }
        const third = 1.0 / 3;
        const single: f32 = 0.1;
        const long = -9007199254740993;
        const pair = Pair(true, mat2x2(1, 2, 3, 4));
        const zeros = array<vec2u, 2>();
        const huge = array<array<vec4u, 1000>, 30>();
    """
    assert fields(reflect(source)["constants"], "value") == {
        "third": 1 / 3,
        "single": 0.1,
        "long": "-9007199254740993",
        "pair": [True, [[1, 2], [3, 4]]],
        "zeros": [[0, 0], [0, 0]],
        "huge": None,
    }


DOCUMENTED = """//! The whole.
//! In "two" lines.
//////// A rule.
/// A light.
struct Light {
    /// Its power.
    @align(16) /* aside */ power: f32,
    // Not documentation.
    plain: f32,
}
struct Bare { /** First. */ first: f32 }
/**
 * All of them,
 *   é indented.
 */
@group(0) @binding(0)
var<storage, read> lights: array<Light>;
/**/ const plain = 1;
/// Shades.
@fragment fn main(/** Where. */ @location(0) at: f32, @location(1) other: f32) { _ = &lights; }
"""


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_doc_comments(reflect, ending):
    document = reflect(DOCUMENTED.replace("\n", ending))
    types = {item["name"]: item for item in document["types"]}
    [entry] = document["entry_points"]
    assert document["documentation"] == 'The whole.\nIn "two" lines.'
    assert types["Light"]["documentation"] == "A light."
    assert fields(types["Light"]["members"], "documentation") == {
        "power": "Its power.",
        "plain": None,
    }
    assert "documentation" not in types["Bare"]
    assert types["Bare"]["members"][0]["documentation"] == "First."
    assert entry["resources"][0]["documentation"] == "All of them,\n  é indented."
    assert fields(document["constants"], "documentation") == {"plain": None}
    assert entry["documentation"] == "Shades."
    assert fields(entry["inputs"], "documentation") == {"at": "Where.", "other": None}


GLSL = """#version 450
layout(std140, binding = 1) uniform Scene {
    /// Turns.
    layout(row_major) mat2x3 turn;
    float weights[2];
} scene;
layout(binding = 2) uniform sampler2DShadow shadow;
/// A frame.
layout(location = 1) in mat2 frame;
layout(location = 0) flat out int index;
void main() {
    gl_Position = vec4(scene.turn * frame[0], textureLod(shadow, vec3(0), 0.0));
    index = int(scene.weights[1]);
}
"""


@pytest.mark.parametrize("through_spirv", [False, True])
def test_other_inputs_keep_their_own_layouts(krait, reflect, through_spirv):
    if through_spirv:
        document = reflect(krait(GLSL, "out.spv", "-g", name="a.vert"), name="b.spv")
    else:
        document = reflect(GLSL, name="a.vert")
    types = document["types"]
    [entry] = document["entry_points"]
    scene, shadow = sorted(entry["resources"], key=lambda resource: resource["binding"])
    turn, weights = types[scene["type"]]["members"]
    matrix = types[turn["type"]]
    assert (matrix["row_major"], matrix["count"], matrix["stride"]) == (True, 3, 16)
    assert (weights["offset"], types[weights["type"]]["stride"]) == (48, 16)
    assert (shadow["kind"], shadow["sample_type"]) == ("combined-sampler", "depth")
    assert fields(entry["inputs"], "location") == {"frame[0]": 1, "frame[1]": 2}
    assert fields(entry["outputs"], "interpolation")["index"] == "flat"
    assert turn.get("documentation") == (None if through_spirv else "Turns.")
    assert entry["inputs"][0].get("documentation") == (None if through_spirv else "A frame.")


def test_needs_are_each_entry_point_s_own(reflect):
    source = """
        enable f16, subgroups;
        @group(0) @binding(0) var<uniform> tight: array<f32, 4>;
        @group(0) @binding(1) var<storage, read_write> out: f16;
        @compute @workgroup_size(1) fn halves() { out = 1; }
        @compute @workgroup_size(1) fn sums() { _ = subgroupAdd(tight[0]); }
    """
    entries = reflect(source)["entry_points"]
    assert fields(entries, "features") == {
        "halves": ["f16"],
        "sums": ["subgroups", "uniform_buffer_standard_layout"],
    }
    assert fields(entries, "capabilities") == {"halves": ["SHADER_FLOAT16"], "sums": ["SUBGROUP"]}


@pytest.mark.parametrize(
    ("check", "right", "wrong"),
    [
        (reflection.create_pipelines, b'"minimum_size": 16', b'"minimum_size": 12'),
        (reflection.create_pipelines, b'"minimum_size": 16', b'"minimum_size": 32'),
        (reflection.create_pipelines, b'"may_filter": false', b'"may_filter": true'),
        (reflection.compare_layouts, b'"stride": 16', b'"stride": 12'),
    ],
)
def test_the_consumers_notice_a_wrong_field(check, right, wrong):
    shader = Shader(RESOURCES.encode())
    [data] = driver.write([shader], "json")
    good, bad = check([Output(text, shader, None) for text in (data, data.replace(right, wrong))])
    assert good is None
    assert isinstance(bad, Failure)


def test_a_cooperative_matrix_in_a_structure_is_bytes(krait):
    source = """#version 460
        #extension GL_KHR_cooperative_matrix : require
        #extension GL_KHR_memory_scope_semantics : require
        struct Held { coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseA> factor; };
        void main() { Held held; }"""
    types = json.loads(krait(source, "out.json", name="shader.comp"))["types"]
    assert [(t["kind"], t["size"]) for t in types if "coop" in t["name"]] == [("bytes", 256)]
