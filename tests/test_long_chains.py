"""A long `else if` chain is split for every target, and still takes the right branch."""

import pytest

from harness import driver, glslang
from harness.model import Case, Shader
from harness.words import run_for_words

LINKS = 130
PROBES = (0, 39, 40, 41, 80, 119, 120, 129, 130)

WGSL = """
@group(0) @binding(0) var<storage, read_write> o: array<u32>;
fn pick(x: u32) -> u32 { CHAIN else { return 7; } }
@compute @workgroup_size(1) fn main() {
    for (var i = 0u; i < 9; i++) { o[i] = pick(array(PROBES)[i]); }
}
"""
GLSL = """#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer B { uint o[]; };
uint pick(uint x) { CHAIN else { return 7u; } }
void main() { for (uint i = 0u; i < 9u; i++) o[i] = pick(uint[](PROBES)[i]); }
"""


def chain_shader(kind):
    if kind == "spv":
        return Shader(*glslang.compile_all([chain_shader("comp")]), kind)
    # A later condition is true as well, so only the order decides.
    links = (f"if (x <= {link}u) {{ return {1000 + link}u; }}" for link in range(LINKS))
    text = (GLSL if kind == "comp" else WGSL).replace("CHAIN", " else ".join(links))
    return Shader(text.replace("PROBES", ", ".join(f"{x}u" for x in PROBES)).encode(), kind)


@pytest.mark.parametrize("kind", ["wgsl", "comp", "spv"])
def test_each_link_is_reached(kind, run_on_every_route):
    words = [str(1000 + probe if probe < LINKS else 7) for probe in PROBES]
    shader = chain_shader(kind)
    run_on_every_route([Case(kind, shader, run=run_for_words(words))])
    assert b"pending" in driver.write([shader], "wgsl")[0]


@pytest.mark.parametrize("sign", ["-", "&&", "||"])
def test_an_override_keeps_its_chain_of_operators(sign):
    type = "i32" if sign == "-" else "bool"
    terms = [f"(a {sign} b)" if index % 7 == 6 else "ab"[index % 2] for index in range(300)]
    declaration = f"override c: {type} = {f' {sign} '.join(terms)};"
    source = f"override a: {type}; override b: {type}; {declaration}"
    [written] = driver.write([Shader(source.encode())], "wgsl")
    assert declaration in written.decode()
