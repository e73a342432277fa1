"""What `mediump` relaxes, beside glslang: krait may relax less, but never more."""

import re

import pytest

from harness import driver, glslang, spirv_tools
from harness.model import Shader

HEADER = """#version 310 es
precision mediump float;
layout(location = 0) in vec4 low;
layout(location = 1) in highp vec4 high;
layout(location = 0) out vec4 colour;
"""

# The source, and the functions that are relaxed. Each function is called once in a source.
SOURCES = {
    "operands decide": (
        "void main() { colour = sin(low * 2.0) + cos(high) + tan(low + high); }",
        {"Sin"},
    ),
    "variables decide": (
        """vec4 shared_value;
        void main() {
            highp vec4 wide = low;
            lowp vec4 narrow[2];
            narrow[1] = shared_value = high;
            colour = sin(wide) + cos(narrow[1].xxyy) + tan(shared_value);
        }""",
        {"Cos", "Tan"},
    ),
    "a highp constant": (
        "const highp float K = 1e5; void main() { colour = sin(low * K) + cos(low); }",
        {"Cos"},
    ),
    "a mediump constant": ("const float K = 3.0; void main() { colour = sin(low * K); }", {"Sin"}),
    "a default that is raised": (
        "void main() { precision highp float; vec4 wide = low; colour = sin(wide) + cos(low); }",
        {"Cos"},
    ),
    "a default that is lowered for a block": (
        """precision highp float;
        void main() { { precision mediump float; } vec4 wide = low; colour = sin(wide); }""",
        set(),
    ),
    "parameters and results": (
        """highp vec4 widen(highp vec4 value) { return sin(value); }
        void main() { colour = cos(widen(low)); }""",
        set(),
    ),
    "ldexp is always highp": ("void main() { colour = sin(ldexp(low, ivec4(20))); }", set()),
}


def shader(name):
    return Shader((HEADER + SOURCES[name][0]).encode(), "frag")


def relaxed_functions(module):
    text = spirv_tools.disassemble([module])[0].decode()
    relaxed = set(re.findall(r"OpDecorate (%\w+) RelaxedPrecision", text))
    calls = re.findall(r"(%\w+) = OpExtInst %\w+ %\w+ (Sin|Cos|Tan)\b", text)
    return {function for result, function in calls if result in relaxed}


@pytest.mark.parametrize("name", SOURCES)
def test_what_is_relaxed(name):
    [ours] = driver.write([shader(name)], "spv")
    [theirs] = glslang.compile_all([shader(name)])
    assert spirv_tools.validate([(ours, False)]) == [None]
    assert relaxed_functions(ours) == SOURCES[name][1]
    assert relaxed_functions(ours) <= relaxed_functions(theirs)


@pytest.mark.parametrize(("qualifier", "is_relaxed"), [("mediump", True), ("highp", False)])
def test_glsl_output_does_not_lower_an_operation(qualifier, is_relaxed):
    body = f"const {qualifier} float K = 1e3; void main() {{ vec4 near = low; colour = near * K; }}"
    source = Shader((HEADER + body).encode(), "frag")
    [module] = glslang.compile_all([source])
    for text in driver.write([source, Shader(module, "spv")], "glsl"):
        assert (b"mediump vec4" in text) == is_relaxed
