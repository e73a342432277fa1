"""The corpora's reference mesh shader on lavapipe. The suite `seeds` has its other targets."""

import pytest

from harness.suites import corpus

from .job import Draw, Job, Shader
from .scene import COLOR, PIXELS, SIZE, color_target, picture

BLANK = (0, 0, 0, 0)
VISIBLE = "taskPayload.visible = true"
TASK_MASK = "taskPayload.colorMask = vec4(1.0, 1.0, 0.0, 1.0)"


@pytest.fixture(params=["spirv", "read_back"])
def draw(request):
    route = request.getfixturevalue(request.param)

    def drawn(old="", new=""):
        source = corpus("seeds/mesh-shader.wgsl").read_text()
        assert old in source
        task, mesh, fragment = (Shader(source.replace(old, new), f"{name}s_main") for name in "tmf")
        step = Draw(mesh, fragment, [COLOR], is_mesh=True, task=task)
        return picture(route.run(Job([step], textures=[color_target()]), "--dialect=wgpu"))

    return drawn


def expected_picture(task_mask):
    """A green top, a blue left and a red right corner. The primitive's own mask takes out green."""

    def color(column, row):
        x, y = (2 * column + 1) / SIZE - 1, 1 - (2 * row + 1) / SIZE
        top = (y + 1) / 2
        right = (1 - top + x) / 2
        left = 1 - top - right
        if min(left, right) < 0:
            return BLANK
        return pytest.approx((right * task_mask[0], 0, left * task_mask[2], task_mask[3]), abs=1e-5)

    return {at: color(*at) for at in PIXELS}


def test_the_triangle_has_the_colours_of_its_payload(draw):
    assert draw() == expected_picture((1, 1, 0, 1))
    changed = draw(TASK_MASK, "taskPayload.colorMask = vec4(2.0, 3.0, 4.0, 5.0)")
    assert changed == expected_picture((2, 3, 4, 5))


def test_a_changed_visible_culls_it(draw):
    assert set(draw(VISIBLE, "taskPayload.visible = false").values()) == {BLANK}
