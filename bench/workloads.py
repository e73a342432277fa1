"""The data and the dispatch for each kernel in shaders/. A kernel's result is at binding 0."""

import struct
from array import array
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

from gpu.job import Buffer, Texture

random = Random(0)


class Workload(NamedTuple):
    workgroups: tuple[int, int, int]
    result_format: str  # As for `array`.
    buffers: Sequence[Buffer]
    textures: Sequence[Texture] = ()


def words(numbers: Iterable[int]) -> bytes:
    return array("I", numbers).tobytes()


def fractions(count: int) -> bytes:
    """A stretch repeats, since Python is slow to make millions."""
    stretch = array("f", (random.random() for _ in range(4099)))
    return (stretch * (count // len(stretch) + 1))[:count].tobytes()


def bind(result: bytes, *inputs: bytes, uniform: bytes = b"") -> list[Buffer]:
    """The result, then any uniform buffer, then the inputs."""
    uniforms = [Buffer((0, 1), uniform.ljust(16, b"\0"), "uniform")] if uniform else []
    rest = [Buffer((0, number), data) for number, data in enumerate(inputs, 1 + len(uniforms))]
    return [Buffer((0, 0), result), *uniforms, *rest]


def matrix_product(side: int = 256) -> Workload:
    a, b = fractions(side * side), fractions(side * side)
    buffers = bind(bytes(len(a)), a, b, uniform=words([side] * 3))
    return Workload((side // 16, side // 16, 1), "f", buffers)


def scan(blocks: int = 512) -> Workload:
    numbers = random.randbytes(blocks * 1024)
    return Workload((blocks, 1, 1), "I", bind(bytes(len(numbers)), numbers))


def sort(blocks: int = 256) -> Workload:
    return Workload((blocks, 1, 1), "I", bind(random.randbytes(blocks * 1024)))


def blur(side: int = 256) -> Workload:
    pixels = random.randbytes(side * side * 4)
    textures = [
        Texture((0, 0), "rgba8unorm", (side, side, 1), bytes(len(pixels)), "storage"),
        Texture((0, 2), "rgba8unorm", (side, side, 1), pixels),
    ]
    settings = Buffer((0, 1), struct.pack("<if8x", 3, 1.5), "uniform")
    return Workload((side // 8, side // 8, 1), "B", [settings], textures)


def particles(count: int = 4096) -> Workload:
    settings = struct.pack("<ff", 0.001, 0.01)
    buffers = bind(bytes(count * 32), fractions(count * 8), uniform=settings)
    return Workload((count // 64, 1, 1), "f", buffers)


def histogram(pixels: int = 1 << 20) -> Workload:
    return Workload((64, 1, 1), "I", bind(bytes(1024), random.randbytes(pixels * 4)))


def life(side: int = 512) -> Workload:
    cells = random.randbytes(side * side * 4)
    buffers = bind(bytes(len(cells)), cells, uniform=words([side, side]))
    return Workload((side // 8, side // 8, 1), "I", buffers)


def fourier(rows: int = 512) -> Workload:
    return Workload((rows, 1, 1), "f", bind(fractions(rows * 512)))


def sparse_product(rows: int = 1 << 15) -> Workload:
    starts = [0, *accumulate(random.randrange(8, 40) for _ in range(rows))]
    columns = words(random.choices(range(rows), k=starts[-1]))
    inputs = words(starts), columns, fractions(starts[-1]), fractions(rows)
    return Workload((rows // 64, 1, 1), "f", bind(bytes(rows * 4), *inputs))


def skinning(count: int = 1 << 17) -> Workload:
    vertices = array("I", fractions(count * 8))
    vertices[3::8] = array("I", (random.getrandbits(32) & 0x3F3F3F3F for _ in range(count)))
    buffers = bind(bytes(count * 32), vertices.tobytes(), uniform=fractions(64 * 16))
    return Workload((count // 64, 1, 1), "f", buffers)


def cipher(blocks: int = 1 << 16) -> Workload:
    buffers = bind(random.randbytes(blocks * 64), uniform=random.randbytes(48))
    return Workload((blocks // 64, 1, 1), "I", buffers)


def rays(side: int = 256, leaves: int = 1024) -> Workload:
    """A node's children are the halves of its box, each a little shrunk."""
    boxes = [([0.0] * 3, [1.0] * 3)]
    for parent in range(leaves - 1):
        low, high = boxes[parent]
        axis = (parent + 1).bit_length() % 3
        cuts = (low[axis] + (high[axis] - low[axis]) * share for share in (0.4, 0.6))
        boxes.append((low, [*high[:axis], next(cuts), *high[axis + 1 :]]))
        boxes.append(([*low[:axis], next(cuts), *low[axis + 1 :]], high))
    nodes = b"".join(
        struct.pack("<3fI3f4x", *low, 2 * index + 1 if index < leaves - 1 else 0, *high)
        for index, (low, high) in enumerate(boxes)
    )
    buffers = bind(bytes(side * side * 4), nodes, uniform=words([side, side]))
    return Workload((side // 8, side // 8, 1), "f", buffers)


WORKLOADS: list[Callable[[], Workload]] = [
    matrix_product,
    scan,
    sort,
    blur,
    particles,
    histogram,
    life,
    fourier,
    sparse_product,
    skinning,
    cipher,
    rays,
]
