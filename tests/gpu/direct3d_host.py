"""Runs a job as a Direct3D 12 host would, knowing of its shaders only what krait reports.

The way is from HLSL through FXC to DXBC, through vkd3d to SPIR-V, and onto lavapipe. vkd3d links
stages by register, as Direct3D does.
"""

import struct
from collections.abc import Iterator
from dataclasses import dataclass, replace

from harness.driver import Resource, Translation, WrittenEntryPoint

from . import direct3d
from .drivers import Vulkan
from .job import Buffer, Dispatch, Draw, Job, Result, Shader, Slot

PROFILES = {"vert": "vs", "frag": "ps", "comp": "cs", "task": "as", "mesh": "ms"}
LAST_FXC_MODEL = 51
LETTERS = {
    "UNIFORM_BUFFER": "b",
    "IMMEDIATE_DATA": "b",
    "READ_ONLY_BUFFER": "t",
    "TEXTURE": "t",
    "STORAGE_BUFFER": "u",
    "STORAGE_TEXTURE": "u",
    "SAMPLER": "s",
    "COMPARISON_SAMPLER": "s",
}

# Root constants are uniform buffers here, in a group that no job uses.
ROOT_GROUP = 7
ROW_SIZE = 16


class NeedsDxc(Exception):
    """FXC lacks something that the shader uses."""


def profile(stage: str, model: int) -> str:
    return f"{PROFILES[stage]}_{model // 10}_{model % 10}"


def compile_with_fxc(written: Translation, entry: WrittenEntryPoint) -> bytes:
    if written.version > LAST_FXC_MODEL:
        raise NeedsDxc("it needs DXC")
    return direct3d.fxc(written.data, entry.name, profile(entry.stage, written.version))


@dataclass(frozen=True, kw_only=True)
class WrittenShader(Shader):
    """HLSL for one entry point, with all else that krait said of it."""

    written: Translation


class Direct3D(Vulkan):
    """Runs jobs whose shaders are WrittenShaders."""

    def run(self, job: Job) -> Result:
        host = _Host(job)
        steps = [host.prepare(step) for step in job.steps]
        buffers = [host.view(buffer) for buffer in (*job.buffers, *host.root_constants)]
        result = super().run(replace(job, steps=steps, buffers=buffers, immediates=b""))
        contents = {one.slot: result.buffers[one.slot][: len(one.data)] for one in job.buffers}
        return replace(result, buffers=contents)


class _Host:
    def __init__(self, job: Job) -> None:
        self.root_constants: list[Buffer] = []
        self._immediates = job.immediates
        self._read_only: set[Slot] = set()

    def prepare(self, step: Dispatch | Draw) -> Dispatch | Draw:
        if isinstance(step, Dispatch):
            shader, _ = self._compile(step.shader, struct.pack("<3I", *step.workgroups))
            return replace(step, shader=shader)
        constants = struct.pack("<2I", step.first_vertex, step.first_instance)
        vertex, dxbc = self._compile(step.vertex, constants)
        fragment, _ = self._compile(step.fragment, constants, step.dual_source)
        registers = dict(_input_registers(dxbc))
        attributes = [
            replace(buffer, location=registers[buffer.location])
            for buffer in step.vertex_buffers
            if buffer.location in registers
        ]
        return replace(
            step, vertex=vertex, fragment=fragment, vertex_buffers=attributes, flips_viewport=True
        )

    def view(self, buffer: Buffer) -> Buffer:
        if buffer.kind == "uniform":  # A constant buffer is whole rows.
            return replace(buffer, data=buffer.data + bytes(-len(buffer.data) % ROW_SIZE))
        is_read_only = buffer.slot in self._read_only
        return replace(buffer, kind="uniform-texel" if is_read_only else "storage-texel")

    def _compile(
        self, shader: Shader, constants: bytes, dual_source: bool = False
    ) -> tuple[Shader, bytes]:
        assert isinstance(shader, WrittenShader)
        written = shader.written
        [entry] = written.entry_points
        dxbc = compile_with_fxc(written, entry)
        slots = [
            (
                direct3d.Register(LETTERS[resource.kind], *resource.target),
                self._bind(resource, constants, written.version),
            )
            for resource in entry.resources
        ]
        return Shader(direct3d.to_spirv(dxbc, slots, dual_source)), dxbc

    def _bind(self, resource: Resource, constants: bytes, model: int) -> Slot:
        if resource.part in ("IMMEDIATES", "DRAW_CONSTANTS"):
            data = self._immediates if resource.part == "IMMEDIATES" else constants
            slot = (ROOT_GROUP, len(self.root_constants))
            self.root_constants.append(Buffer(slot, data or bytes(ROW_SIZE), "uniform"))
            return slot
        # Shader model 5.0 has no spaces, so its registers are not the job's slots.
        slot = resource.source if model == 50 else resource.target
        if resource.kind == "READ_ONLY_BUFFER":
            self._read_only.add(slot)
        return slot


def _input_registers(dxbc: bytes) -> Iterator[tuple[int, int]]:
    """The number of each LOC in the input signature, with its register."""
    (chunk_count,) = struct.unpack_from("<I", dxbc, 28)
    starts = struct.unpack_from(f"<{chunk_count}I", dxbc, 32)
    [chunk] = [dxbc[start + 8 :] for start in starts if dxbc.startswith(b"ISGN", start)]
    count, first = struct.unpack_from("<2I", chunk)
    for name, number, _, _, register, _ in struct.iter_unpack("<6I", chunk[first:][: 24 * count]):
        if chunk.startswith(b"LOC\0", name):
            yield number, register
