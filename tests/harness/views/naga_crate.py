"""`.ron` and `.info.ron`: the naga crate validates the first, and must derive the second."""

import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from gpu.drivers import Vulkan
from gpu.job import Result

from .. import batch, checkers, driver
from ..model import Failure, Problem, Run, Shader
from ..targets import Output, dispatch

CRATE = Path(__file__).with_name("naga")
EXCUSE = "Naga cannot read the source either"


@cache
def _program() -> Path:
    def build(program: Path) -> None:
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(CRATE, folder, dirs_exist_ok=True)
            command = [str(checkers.program("cargo")), "build", "--quiet", "--target-dir=target"]
            subprocess.run(command, cwd=folder, check=True)
            shutil.copy(Path(folder, "target/debug/naga-check"), program)

    sources = [CRATE / "Cargo.toml", CRATE / "src/main.rs"]
    return checkers.cached("naga-check", b"".join(path.read_bytes() for path in sources), build)


def ask(requests: Sequence[tuple[str, bytes]]) -> list[bytes | Failure]:
    """See naga/src/main.rs for the verbs."""
    encoded = [verb.encode() + b"\0" + payload for verb, payload in requests]
    return [
        reply if isinstance(reply, Failure) else reply[1:] if reply[0] else _failure(reply[1:])
        for reply in batch.serve([_program()], encoded)
    ]


def _failure(message: bytes) -> Failure:
    """The cause is the names of the nested errors, without their handles."""
    text = message.decode(errors="replace")
    kinds = " ".join(re.findall(r"(?:^|source: |error: )(\w+)", text))
    return Failure(f"{kinds}\n{text}" if "{" in text.partition("\n")[0] else text)


def _excuse(shaders: Sequence[Shader], answers: Sequence[bytes | Failure]) -> list[bytes | Problem]:
    """A refusal counts as unsupported only if Naga cannot take the source by itself either."""
    pairs = list(zip(shaders, answers, strict=True))
    own = iter(ask([(item.kind, item.source) for item, to in pairs if isinstance(to, Failure)]))

    def judge(answer: bytes | Failure) -> bytes | Problem:
        if isinstance(answer, bytes):
            return answer
        if isinstance(next(own), bytes):
            return Failure(f"Naga reads the source, but the dump was {answer.message}")
        return Failure(re.sub("^rejected: ", f"rejected: {EXCUSE}: ", answer.message))

    return [judge(answer) for answer in answers]


def write(shaders: Sequence[Shader], kind: str) -> list[bytes | Problem]:
    return _excuse(shaders, driver.write(shaders, kind))


def compare(outputs: Sequence[Output]) -> list[Problem | None]:
    analyses = driver.write([output.shader for output in outputs], "info.ron")
    requests = [
        ("compare", output.data + b"\0" + (analysis if isinstance(analysis, bytes) else b""))
        for output, analysis in zip(outputs, analyses, strict=True)
    ]
    return [answer if isinstance(answer, Failure) else None for answer in ask(requests)]


def run_through_naga(runs: Sequence[tuple[Output, Run]]) -> list[Result | Problem]:
    modules = ask([("write-spirv", output.data) for output, _ in runs])
    with Vulkan() as vulkan:
        return [
            module if isinstance(module, Failure) else dispatch(vulkan, module, run)
            for module, (_, run) in zip(modules, runs, strict=True)
        ]
