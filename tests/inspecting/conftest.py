"""The command in a folder of its own, and the cases that run."""

import subprocess
from pathlib import Path

import pytest

from harness import case_files, checkers


@pytest.fixture
def krait(tmp_path, monkeypatch):
    """Saves a source, runs the command on it, and returns the first output that it names."""
    command = checkers.built("krait")
    monkeypatch.setenv("KRAIT_BUILD", str(checkers.build_folder()))
    monkeypatch.chdir(tmp_path)

    def run(source, *arguments, name="shader.wgsl"):
        Path(name).write_bytes(source if isinstance(source, bytes) else source.encode())
        done = subprocess.run([command, name, *arguments], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return Path(arguments[0]).read_bytes()

    return run


@pytest.fixture(scope="session")
def run_cases():
    cases = (case for path in case_files.case_files() for case in case_files.read_case_file(path))
    return [case for case in cases if case.run]
