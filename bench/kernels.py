"""Times kernels on lavapipe through krait, Naga and Dawn, and checks that their results agree."""

import ctypes
import math
import sys
import tempfile
from array import array
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from gpu.drivers import Dawn, Vulkan
from gpu.job import Dispatch, Job, Shader
from gpu.routes import write
from gpu.runner import Runner
from harness import checkers
from measuring import BENCH, create_parser, naga_library, parse_arguments, thread_times
from workloads import WORKLOADS, Workload

ROUTES = ("krait", "unchecked", "Naga", "Dawn")
# Kernels rely on zeroed memory, so krait's unchecked output keeps that, as Naga's does.
UNCHECKED = (
    "--unchecked=index-bounds,buffer-bounds,texture-bounds,division,shifts,conversions,finite-loops"
)


class Entrant(NamedTuple):
    runner: Runner
    job: Job

    def run(self) -> tuple[bytes, Counter[str]]:
        """The result, and the nanoseconds of CPU that each of the runner's threads took."""
        before = thread_times(self.runner.process_id())
        result = self.runner.run(self.job)
        times = thread_times(self.runner.process_id()) - before
        return {**result.buffers, **result.textures}[0, 0], times


def shader_thread(runner: Runner, shader: Shader) -> str:
    """Lavapipe runs shaders on a thread that does nothing else, so that its time is theirs."""
    entrant = Entrant(runner, job_for(shader, WORKLOADS[0]()))
    entrant.run()  # This compiles it, on another thread.
    times = entrant.run()[1]
    del times[str(runner.process_id())]  # Dawn's first thread polls while it waits.
    return times.most_common(1)[0][0]


def through_naga(path: Path) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "kernel.spv")
        naga = ctypes.CDLL(str(naga_library()))
        naga.write_unchecked.restype = ctypes.c_bool
        if not naga.write_unchecked(bytes(path), bytes(output)):
            sys.exit(f"Naga cannot translate {path}")
        return output.read_bytes()


def shaders_for(name: str) -> dict[str, Shader]:
    path = BENCH / "shaders" / f"{name}.wgsl"
    source = path.read_text()
    codes: list[bytes | str] = [write(source, "spv", flags) for flags in ([], [UNCHECKED])]
    return dict(zip(ROUTES, map(Shader, [*codes, through_naga(path), source]), strict=True))


def job_for(shader: Shader, workload: Workload) -> Job:
    return Job([Dispatch(shader, workload.workgroups)], workload.buffers, workload.textures)


def agree(results: Iterable[bytes], workload: Workload) -> bool:
    """With each other, but for the rounding of floats, and not with what was there before."""
    first, *others = results
    if first == (workload.textures[0] if workload.textures else workload.buffers[0]).data:
        return False
    return all(
        other == first
        or (
            workload.result_format == "f"
            and all(
                math.isclose(a, b, rel_tol=1e-4, abs_tol=1e-4)
                for a, b in zip(array("f", first), array("f", other), strict=True)
            )
        )
        for other in others
    )


def print_row(name: str, first: str, times: Mapping[str, float]) -> None:
    ratios = "".join(f"{times['krait'] / times[route]:11.3f}" for route in ROUTES[1:])
    print(f"{name:16}{first:>9}{ratios}", flush=True)


def main() -> None:
    parser = create_parser("--kernels", __doc__)
    names = [workload.__name__ for workload in WORKLOADS]
    parser.add_argument("-k", "--kernel", action="append", choices=names)
    arguments = parse_arguments(parser)
    # The tests' drivers do not optimise, and neither did what is in their cache.
    settings = {"GALLIVM_PERF": "", "MESA_SHADER_CACHE_DIR": str(checkers.build_folder() / "mesa")}
    with Vulkan(**settings) as vulkan, Dawn(**settings) as dawn:
        runners = dict(zip(ROUTES, (vulkan, vulkan, vulkan, dawn), strict=True))
        first = shaders_for(names[0])
        threads = {route: shader_thread(runners[route], first[route]) for route in ROUTES}
        print(f"{'':16}{'krait, ms':>9}" + "".join(f"{'to ' + name:>11}" for name in ROUTES[1:]))
        rows = []
        for name, make in zip(names, WORKLOADS, strict=True):
            if arguments.kernel and name not in arguments.kernel:
                continue
            workload = make()
            entrants = {
                route: Entrant(runners[route], job_for(shader, workload))
                for route, shader in shaders_for(name).items()
            }
            if not agree((entrant.run()[0] for entrant in entrants.values()), workload):
                sys.exit(f"{name}: the results differ, or are unchanged")
            rounds = [
                {route: entrants[route].run()[1][threads[route]] for route in ROUTES}
                for _ in range(arguments.rounds)
            ]
            rows.append({route: min(times[route] for times in rounds) for route in ROUTES})
            print_row(name, f"{rows[-1]['krait'] / 1e6:.1f}", rows[-1])
    means = {route: geometric_mean(row[route] for row in rows) for route in ROUTES}
    print_row("geometric mean", f"{means['krait'] / 1e6:.1f}", means)


if __name__ == "__main__":
    main()
