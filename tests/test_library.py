"""The promises in krait.h: results, memory and threads, and the same bytes everywhere."""

import re
import subprocess
from functools import cache
from pathlib import Path

import pytest

from harness import batch, case_files, checkers, driver, engine
from harness.model import Failure
from harness.targets import all_targets

KINDS = sorted({target.kind for target in all_targets()})
WITH_TSAN = ("clang-19", "-O0 -fsanitize=thread")
OPTIMISED_BUILDS = [("clang-19", "-O3 -march=native"), ("gcc", "-Os -funsigned-char")]


def test_interface():
    done = subprocess.run([checkers.built("krait-interface")], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module")
def cases():
    """The largest few of each file, which between them reach the most code."""
    chosen = []
    for path in case_files.case_files():
        cases = case_files.read_case_file(path)
        chosen += sorted(cases, key=lambda case: -len(case.shader.source))[:3]
    return engine.prepare(chosen)[0]


def strain(program, how, cases, kind):
    shaders = [case.shader.with_flags(f"--output-kind={kind}", "-g") for case in cases]
    replies = batch.serve([program, how], [*map(driver.encode, shaders)])
    assert replies
    for case, reply in zip(cases, replies, strict=True):
        assert not isinstance(reply, Failure), f"{case.name}: {reply.message}"
        assert int.from_bytes(reply, "little") > 0, f"{case.name}: nothing was judged"


@pytest.mark.parametrize("kind", KINDS)
def test_every_allocation_fails_in_turn(cases, kind):
    program = checkers.built("krait-stress")
    if checkers.is_built_with("KRAIT_SANITIZE"):
        strain(program, "starve-some", cases[::4], kind)
        running = sorted((c for c in cases if c.run), key=lambda case: -len(case.shader.source))
        cases = {case.shader.kind: case for case in running}.values()  # Each language's smallest.
    strain(program, "starve", cases, kind)


@pytest.mark.parametrize("kind", KINDS)
def test_threads_give_one_result(cases, kind):
    strain(checkers.built("krait-stress"), "threads", cases, kind)


# ---- Other builds and locales ----


@cache
def other_build(compiler, flags):
    folder = checkers.build_folder() / re.sub(r"\W+", "-", f"{compiler} {flags}")
    settings = [f"-DCMAKE_C_COMPILER={checkers.program(compiler)}", "-DKRAIT_TESTS=ON"]
    settings += [f"-DCMAKE_C_FLAGS_RELEASE={flags}"]
    subprocess.run(["cmake", "-S", checkers.PROJECT, "-B", folder, *settings], check=True)
    targets = ["--target", "krait-driver", "krait-stress"]
    subprocess.run(["cmake", "--build", folder, *targets], check=True)
    return folder


@pytest.fixture(scope="module")
def replies():
    """Of a driver, for every case in every output language: results, messages and reports."""
    every = (case for path in case_files.case_files() for case in case_files.read_case_file(path))
    jobs = {
        (case.name, kind): driver.encode(case.shader.with_flags(f"--output-kind={kind}"))
        for case in engine.prepare(list(every))[0]
        for kind in (KINDS if case.valid else ["spv"])
    }
    return cache(
        lambda *command: dict(zip(jobs, batch.serve(command, [*jobs.values()]), strict=True))
    )


def differences(replies, *command):
    usual, other = replies(checkers.built("krait-driver")), replies(*command)
    return [job for job in usual if isinstance(usual[job], Failure) or usual[job] != other[job]]


@pytest.mark.second_build
@pytest.mark.parametrize("kind", KINDS)
def test_threads_are_clean_under_tsan(cases, kind, monkeypatch):
    monkeypatch.setenv("TSAN_OPTIONS", "halt_on_error=1")
    strain(other_build(*WITH_TSAN) / "krait-stress", "threads", cases[::3], kind)


@pytest.mark.second_build
@pytest.mark.parametrize(
    "build",
    [WITH_TSAN, *(pytest.param(build, marks=pytest.mark.rebuilds) for build in OPTIMISED_BUILDS)],
    ids=" ".join,
)
def test_another_build_gives_the_same_bytes(replies, build):
    assert not differences(replies, other_build(*build) / "krait-driver")


def test_another_locale_gives_the_same_bytes(replies, tmp_path):
    """This one has a decimal comma, letters above ASCII, and another capital for `i`."""
    checkers.require(Path("/usr/share/i18n/locales/tr_TR"))
    subprocess.run(["localedef", "-i", "tr_TR", "-f", "ISO-8859-9", tmp_path / "tr"], check=True)
    # glibc leaks its copy of LOCPATH. The driver counts the library's blocks itself.
    within = ["env", f"LOCPATH={tmp_path}", "LC_ALL=tr", "ASAN_OPTIONS=detect_leaks=0"]
    assert subprocess.check_output([*within, "locale", "decimal_point"]) == b",\n"
    assert not differences(replies, *within, checkers.built("krait-driver"))
