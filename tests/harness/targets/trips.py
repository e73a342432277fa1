"""Trips through the SPIR-V reader, which show that it keeps a shader's meaning.

`trip-optimised` runs a case's compute shader after WGSL, SPIR-V, spirv-opt -O, WGSL and SPIR-V.
`trip-direct` and `trip-wgsl` compare a SPIR-V source, or what glslang makes of a GLSL one, with
krait's SPIR-V for it: written directly, or by way of WGSL.
"""

import re
import struct
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from gpu.drivers import Vulkan
from gpu.job import Buffer, Job, Result, Sampler, Texture

from .. import driver, glslang, spirv_tools
from ..comparison import compare
from ..driver import Resource
from ..model import Failure, Problem, Run, Shader, Unsupported
from . import Output, Target
from .spirv import run_on_lavapipe, validate

Bound = TypeVar("Bound", Buffer, Texture, Sampler)

# A load outside an image is undefined in the source. lavapipe gives zeros, where we would clamp.
AS_THE_SOURCE = ("--unchecked=texture-bounds", "--draws-start-at-zero")
HALF_LITERAL = re.compile(rb"(?<![\w.])((?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)hf\b", re.IGNORECASE)


def _then(
    results: Sequence[bytes | Failure], step: Callable[[list[bytes]], Sequence[bytes | Failure]]
) -> list[bytes | Failure]:
    """Takes those that have not failed through one more step."""
    answers = iter(step([result for result in results if isinstance(result, bytes)]))
    return [next(answers) if isinstance(result, bytes) else result for result in results]


def _translator(source: str, target: str) -> Callable[[list[bytes]], Sequence[bytes | Failure]]:
    flags = ("--dialect=wgpu",)  # SPIR-V has WGSL's atomic<vec2u> as a 64-bit integer.
    return lambda codes: driver.write([Shader(code, source, flags) for code in codes], target)


def write_optimised(shaders: Sequence[Shader], kind: str) -> list[bytes | Failure]:
    optimised = _then(driver.write(shaders, "spv"), spirv_tools.optimise)
    return _then(_then(optimised, _translator("spv", "wgsl")), _translator("wgsl", kind))


def run_optimised(runs: Sequence[tuple[Output, Run]]) -> Iterator[Result | Problem]:
    """A fault is spirv-opt's if the module is right as it goes in, and wrong as it comes out."""
    for (output, run), result in zip(runs, list(run_on_lavapipe(runs)), strict=True):
        if isinstance(run.problem_with(result), Failure):
            written = driver.write([output.shader], "spv")
            codes = [*written, *_then(written, spirv_tools.optimise)]
            pair = [(output._replace(data=code), run) for code in codes if isinstance(code, bytes)]
            before, after = map(run.problem_with, run_on_lavapipe(pair))
            if after and not before:
                yield Unsupported(f"wrong as spirv-opt leaves it: {after.message}")
                continue
        yield result


# ---- Comparisons ----


def _with_exact_halves(shader: Shader) -> Shader:
    """GLSL lets a `hf` literal round either way: glslang truncates, and krait takes the nearest.

    So glslang is given the nearest, written out in full, which it cannot change.
    """

    def nearest(literal: re.Match[bytes]) -> bytes:
        [half] = struct.unpack("e", struct.pack("e", float(literal[1])))
        return b"%.24fhf" % half

    return shader._replace(source=HALF_LITERAL.sub(nearest, shader.source))


def _references(outputs: Sequence[Output]) -> Iterator[bytes | Problem]:
    shaders = [output.shader for output in outputs]
    sources = [_with_exact_halves(item) for item in shaders if "spv" not in item.kind]
    compiled = iter(glslang.compile_all(sources))
    texts = [(item.source, 6) for item in shaders if item.kind == "spvasm"]
    assembled = iter(spirv_tools.assemble(texts))
    for shader in shaders:
        if shader.kind == "spv":
            yield shader.source
            continue
        code = next(assembled if shader.kind == "spvasm" else compiled)
        yield code if isinstance(code, bytes) else Unsupported(f"no reference: {code.message}")


def compare_direct(outputs: Sequence[Output]) -> list[Problem | None]:
    with Vulkan() as vulkan:
        return [
            compare(vulkan, reference, output.data) if isinstance(reference, bytes) else reference
            for output, reference in zip(outputs, _references(outputs), strict=True)
        ]


def _moved(items: Sequence[Bound], reported: Sequence[Resource]) -> list[Bound]:
    """Where WGSL has each. What it does not use goes to a group of its own."""
    unused = 6
    moved = []
    for index, item in enumerate(items):
        places = [r.target for r in reported if (r.source, r.element) == (item.slot, item.element)]
        if isinstance(item, Texture) and item.usage == "target":
            places = [item.slot]
        elif not places and not isinstance(item, Sampler):
            places = [(unused, 2 * index + isinstance(item, Texture))]
        moved += [replace(item, slot=place, element=0) for place in places]
    return moved


def _as_wgsl_binds(job: Job, reported: Sequence[Resource]) -> Job:
    samplers = [item for item in reported if "SAMPLER" in item.kind]
    others = [item for item in reported if "SAMPLER" not in item.kind and "IMMED" not in item.kind]
    halves = [texture.sampler for texture in job.textures if texture.sampler]
    return replace(
        job,
        buffers=_moved(job.buffers, others),
        textures=_moved([replace(texture, sampler=None) for texture in job.textures], others),
        samplers=_moved([*job.samplers, *halves], samplers),
    )


def _compare_through_wgsl(
    vulkan: Vulkan, reference: bytes, module: bytes, written: driver.Translation
) -> Problem | None:
    reported = written.entry_points[0].resources
    return compare(vulkan, reference, module, lambda job: _as_wgsl_binds(job, reported))


def compare_through_wgsl(outputs: Sequence[Output]) -> Iterator[Problem | None]:
    written = driver.translate([item.shader.with_flags("--output-kind=wgsl") for item in outputs])
    modules = driver.write([_read_back(output) for output in outputs], "spv")
    with Vulkan() as vulkan:
        for reference, module, result in zip(_references(outputs), modules, written, strict=True):
            if not isinstance(reference, bytes):
                yield reference
            elif isinstance(module, Failure) or isinstance(result, Failure):
                yield Failure(f"the WGSL is not read back\n{module!r}")
            else:
                yield _compare_through_wgsl(vulkan, reference, module, result)


def _read_back(output: Output) -> Shader:
    # GLSL's positions reach WGSL unchanged.
    flags = () if "spv" in output.shader.kind else ("--keep-coordinate-space",)
    dialect = tuple(flag for flag in output.shader.flags if flag.startswith("--dialect"))
    return Shader(output.data, "wgsl", AS_THE_SOURCE + flags + dialect)


TARGETS = [
    Target(
        name="trip-optimised",
        kind="spv",
        checkers={"spirv-val": validate},
        routes={"lavapipe": run_optimised},
        by_request=True,
        write=write_optimised,
        show=spirv_tools.disassemble,
    ),
    Target("trip-direct", "spv", AS_THE_SOURCE, {"same": compare_direct}, by_request=True),
    Target(
        "trip-wgsl",
        "wgsl",
        AS_THE_SOURCE,
        {"same": compare_through_wgsl},
        refusals=("cannot be written in WGSL",),
        by_request=True,
    ),
]
