"""A short pass of each fuzzer, always the same. A build without KRAIT_FUZZ does not guide it."""

import subprocess

import pytest

from fuzz import seed
from harness import checkers

pytestmark = pytest.mark.sanitized

SEEDS = 100
MUTATIONS = 500


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    seed.main(folder)
    return folder


@pytest.mark.parametrize("name", ["wgsl", "glsl", "spirv", "assembly", "options"])
def test_a_seeded_pass_finds_nothing(corpus, name, tmp_path):
    seeds = ",".join(map(str, sorted((corpus / name).iterdir())[:SEEDS]))
    flags = ["-seed=1", "-keep_seed=1", f"-runs={SEEDS + MUTATIONS}", f"-seed_inputs={seeds}"]
    command = [checkers.built(f"fuzz-{name}"), *flags]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stderr[-6000:]
    assert f"Done {SEEDS + MUTATIONS} runs" in done.stderr
