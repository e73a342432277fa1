"""A test that takes `route` runs once for each way from WGSL to a driver."""

import re

import pytest

from harness import checkers
from harness.suites import corpus

from .direct3d_host import Direct3D
from .drivers import Dawn, OpenGLs, Vulkan
from .routes import Glsl, GlslFromSpirv, Hlsl, ReadBack, Spirv

ROUTES = ["spirv", "read_back", "glsl", "glsl_core", "glsl_from_spirv", "hlsl"]

# What a route's own tools cannot do, by a pattern for the test's name.
GAPS = {
    r"test_f16_inputs_and_outputs\[hlsl": "FXC has no f16",
    r"test_interpolation\[hlsl-(centroid|sample)-linear": "vkd3d 1.6 lacks these two modes",
    r"\[hlsl-textureSampleGrad-texture_cube": "vkd3d 1.6 crashes on a cube's gradients",
}


def pytest_ignore_collect(collection_path):
    """The project's own tests do not need the corpora."""
    try:
        if collection_path.name == "test_mesh_seed.py":
            corpus("seeds")
    except checkers.Unavailable:
        return True
    return None


@pytest.fixture(autouse=True)
def expect_gaps(request):
    for pattern, reason in GAPS.items():
        if re.search(pattern, request.node.name):
            request.applymarker(pytest.mark.xfail(reason=reason, strict=True))


@pytest.fixture(scope="session")
def dawn():
    with Dawn() as runner:
        yield runner


@pytest.fixture(scope="session")
def spirv():
    with Vulkan() as runner:
        yield Spirv(runner)


@pytest.fixture(scope="session")
def read_back(spirv):
    return ReadBack(spirv.runner)


@pytest.fixture(scope="session")
def opengl():
    with OpenGLs() as runner:
        yield runner


@pytest.fixture(scope="session")
def glsl(opengl):
    return Glsl(opengl)


@pytest.fixture(scope="session")
def glsl_core(opengl):
    return Glsl(opengl, "--profile=core460")


@pytest.fixture(scope="session")
def glsl_from_spirv(opengl):
    return GlslFromSpirv(opengl)


@pytest.fixture(scope="session")
def hlsl():
    with Direct3D() as runner:
        yield Hlsl(runner)


@pytest.fixture(params=ROUTES)
def route(request):
    return request.getfixturevalue(request.param)
