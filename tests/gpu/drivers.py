"""The runners for each driver, set up from the pinned checkers."""

import fcntl
import re
import shutil
import subprocess
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Literal, Self, get_args

from harness import checkers

from .halves import computes_in_halves, run_through_glslang
from .job import Dispatch, Job, Result
from .runner import JobError, Runner

SOURCES = Path(__file__).parent
BUILD = SOURCES.parent.parent / "build-gpu"

# Compiling costs far more than running these small jobs, so LLVM does not optimise and its code is
# kept. With one thread, all workgroups get the same memory, which lets a job dirty it beforehand.
MESA_SETTINGS = {
    "GALLIVM_PERF": "nopt",
    "LP_NUM_THREADS": "1",
    "MESA_SHADER_CACHE_DIR": str(checkers.ROOT / "shader-cache"),
}

OpenGLApi = Literal["es", "gl"]
OpenGLDriver = Literal["llvmpipe", "zink"]


class Vulkan(Runner):
    """Runs SPIR-V on lavapipe, with its robust buffer and image access off."""

    def __init__(self, **settings: str) -> None:
        super().__init__([_program("run-vulkan")], lavapipe() | settings)


class Dawn(Runner):
    """Runs WGSL through Chromium's WebGPU implementation, on the same lavapipe."""

    def __init__(self, **settings: str) -> None:
        package = checkers.require(checkers.ROOT / "node_modules/webgpu/index.js")
        node = shutil.which("node")
        if not node:
            raise checkers.Unavailable("node is not installed")
        super().__init__([node, SOURCES / "dawn/main.mjs", package], lavapipe() | settings)

    def check(self, modules: Sequence[str]) -> list[str]:
        """Dawn's errors for each WGSL module, or "" where it accepts the module."""
        return self._check([module.encode() for module in modules])


class OpenGL(Runner):
    """Runs GLSL on Mesa's llvmpipe or on Zink over lavapipe, as ES 3.2 or as 4.6 core."""

    def __init__(self, api: OpenGLApi, driver: OpenGLDriver) -> None:
        dirtying_shader = (SOURCES / "common/dirty_workgroup.comp").read_text()
        vendor = checkers.require(checkers.ROOT / "conda/share/glvnd/egl_vendor.d/50_mesa.json")
        settings = lavapipe() | {
            "__EGL_VENDOR_LIBRARY_FILENAMES": str(vendor),
            "GALLIUM_DRIVER": driver,
            "LD_LIBRARY_PATH": str(checkers.ROOT / "conda/lib"),
            "LIBGL_ALWAYS_SOFTWARE": "true",
            # Both drivers compile f16, though neither offers it.
            "MESA_EXTENSION_OVERRIDE": "+GL_AMD_gpu_shader_half_float",
            "MESA_GL_VERSION_OVERRIDE": "4.6",
            "MESA_GLSL_VERSION_OVERRIDE": "460",
        }
        super().__init__([_program("run-opengl"), api, dirtying_shader], settings)

    def check(self, shaders: Sequence[tuple[str, str]]) -> list[str]:
        """Compiles and links each (stage, text) alone, and returns Mesa's errors or "".

        A stage is "vert", "frag" or "comp".
        """
        return self._check([{"stage": stage, "code": text.encode()} for stage, text in shaders])


class OpenGLs:
    """Gives each shader to the API that its #version is for, and a driver with its extensions."""

    def __init__(self) -> None:
        self._vulkan = Vulkan()
        self._runners = {
            (api, driver): OpenGL(api, driver)
            for api in get_args(OpenGLApi)
            for driver in get_args(OpenGLDriver)
        }

    def run(self, job: Job) -> Result:
        [result] = self.run_all([job])
        if isinstance(result, JobError):
            raise result
        return result

    def run_all(self, jobs: Sequence[Job]) -> list[Result | JobError]:
        halves = [job for job in jobs if computes_in_halves(job)]
        results = run_through_glslang(self._vulkan, halves)
        return [next(results) if computes_in_halves(job) else self._try(job) for job in jobs]

    def check(self, shaders: Sequence[tuple[str, str]]) -> list[str]:
        runners = [self._runner_for(text) for _, text in shaders]
        logs = {
            runner: iter(
                runner.check([s for s, r in zip(shaders, runners, strict=True) if r is runner])
            )
            for runner in set(runners)
        }
        return [next(logs[runner]) for runner in runners]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for runner in (self._vulkan, *self._runners.values()):
            runner.close()

    def _try(self, job: Job) -> Result | JobError:
        step = job.steps[-1]
        shader = step.shader if isinstance(step, Dispatch) else step.fragment
        try:
            return self._runner_for(str(shader.code)).run(job)
        except JobError as error:
            return error

    def _runner_for(self, glsl: str) -> OpenGL:
        is_for_es = glsl.partition("\n")[0].endswith(" es")
        # Only Zink has subgroups and wide points, and only llvmpipe has mesh shading.
        needs_zink = (
            re.search("KHR_shader_subgroup|gl_PointCoord", glsl) and "_mesh_shader" not in glsl
        )
        return self._runners["es" if is_for_es else "gl", "zink" if needs_zink else "llvmpipe"]


def lavapipe() -> dict[str, str]:
    driver = checkers.require(checkers.ROOT / "conda/share/vulkan/icd.d/lvp_icd.x86_64.json")
    return MESA_SETTINGS | {"VK_ICD_FILENAMES": str(driver)}


@cache
def _program(name: str) -> Path:
    glslang = checkers.require(checkers.ROOT / "conda/bin/glslang")
    BUILD.mkdir(exist_ok=True)
    with (BUILD / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        configure = ["cmake", "-S", str(SOURCES), "-B", str(BUILD), f"-DGLSLANG={glslang}"]
        configured = subprocess.run(configure, capture_output=True, text=True, check=False)
        if configured.returncode:
            raise checkers.Unavailable(configured.stderr)
        build = ["cmake", "--build", str(BUILD), "--target", name]
        subprocess.run(build, stdout=subprocess.DEVNULL, check=True)
    return BUILD / name
