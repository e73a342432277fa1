"""Random programs, each run on every route and compared with its own model."""

from collections.abc import Mapping

from gpu.job import Buffer, Slot

from ..model import Case, Failure, Run, Shader
from ..programs import Program, generate
from ..programs.pieces import Outside
from ..words import GUARD
from . import Listing, Suite

PROGRAM_COUNT = 10_000

# What an index outside its array does, by the seed.
VARIANTS: tuple[Outside, ...] = ("never", "clamped", "never", "zeroed", "clamped")
ROUTES = (
    "spirv",
    "glsl-default",
    "twice-hlsl",
    "dxil",
    "msl",
    "wgsl",
    "trip-glsl",
    "trip-optimised",
)


def _variant(seed: int) -> Outside:
    return VARIANTS[seed % len(VARIANTS)]


def _name(seed: int) -> str:
    return f"programs/{_variant(seed).replace('never', 'inside')}/{seed}"


def _run(program: Program) -> Run:
    def judge(buffers: Mapping[Slot, bytes]) -> Failure | None:
        wrong = [
            f"at byte {at} of binding {number}: {got.hex()}, not {expected.hex()}"
            for number, binding in enumerate(program.bindings)
            for at in range(0, len(binding.after), 4)
            if (got := buffers[0, number][at : at + 4]) != (expected := binding.after[at : at + 4])
        ]
        return Failure("\n".join(["wrong words", *wrong])) if wrong else None

    buffers = [
        Buffer((0, number), before, "uniform" if is_uniform else "storage", GUARD, GUARD)
        for number, (is_uniform, before, _) in enumerate(program.bindings)
    ]
    return Run(buffers, judge)


def program_case(seed: int) -> Case:
    outside = _variant(seed)
    program = generate(seed, outside)
    flags = ("--index-bounds-check-policy=ReadZeroSkipWrite",) if outside == "zeroed" else ()
    # WGSL leaves a browser several choices for an index that is outside.
    targets = (*ROUTES, "dawn") if outside == "never" else ROUTES
    shader = Shader(program.source.encode(), flags=flags)
    return Case(_name(seed), shader, targets=targets, run=_run(program))


def _listing() -> Listing:
    return Listing([_name(seed) for seed in range(PROGRAM_COUNT)], program_case)


SUITES = [Suite("programs", _listing, batch_size=200)]
