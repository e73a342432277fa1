"""Small shaders that show faults reported in other translators, and the reference shaders."""

from dataclasses import replace
from pathlib import Path

from ..model import Case, Expected, Run, Shader
from ..words import pack_words, run_for_words
from . import Listing, Suite, corpus, listing_of


def list_reports(*kinds: str) -> Listing:
    paths = sorted(path for kind in kinds for path in corpus("reports").glob(f"*.{kind}"))
    return listing_of([_report(path) for path in paths])


def _report(path: Path) -> Case:
    source = path.read_bytes()
    verb, *words = source.decode().partition("\n")[0].removeprefix("// expect:").split()
    run = run_for_words(words) if verb == "run" else None
    return Case(path.name, Shader(source, path.suffix[1:]), valid=verb != "reject", run=run)


def _collatz_run() -> Run:
    run = run_for_words(["0", "8", "111", "118"])
    numbers = replace(run.buffers[0], data=pack_words(["1", "6", "27", "97"]))
    return run._replace(buffers=[numbers], workgroups=(4, 1, 1))


def _seeds() -> Listing:
    def seed(name: str, *diagnostics: Expected) -> Case:
        shader = Shader(corpus(f"seeds/{name}").read_bytes(), "wgsl", ("--dialect=native",))
        return Case(name, shader, diagnostics=diagnostics)

    return listing_of(
        [
            seed("collatz.wgsl")._replace(run=_collatz_run()),
            seed("access.wgsl", Expected("warning", "vertex")),
            seed("math-functions.wgsl"),
            seed("discard-helper.wgsl"),
            seed("mesh-shader.wgsl"),
        ]
    )


SUITES = [Suite("reports", lambda: list_reports("wgsl")), Suite("seeds", _seeds)]
