"""The ways from WGSL through krait to a driver. A route runs a job whose shaders are WGSL."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from harness import driver, glslang, model, spirv_tools

from .direct3d_host import WrittenShader
from .job import Dispatch, Draw, Job, Result, Shader
from .links import linked_shader


class JobRunner(Protocol):
    def run(self, job: Job) -> Result: ...


class TranslationError(Exception):
    """krait refused a shader, or wrote one that is not valid."""


class Route(ABC):
    # How far a float may be from Dawn's. Zero where both run on the same driver.
    tolerance = 0.0

    def __init__(self, runner: JobRunner) -> None:
        self.runner = runner

    def run(self, job: Job, *flags: str) -> Result:
        """The flags are the command's."""
        steps = [self._translate_step(step, flags) for step in job.steps]
        return self.runner.run(replace(job, steps=steps))

    def close(self, ours: Sequence[float], reference: Sequence[float]) -> bool:
        return all(abs(a - b) <= self.tolerance for a, b in zip(ours, reference, strict=True))

    @abstractmethod
    def translate(self, shader: Shader, flags: Sequence[str]) -> Shader: ...

    def _translate_step(self, step: Dispatch | Draw, flags: Sequence[str]) -> Dispatch | Draw:
        if isinstance(step, Dispatch):
            ray_stages = [self.translate(stage, flags) for stage in step.ray_stages]
            return replace(step, shader=self.translate(step.shader, flags), ray_stages=ray_stages)
        vertex, fragment = (self.translate(stage, flags) for stage in (step.vertex, step.fragment))
        task = self.translate(step.task, flags) if step.task else None
        return replace(step, vertex=vertex, fragment=fragment, task=task)


class Spirv(Route):
    def translate(self, shader: Shader, flags: Sequence[str]) -> Shader:
        module = write(shader.code, "spv", [f"--entry-point={shader.entry}", *flags])
        [invalid] = spirv_tools.validate([(module, False)])
        if invalid:
            raise TranslationError(invalid.message)
        return Shader(module, shader.entry)


class ReadBack(Spirv):
    """Through the SPIR-V reader: WGSL, SPIR-V, WGSL again, and SPIR-V."""

    def translate(self, shader: Shader, flags: Sequence[str]) -> Shader:
        module = super().translate(shader, flags).code
        dialect = ["--dialect=wgpu"]
        text = write(module, "wgsl", ["--input-kind=spv", *dialect])
        return super().translate(Shader(text, shader.entry), dialect)


class FromGlsl(Route):
    """Runs GLSL, whose `entry` is the stage's extension, by a way of compilers and languages."""

    def __init__(self, runner: JobRunner, way: str) -> None:
        super().__init__(runner)
        self._way = way.split()

    def translate(self, shader: Shader, flags: Sequence[str]) -> Shader:
        assert isinstance(shader.code, str)
        source = model.Shader(shader.code.encode(), shader.entry, ("--dialect=wgpu", *flags))
        for step in self._way:
            if step == "glslang":
                [output] = glslang.compile_all([source])
            elif step == "spirv-opt":
                [output] = spirv_tools.optimise([source.source])
            else:
                [output] = driver.write([source], step)
            if isinstance(output, model.Failure):
                raise TranslationError(output.message)
            source = model.Shader(output, "wgsl" if step == "wgsl" else "spv", source.flags)
        [invalid] = spirv_tools.validate([(source.source, False)])
        if invalid:
            raise TranslationError(invalid.message)
        return Shader(source.source)


class Glsl(Route):
    # Positions go through another range of depth, which can move a result by one step of an f16.
    tolerance = 2**-11

    def __init__(self, runner: JobRunner, *flags: str) -> None:
        super().__init__(runner)
        self._flags = flags

    def translate(self, shader: Shader, flags: Sequence[str]) -> Shader:
        return linked_shader(_write_entry_point(shader, "glsl", [*self._flags, *flags]))


class GlslFromSpirv(Glsl):
    """Through the SPIR-V reader: WGSL, SPIR-V, and then GLSL."""

    def translate(self, shader: Shader, flags: Sequence[str]) -> Shader:
        module = write(shader.code, "spv", [f"--entry-point={shader.entry}", *flags])
        return super().translate(Shader(module, shader.entry), ["--input-kind=spv"])


class Hlsl(Route):
    def translate(self, shader: Shader, flags: Sequence[str]) -> Shader:
        written = _write_entry_point(shader, "hlsl", flags)
        return WrittenShader(written.data, written=written)


def _write_entry_point(shader: Shader, kind: str, flags: Sequence[str]) -> driver.Translation:
    source = shader.code.encode() if isinstance(shader.code, str) else shader.code
    selection = (f"--output-kind={kind}", f"--entry-point={shader.entry}")
    [written] = driver.translate([model.Shader(source, flags=(*selection, *flags))])
    if isinstance(written, model.Failure) or not written.ok:
        raise TranslationError(written.message)
    return written


def write(source: bytes | str, kind: str, flags: Sequence[str]) -> bytes:
    encoded = source.encode() if isinstance(source, str) else source
    [output] = driver.write([model.Shader(encoded, flags=tuple(flags))], kind)
    if isinstance(output, model.Failure):
        raise TranslationError(output.message)
    return output
