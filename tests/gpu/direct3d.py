"""Microsoft's HLSL compilers and vkd3d, in one long-lived process under wine."""

import atexit
import os
import select
import struct
import subprocess
import tempfile
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from harness import checkers

from .job import Slot
from .runner import JobError

SECONDS_FOR_A_REQUEST = 120
SIZES = struct.Struct("<II")
SOURCES = checkers.PROJECT / "tests/programs/direct3d"
LIBRARIES = "node_modules/webgpu/dist/win32-x64"

# D3DCOMPILE_ENABLE_STRICTNESS, at the default optimisation.
FXC_FLAGS = 0x800


class Register(NamedTuple):
    letter: str
    space: int
    number: int


def fxc(text: bytes, entry: str, profile: str) -> bytes:
    return _ask(f"fxc {entry} {profile} {FXC_FLAGS}", text)


def dxc(text: bytes, entry: str, profile: str, *arguments: str) -> bytes:
    return dxc_with(["-E", entry, "-T", profile, *arguments], text)


def dxc_with(arguments: Iterable[str], text: bytes) -> bytes:
    return _ask(" ".join(["dxc", *arguments]), text)


def to_assembly(dxil: bytes) -> str:
    return _ask("list", dxil).decode().rstrip("\0")


def to_spirv(dxbc: bytes, slots: Iterable[tuple[Register, Slot]], dual_source: bool) -> bytes:
    words = [
        f"{letter}{space},{number},{group},{binding}"
        for (letter, space, number), (group, binding) in slots
    ]
    return _ask(" ".join(["vkd3d", str(int(dual_source)), *words]), dxbc)


# A shader that has been checked is often run next.
@lru_cache(maxsize=4096)
def _ask(line: str, content: bytes) -> bytes:
    """Raises JobError with the tool's messages."""
    messages, output = _server(os.getpid()).exchange(line.encode(), content)
    if not output:
        raise JobError(messages.decode(errors="replace").strip("\0\n"))
    return output


class _Server:
    def __init__(self) -> None:
        folder = checkers.require(checkers.ROOT / LIBRARIES)
        libraries = [f"Z:{folder / name}" for name in ("d3dcompiler_47.dll", "dxcompiler.dll")]
        self._command = [str(checkers.program("wine")), str(_program()), *libraries]
        self._environment = wine_environment()
        self._start()
        atexit.register(self._stop)

    def exchange(self, line: bytes, content: bytes) -> tuple[bytes, bytes]:
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(SIZES.pack(len(line), len(content)) + line + content)
        self._process.stdin.flush()
        # After some crashes, wine leaves a thread that holds the pipe open.
        if not select.select([self._process.stdout], [], [], SECONDS_FOR_A_REQUEST)[0]:
            self._process.kill()
        elif header := self._process.stdout.read(SIZES.size):
            messages, output = map(self._process.stdout.read, SIZES.unpack(header))
            return messages, output
        last_words = self._stop()
        self._start()
        return last_words, b""

    def process_id(self) -> int:
        return self._process.pid

    def _start(self) -> None:
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (closed by _stop)
        self._process = subprocess.Popen(
            self._command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env=self._environment,
        )

    def _stop(self) -> bytes:
        """Returns the last line that the process printed."""
        self._process.communicate()
        with self._log:
            self._log.seek(0)
            return self._log.read().strip().rpartition(b"\n")[2] or b"crash"


@cache
def _server(_process_id: int) -> _Server:
    """One for each process, since the harness forks."""
    return _Server()


def compiler_process_id() -> int:
    return _server(os.getpid()).process_id()


def wine_environment() -> dict[str, str]:
    return _wine_environment(checkers.cached("wine-prefix", b"", _create_prefix))


def _wine_environment(prefix: Path) -> dict[str, str]:
    # Without `=n`, wine would load its own imitation of FXC.
    overrides = "mscoree,mshtml=;d3dcompiler_47=n"
    return {
        **os.environ,
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": overrides,
    }


def _create_prefix(prefix: Path) -> None:
    environment = _wine_environment(prefix)
    for command in (["wine", "wineboot", "--init"], ["wineserver", "--wait"]):
        subprocess.run(command, env=environment, capture_output=True, check=True)


def _program() -> Path:
    flags = ["-I/usr/include/vkd3d", "-Wl,--stack,16777216"]
    sources = sorted(SOURCES.glob("*.[ch]"))
    return checkers.compile_tool("direct3d.exe", sources, flags, "x86_64-w64-mingw32-gcc")
