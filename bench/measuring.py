"""What the benchmarks share: their arguments, and the ways of running krait-bench."""

import argparse
import os
import re
import shutil
import subprocess
import tempfile
import zlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from harness import batch, checkers, driver
from harness.model import Shader

BENCH = Path(__file__).parent


class Measure(NamedTuple):
    ok: int
    nanoseconds: int
    peak_bytes: int


class Pair(NamedTuple):
    krait: Measure
    rival: Measure

    @property
    def ratio(self) -> float:
        return self.rival.nanoseconds / self.krait.nanoseconds


def create_parser(mode: str, description: str | None, rounds: int = 10) -> argparse.ArgumentParser:
    """No --rounds if that is zero."""
    parser = argparse.ArgumentParser(prog=f"bench/run {mode}".strip(), description=description)
    add = parser.add_argument
    add("--build", metavar="FOLDER", help="the build to measure (default: KRAIT_BUILD or build)")
    if rounds:
        add("--rounds", type=int, default=rounds, help=f"keep the least time of so many ({rounds})")
    return parser


def parse_arguments(parser: argparse.ArgumentParser) -> argparse.Namespace:
    arguments = parser.parse_args()
    if arguments.build:
        os.environ["KRAIT_BUILD"] = arguments.build
    return arguments


def is_held_out(path: Path) -> bool:
    """A third of the shaders is never profiled, to show that tuning holds for unseen ones."""
    return zlib.crc32(path.name.encode()) % 3 == 0


def naga_library() -> Path:
    crate = BENCH / "naga"

    def build(library: Path) -> None:
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(crate, folder, dirs_exist_ok=True)
            command = [checkers.program("cargo"), "build", "--release", "--target-dir=target"]
            subprocess.run(list(map(str, command)), cwd=folder, check=True)
            shutil.copy(Path(folder, "target/release/libnaga_bench.so"), library)

    sources = [crate / "Cargo.toml", *sorted(crate.glob("src/*.rs"))]
    return checkers.cached("naga.so", b"".join(path.read_bytes() for path in sources), build)


def measure(
    name: str, jobs: Sequence[Shader], rounds: int, rival: str | Path | None = None
) -> list[Pair]:
    """The rival is a shared library, or "threads": see measure.c."""
    command: list[str | Path] = [checkers.built("krait-bench"), str(rounds)]
    return _run(name, jobs, [*command, rival] if rival else command)


def count_instructions(name: str, jobs: Sequence[Shader], *options: str) -> tuple[list[Pair], str]:
    """Returns callgrind's profile too, and leaves it in the build folder as NAME.callgrind."""
    profile = checkers.build_folder() / f"{name}.callgrind"
    callgrind: list[str | Path] = [checkers.program("valgrind"), "-q", "--tool=callgrind"]
    callgrind += [*options, f"--callgrind-out-file={profile}"]
    callgrind += ["--toggle-collect=krait_translate", "--toggle-collect=krait_result_free"]
    pairs = _run(name, jobs, [*callgrind, checkers.built("krait-bench"), "0"])
    return pairs, profile.read_text()


def profile_each(name: str, jobs: Sequence[Shader]) -> list[tuple[Measure, str]]:
    """Each job's own part of the profile."""
    # Callgrind ignores a dump after a function that also toggles its counting.
    options = "--dump-after=run_krait", "--combine-dumps=yes", "--compress-strings=no"
    pairs, profile = count_instructions(name, jobs, *options)
    parts = re.split(r"(?m)^part: \d+$", profile)[1 : len(jobs) + 1]
    return [(pair.krait, part) for pair, part in zip(pairs, parts, strict=True)]


def total_of(profile: str) -> int:
    return int(re.findall(r"(?m)^totals: (\d+)", profile)[0])


def thread_times(process_id: int) -> Counter[str]:
    """The nanoseconds of CPU that each thread of a process has had, by its id. Linux only."""
    files = Path(f"/proc/{process_id}/task").glob("*/schedstat")
    return Counter({file.parent.name: int(file.read_text().split()[0]) for file in files})


def _run(name: str, jobs: Sequence[Shader], command: Sequence[str | Path]) -> list[Pair]:
    """The jobs stay in the build folder as NAME.jobs, for a profiler to feed to krait-bench."""
    with (checkers.build_folder() / f"{name}.jobs").open("w+b") as requests:
        batch.write_requests(requests, [driver.encode(job) for job in jobs])
        os.lseek(requests.fileno(), 0, os.SEEK_SET)
        lines = subprocess.check_output(command, stdin=requests, text=True).splitlines()
    numbers = [[int(word) for word in line.split()] for line in lines]
    return [Pair(Measure(*row[:3]), Measure(*row[3:])) for row in numbers]
