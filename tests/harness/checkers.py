"""Where the build and the pinned checkers are, and what happens when one is missing."""

import fcntl
import hashlib
import os
import shutil
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
ROOT = Path(os.environ.get("KRAIT_CHECKERS") or PROJECT / ".checkers").absolute()

# Under CI everything can be installed, so a skip is a fault.
SKIPS_FAIL = bool(os.environ.get("CI"))


class Unavailable(Exception):
    """A checker or a corpus cannot be had. What needs it is skipped, never passed."""


def build_folder() -> Path:
    return Path(os.environ.get("KRAIT_BUILD") or PROJECT / "build").absolute()


def is_built_with(option: str) -> bool:
    return f"\n{option}:BOOL=ON" in built("CMakeCache.txt").read_text()


def built(name: str) -> Path:
    """A product of krait's own build. Its absence is an error and not a skip."""
    path = build_folder() / name
    if not path.exists():
        raise FileNotFoundError(f"{path} is not built: run `make test-programs`")
    return path


def require(path: Path) -> Path:
    if not path.exists():
        raise Unavailable(f"{path} is missing: run tools/setup")
    return path


def program(name: str) -> Path:
    """A pinned program, or else the system's."""
    found = shutil.which(name, path=f"{ROOT / 'conda/bin'}{os.pathsep}{os.environ['PATH']}")
    if not found:
        raise Unavailable(f"{name} is not installed: tools/setup installs it, or says how")
    return Path(found)


def cached(name: str, key: bytes, make: Callable[[Path], object]) -> Path:
    """The file that `make` writes, made once for each key however many processes ask."""
    stem, dot, suffix = name.partition(".")
    path = ROOT / "cache" / f"{stem}-{hashlib.sha256(key).hexdigest()[:16]}{dot}{suffix}"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.with_name(f"{stem}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not path.exists():
                draft = path.with_name(f"draft-{path.name}")
                make(draft)
                draft.rename(path)
    return path


def compile_tool(
    name: str, sources: Sequence[Path], flags: Sequence[str] = (), compiler: str = "cc"
) -> Path:
    """Builds a program that does not use krait. List its headers among the sources."""

    def make(path: Path) -> None:
        units = [source for source in sources if source.suffix != ".h"]
        command: list[str | Path] = [program(compiler), "-O1", "-o", path, *units, *flags]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode:
            raise Unavailable(f"cannot build {name}: {done.stderr}")

    key = b"".join(source.read_bytes() for source in sources) + repr((compiler, flags)).encode()
    return cached(name, key, make)
