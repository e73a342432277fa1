"""Work for a GPU, described once for every runner. Names and conventions are WebGPU's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

# A resource's (group, binding). It also names the resource within a job and its result.
Slot = tuple[int, int]

Dimension = Literal["1d", "2d", "2d-array", "cube", "cube-array", "3d"]
Filter = Literal["nearest", "linear"]
Compare = Literal["less", "less-equal", "greater", "always"]


@dataclass(frozen=True)
class Link:
    """What an OpenGL host puts in one block or uniform of a GLSL shader."""

    source: str  # "RESOURCE", or for a plain uniform its krait_part: "IMMEDIATES", "LEVEL_COUNT"...
    slot: Slot
    sampler: Slot | None  # Combined with the texture at `slot`.
    unit: int  # OpenGL's binding.
    offset: int  # Into the immediates.


@dataclass(frozen=True)
class Shader:
    """One entry point in the runner's own language: SPIR-V, WGSL or GLSL."""

    code: bytes | str
    entry: str = "main"
    # Override values, for WGSL only: the other targets get theirs when they are translated.
    constants: Mapping[str, float] = field(default_factory=dict)
    # For GLSL only, by the name that OpenGL reports.
    links: Mapping[str, Link] = field(default_factory=dict)
    # For SPIR-V only: a 32-bit value for each specialisation constant, from id zero on.
    specialisation: bytes = b""


@dataclass(frozen=True)
class Buffer:
    slot: Slot
    data: bytes
    # The texel kinds are R32_UINT views, which is how vkd3d binds HLSL's raw buffers.
    # A scene is an acceleration structure of a box (six floats) and a triangle (nine). Neither is
    # opaque, and both move by one along z. The triangle is instance 0, with custom data 7 and
    # mask 1, and the box is instance 1, with 8 and 2.
    kind: Literal["storage", "uniform", "storage-texel", "uniform-texel", "scene"] = "storage"
    # Guard bytes that lie on each side of the binding, in the same allocation.
    before: bytes = b""
    after: bytes = b""
    element: int = 0  # As for a texture.


@dataclass(frozen=True)
class Texture:
    slot: Slot
    format: str
    size: tuple[int, int, int]  # The third is the depth, or the count of layers or cube faces.
    # Tightly packed texels, a whole mip level at a time. Empty when there are several samples:
    # such a texture starts at zero, is filled by a draw and is read by a later step.
    data: bytes
    # A draw may render to a sampled texture too; a target is never bound.
    usage: Literal["sampled", "storage", "target"] = "sampled"
    dimension: Dimension = "2d"
    levels: int = 1
    samples: int = 1
    # For Vulkan only: the sampler that shares its binding, and its index in an array there.
    sampler: "Sampler | None" = None
    element: int = 0

    def level_size(self, level: int) -> tuple[int, int, int]:
        width, height, depth = (max(1, length >> level) for length in self.size)
        return width, height, depth if self.dimension == "3d" else self.size[2]


@dataclass(frozen=True)
class Sampler:
    slot: Slot
    filter: Filter = "nearest"
    mipmap_filter: Filter = "nearest"
    address: Literal["clamp-to-edge", "repeat", "mirror-repeat"] = "clamp-to-edge"
    compare: Compare | None = None
    element: int = 0  # As for a texture.


@dataclass(frozen=True)
class Dispatch:
    shader: Shader
    workgroups: Sequence[int] = (1, 1, 1)
    # For Vulkan only: the miss, closest-hit and any-hit shaders of a ray tracing pipeline, and
    # perhaps an intersection and a callable shader. Then `shader` generates the rays, and
    # `workgroups` counts them. The records are for generation, a miss, the triangle, the box (at
    # record offset 1) and the callable, and hold one u32 each, from 100 on.
    ray_stages: Sequence[Shader] = ()


@dataclass(frozen=True)
class VertexBuffer:
    """One attribute, tightly packed."""

    location: int
    format: Literal["float32x2", "float32x4", "float16x4", "sint32x4", "uint32x4"]
    data: bytes
    per_instance: bool = False


@dataclass(frozen=True)
class Draw:
    """Counter-clockwise triangles face the front. Targets keep what they held."""

    vertex: Shader
    fragment: Shader
    colors: Sequence[Slot]
    depth: Slot | None = None
    vertex_count: int = 3
    instance_count: int = 1
    first_vertex: int = 0
    first_instance: int = 0
    topology: Literal["triangle-list", "line-list", "point-list"] = "triangle-list"
    vertex_buffers: Sequence[VertexBuffer] = ()
    depth_compare: Compare = "always"
    # A shader cannot know this range, so for a narrower one the runner turns on depth clamping.
    depth_range: tuple[float, float] = (0.0, 1.0)
    clip_distances: int = 0  # How many the vertex shader writes, which OpenGL must be told.
    # Blends to `first output + target * second output`.
    dual_source: bool = False
    # For Vulkan only: y points up in clip space, as it does in Direct3D.
    flips_viewport: bool = False
    # For Vulkan and OpenGL: `vertex` is a mesh shader. One workgroup runs, of it or of `task`.
    is_mesh: bool = False
    task: Shader | None = None


@dataclass(frozen=True)
class Job:
    """Steps that run in order over shared resources. A shader need not use every resource."""

    steps: Sequence[Dispatch | Draw]
    buffers: Sequence[Buffer] = ()
    textures: Sequence[Texture] = ()
    samplers: Sequence[Sampler] = ()
    immediates: bytes = b""
    # Fills workgroup memory with a non-zero pattern first. Dawn zeroes it regardless.
    dirty_workgroup: bool = False


@dataclass(frozen=True)
class Result:
    buffers: Mapping[Slot, bytes]
    textures: Mapping[Slot, bytes]  # Storage textures and targets with one sample.
    guards_intact: bool
