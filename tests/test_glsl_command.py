"""GLSL input through the command: includes, depfiles, stages and linked programs."""

import json
from pathlib import Path

import pytest

from test_command import fail, folder, succeed  # noqa: F401

MAIN = "#version 450\n{}\nvoid main() {{}}\n"

VERTEX = """
attribute vec3 position;
attribute mat2 turn;
attribute vec2 corner;
uniform mat4 transform;
uniform float shared_gain;
uniform sampler2D heights;
varying vec2 uv;
varying float only_written;
varying vec3 normal;
void main() {
    uv = turn * corner;
    normal = texture2D(heights, uv).xyz;
    only_written = shared_gain;
    gl_Position = transform * vec4(position, 1.0);
}
"""
FRAGMENT = """
precision mediump float;
uniform sampler2D image, heights;
uniform vec3 tint;
uniform float shared_gain;
varying vec2 uv;
varying vec3 normal;
varying float never_read;
void main() {
    gl_FragColor = texture2D(image, uv) + texture2D(heights, normal.xy) * tint.x * shared_gain;
}
"""


def save(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def workgroup_width(*arguments):
    reflection = json.loads(succeed(*arguments, "-", "--output-kind=json"))
    return reflection["entry_points"][0]["workgroup_size"][0]


def test_quoted_includes_are_found_beside_their_file_first():
    save(
        {
            "src/a.comp": MAIN.format('#include "sub/b.h"\nlayout(local_size_x = B + FAR) in;'),
            "src/sub/b.h": '#include "c.h"\n#include <far.h>\n#define B C',
            "src/sub/c.h": "#define C 4",
            "src/sub/far.h": "#error angle brackets do not look here",
            "library/c.h": "#error this one is further away",
            "library/far.h": "#define FAR 30",
        }
    )
    assert workgroup_width("src/a.comp", "-I", "nowhere", "-Ilibrary") == 34


def test_pragma_once_knows_a_file_by_any_path():
    save(
        {
            "a.comp": MAIN.format('#include "sub/b.h"\n#include "sub/../sub/b.h"'),
            "sub/b.h": "#pragma once\nint declared_once;\n",
        }
    )
    succeed("a.comp")


@pytest.mark.parametrize(
    ("header", "message"),
    [
        ("\nint a = missing;", "b.h:2:9: error: 'missing' is not declared"),
        ('#line 7 "made.h"\nint a = missing;', "made.h:7:9: error: 'missing' is not declared"),
        ("#if 1", "b.h:1:1: error: this #if has no #endif"),
        ('#include "c.h"', "b.h:1:1: error: cannot include 'c.h'"),
        ('#include "b.h"', "b.h:1:1: error: #include goes past the limit"),
    ],
)
def test_an_error_names_the_included_file(header, message):
    save({"a.comp": MAIN.format('#include "b.h"'), "b.h": header})
    assert message in fail("a.comp", "a.spv", "--depfile=a.d")


def test_lines_go_on_after_an_include():
    save({"a.comp": MAIN.format('#include "b.h"\nint a = missing;'), "b.h": "#line 50\n\n\n"})
    assert "a.comp:3:9: error" in fail("a.comp")


def test_the_depfile_lists_each_file_once():
    source = MAIN.format('#include "my $1.h"\n#include "b.h"')
    save({"a.comp": source, "my $1.h": '#include "b.h"', "b.h": ""})
    succeed("a.comp", "a.spv", "a.wgsl", "--depfile", "a.d")
    assert Path("a.d").read_text() == "a.spv a.wgsl: a.comp my\\ $$1.h b.h\n"


def test_macros_from_the_command():
    save({"a.comp": MAIN.format("layout(local_size_x = SUM(A, B)) in;")})
    assert workgroup_width("a.comp", "-DA=1,B=6", "--defines", "SUM(x, y)=max(x + y, 0)") == 7
    message = fail("a.comp", "-D3=4", "--dialect=webgpu")
    assert "<defines>:1:1: error: expected the name of a macro" in message


def test_where_the_stage_comes_from():
    source = "#version 450\n{}\nvoid main() {{ discard; }}"
    pragma = source.format("#pragma shader_stage(fragment)")
    save({"a.frag.glsl": source.format(""), "a.glsl": source.format(""), "b.glsl": pragma})
    succeed("a.frag.glsl")
    succeed("b.glsl")
    succeed("a.glsl", "--shader-stage=frag")
    assert "stage is not known" in fail("a.glsl")
    assert "must be in a fragment shader" in fail("a.frag.glsl", "--shader-stage=vertex")


def test_a_program_agrees_on_every_choice():
    save({"a.vert": VERTEX, "a.frag": FRAGMENT})
    reflection = json.loads(succeed("a.vert", "--link=a.frag", "-", "--output-kind=json"))
    vertex, fragment = reflection["entry_points"]

    def locations(items):
        return {item["name"]: item["location"] for item in items if not item.get("builtin")}

    def bindings(entry):
        return {item["name"]: item["binding"] for item in entry["resources"]}

    assert (vertex["name"], fragment["name"]) == ("vertex_main", "fragment_main")
    assert locations(vertex["inputs"]) == {"position": 0, "turn[0]": 1, "turn[1]": 2, "corner": 3}
    assert locations(vertex["outputs"]) == {"normal": 0, "only_written": 1, "uv": 2}
    assert locations(fragment["inputs"]) == {"normal": 0, "uv": 2}
    assert bindings(vertex) == {"uniforms": 0, "heights": 1}
    assert bindings(fragment) == {"uniforms": 0, "heights": 1, "image": 2}
    [block] = [item for item in reflection["types"] if item.get("name") == "Uniforms"]
    offsets = {member["name"]: member["offset"] for member in block["members"]}
    assert offsets == {"transform": 0, "shared_gain": 64, "tint": 80}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("varying vec2 uv", "varying vec2 st;\n#define uv st\n", "has no output 'st'"),
        ("varying vec3 normal", "varying vec4 normal", "declares 'normal' differently"),
        ("uniform float shared_gain", "uniform vec4 shared_gain", "already declared as float"),
        ("uniform vec3 tint", "uniform vec3 tint; uniform int transform", "declared as mat4"),
    ],
)
def test_stages_that_disagree(old, new, message):
    save({"a.vert": VERTEX, "a.frag": FRAGMENT.replace(old, new)})
    errors = fail("a.vert", "--link=a.frag", "a.wgsl")
    assert errors.startswith("a.frag:")
    assert message in errors


def test_a_program_has_two_kinds_of_stage():
    save({"a.vert": VERTEX})
    assert "one vertex shader and one fragment shader" in fail("a.vert", "--link=a.vert")
    assert "only for GLSL" in fail("good.wgsl", "--link=a.vert")
    assert "cannot read 'b.frag'" in fail("a.vert", "--link=b.frag")
