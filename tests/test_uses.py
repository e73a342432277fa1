"""Enough entry points over one chain of calls that the search for their uses takes shortcuts."""

import pytest

from harness import driver
from harness.model import Shader

LINKS = 400
SPACING = 50  # Of the links that use a buffer of their own.


def chain(bottom=""):
    lines = [f"fn link0() {{ {bottom} }}"]
    for link in range(1, LINKS):
        use = ""
        if link % SPACING == 0:
            place = f"@group(0) @binding({link // SPACING})"
            lines.append(f"{place} var<storage, read_write> buffer{link}: u32;")
            use = f"buffer{link} = 1;"
        lines.append(f"fn link{link}() {{ link{link - 1}(); {use} }}")
    return "\n".join(lines)


def entry_points(links, stage="@compute @workgroup_size(1)"):
    return "".join(f"{stage} fn from{link}() {{ link{link}(); }}\n" for link in links)


@pytest.mark.parametrize("target", ["spv", "wgsl", "hlsl", "metal"])
@pytest.mark.parametrize("step", [1, -1])
def test_each_entry_point_has_just_its_own_resources(target, step):
    source = chain() + entry_points(range(LINKS)[::step])
    [written] = driver.translate([Shader(source.encode(), flags=(f"--output-kind={target}",))])
    assert written.ok, written.message
    found = {
        entry.source_name: sorted(resource.source[1] for resource in entry.resources)
        for entry in written.entry_points
    }
    assert found == {f"from{link}": [*range(1, link // SPACING + 1)] for link in range(LINKS)}


@pytest.mark.parametrize(
    ("bottom", "error"),
    [("discard;", "cannot be used in a vertex shader"), ("", "cannot use 'buffer50'")],
)
def test_the_last_entry_point_is_checked_against_the_whole_chain(bottom, error):
    source = chain(bottom) + entry_points(range(LINKS), "@fragment")
    source += "@vertex fn last() -> @builtin(position) vec4f { link60(); return vec4f(); }"
    [read] = driver.translate([Shader(source.encode())])
    assert not read.ok
    assert error in read.message
