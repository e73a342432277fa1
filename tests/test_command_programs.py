"""The command with other programs: those that it runs, and the shells that complete it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from harness import checkers, spirv_tools
from test_command import fail, folder, spirv, succeed  # noqa: F401

# Only DXC's library can be had for Linux. It parses the command line itself; this reads and writes
# the files that the line names.
DXC = f"""#!{sys.executable}
import sys
from pathlib import Path
sys.path.insert(0, {str(Path(__file__).parent)!r})
from gpu import direct3d
words = sys.argv[1:]
dxil = direct3d.dxc_with(words, Path(words[0]).read_bytes())
Path(words[words.index("-Fo") + 1]).write_bytes(dxil)
"""

# A line that is typed into an interactive zsh, and the line once Tab has been pressed.
ZSH = r"""
zmodload zsh/zpty
zpty shell zsh -f
zpty -w shell 'fpath=($PWD $fpath); autoload compinit; compinit -u -D; bindkey -e'
zpty -w shell 'krait() { print -r -- "$*" >> completed }'
for line; do zpty -w shell "krait $line"$'\t'; done
zpty -w shell exit
zpty -r shell >/dev/null
"""


def install_dxc(monkeypatch, script):
    monkeypatch.setenv("PATH", f"{Path.cwd()}{os.pathsep}{os.environ['PATH']}")
    Path("dxc").write_text(script)
    Path("dxc").chmod(0o755)


def test_spirv_tools_run_on_the_output(monkeypatch):
    monkeypatch.setenv("PATH", str(checkers.program("spirv-opt").parent))
    succeed("good.wgsl", "out.spv", "--spirv-val", "--spirv-opt")
    optimised = Path("out.spv").read_bytes()
    assert len(optimised) < len(spirv())
    assert spirv_tools.validate([(optimised, False)]) == [None]


def test_dxc_compiles_each_entry_point(monkeypatch):
    checkers.program("wine")
    install_dxc(monkeypatch, DXC)
    Path("half.wgsl").write_text("""enable f16;
        @vertex fn place() -> @builtin(position) vec4f { return vec4f(1); }
        @fragment fn paint(@location(0) x: f16) -> @location(0) f16 { return x * 2; }""")
    succeed("half.wgsl", "out.hlsl", "--dxc")
    for name in ("place", "paint"):
        container = Path(f"out.{name}.dxil").read_bytes()
        assert container.startswith(b"DXBC")
        assert b"DXIL" in container
        assert name.encode() in container


def test_a_program_that_fails_or_is_missing_saves_nothing(monkeypatch):
    install_dxc(monkeypatch, '#!/bin/sh\necho "$2 $3 $4 $5" >&2\n: >"$7"\n[ "$3" = first ]\n')
    message = fail("good.wgsl", "out.hlsl", "--dxc")
    assert "-E first -T cs_6_0\n-E second -T vs_6_0\nkrait: error: dxc failed" in message
    monkeypatch.setenv("PATH", str(Path.cwd()))
    assert "cannot run spirv-val" in fail("good.wgsl", "out.spv", "--spirv-val")


def test_bash_completes_flags_and_their_values():
    script = (
        succeed("--generate", "bash")
        + b"""
        _krait krait --minif a.wgsl; echo "${COMPREPLY[@]}"
        _krait krait w --dialect; echo "${COMPREPLY[@]}"
    """
    )
    assert subprocess.check_output("bash", input=script) == b"--minify\nwebgpu wgpu\n"


def test_zsh_completes_flags_values_and_files():
    Path("_krait").write_bytes(succeed("--generate", "zsh"))
    typed = ["--minif", "--dialect web", "--profile=es32", "-g go", "--config ba"]
    subprocess.run([checkers.program("zsh"), "-fc", ZSH, "zsh", *typed], check=True, timeout=120)
    completed = [
        "--minify",
        "--dialect webgpu",
        "--profile=es320",
        "-g good.wgsl",
        "--config bad.wgsl",
    ]
    assert Path("completed").read_text().splitlines() == completed


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("--minif", ["--minify"]), ("--dialect w", ["webgpu", "wgpu"]), ("-g goo", ["good.wgsl"])],
)
def test_fish_completes_flags_values_and_files(typed, offered):
    Path("krait.fish").write_bytes(succeed("--generate", "fish"))
    script = f"source krait.fish; complete --do-complete 'krait {typed}'"
    lines = subprocess.check_output(
        [checkers.program("fish"), "--no-config", "-c", script], text=True
    )
    assert [line.partition("\t")[0] for line in lines.splitlines()] == offered
