"""HLSL: checked by Microsoft's FXC and DXC under wine, and run through each."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from gpu import direct3d, dxil, job
from gpu.direct3d_host import Direct3D, NeedsDxc, WrittenShader, compile_with_fxc, profile
from gpu.runner import JobError

from .. import driver
from ..driver import Translation, WrittenEntryPoint
from ..model import Failure, Problem, Run, Unsupported
from . import Output, Target

FIRST_DXC_MODEL = 60
FIRST_16_BIT_MODEL = 62

Compiler = Callable[[Translation, WrittenEntryPoint], object]


def _translations(outputs: Sequence[Output]) -> list[Translation]:
    """The outputs again, with their shader models and entry points."""
    again = driver.translate([output.shader.with_flags("--output-kind=hlsl") for output in outputs])
    return [written for written in again if isinstance(written, Translation)]


def _as_problem(error: JobError | NeedsDxc) -> Problem:
    if isinstance(error, NeedsDxc):
        return Unsupported(str(error))
    first = re.search(r"error:? (.*)", str(error))
    return Failure(f"{first[1]}\n{error}" if first else str(error))


def _check(compile_entry: Compiler, outputs: Sequence[Output]) -> Iterator[Problem | None]:
    for written in _translations(outputs):
        try:
            for entry in written.entry_points:
                compile_entry(written, entry)
        except (JobError, NeedsDxc) as error:
            yield _as_problem(error)
        else:
            yield None


def _dxc(year: int, written: Translation, entry: WrittenEntryPoint, *more: str) -> bytes:
    model = max(written.version, FIRST_DXC_MODEL)
    flags = [f"-HV {year}", *(["-enable-16bit-types"] if model >= FIRST_16_BIT_MODEL else [])]
    return direct3d.dxc(written.data, entry.name, profile(entry.stage, model), *flags, *more)


def _dispatch(host: Direct3D, written: Translation, run: Run) -> job.Result | Problem:
    step = job.Dispatch(WrittenShader(written.data, written=written), run.workgroups)
    try:
        return host.run(job.Job([step], run.buffers, dirty_workgroup=True))
    except (JobError, NeedsDxc) as error:
        return _as_problem(error)


def run_through_fxc(runs: Sequence[tuple[Output, Run]]) -> list[job.Result | Problem]:
    translations = _translations([output for output, _ in runs])
    with Direct3D() as host:
        pairs = zip(translations, runs, strict=True)
        return [_dispatch(host, written, run) for written, (_, run) in pairs]


def _dxc_to_run(written: Translation) -> bytes:
    [entry] = written.entry_points
    try:
        return _dxc(2021, written, entry)
    except JobError as error:
        if "Resource handle should returned by createHandle" not in str(error):
            raise
        return _dxc(2021, written, entry, "-opt-disable gvn")  # As docs/hlsl.md advises.


def _run_on_processor(written: Translation, run: Run) -> job.Result | Problem:
    if math.prod(run.workgroups) > 1:
        return Unsupported("unsupported: several workgroups")
    try:
        return dxil.run(_dxc_to_run(written), written.entry_points[0].name, run.buffers)
    except JobError as error:
        if str(error).startswith(("crash", "error: llvm::cast<X>()")):
            return Unsupported("DXC crashes")
        is_beyond = str(error).startswith("unsupported")
        return Unsupported(str(error)) if is_beyond else Failure(str(error))


def run_through_dxc(runs: Sequence[tuple[Output, Run]]) -> Iterator[job.Result | Problem]:
    for written, (_, run) in zip(_translations([one for one, _ in runs]), runs, strict=True):
        yield _run_on_processor(written, run)


# An operation's name is in quotes, and HLSL has a way to write each of WGSL's.
REFUSALS = [r"rejected: [^'].* cannot be written in HLSL"]

# The first two have the default options, whose text must suit both compilers.
TARGETS = [
    Target(
        name="hlsl-fxc",
        kind="hlsl",
        checkers={"fxc": partial(_check, compile_with_fxc)},
        routes={"lavapipe": run_through_fxc},
        refusals=REFUSALS,
    ),
    Target(
        name="hlsl-dxc",
        kind="hlsl",
        checkers={f"dxc-{year}": partial(_check, partial(_dxc, year)) for year in (2018, 2021)},
        routes={"cpu": run_through_dxc},
        refusals=REFUSALS,
    ),
    Target(
        name="hlsl-latest",
        kind="hlsl",
        flags=("--shader-model=69", "--hlsl-version=2021"),
        checkers={"dxc-2021": partial(_check, partial(_dxc, 2021))},
        refusals=REFUSALS,
    ),
]
