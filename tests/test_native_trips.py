"""Each of wgpu's features comes back in from SPIR-V, and from there reaches the same targets."""

import re
from dataclasses import replace

import pytest

from harness import case_files, driver, engine
from harness.model import Case, Failure, Shader
from harness.targets import all_targets

WGPU = ("--dialect=wgpu",)
TARGETS = ["spirv", "wgsl", "msl", "hlsl-dxc", "glsl-460"]


@pytest.fixture(scope="module")
def stages():
    """Each entry point of the cases for those features, in WGSL and in SPIR-V."""
    paths = case_files.case_files(case_files.FOLDER / "native")
    cases = [case for path in paths for case in case_files.read_case_file(path) if case.valid]
    sources = {case.shader.source: case.name for case in cases}
    shaders = [Shader(source, flags=WGPU) for source in sources]
    whole = driver.translate([shader.with_flags("--output-kind=spv") for shader in shaders])
    chosen = [
        (f"{name}: {entry.name}", shader.with_flags(f"--entry-point={entry.name}"))
        for name, shader, translation in zip(sources.values(), shaders, whole, strict=True)
        if translation.ok
        for entry in translation.entry_points
    ]
    modules = driver.write([shader for _, shader in chosen], "spv")
    return [
        (*stage, Shader(module, "spv", WGPU))
        for stage, module in zip(chosen, modules, strict=True)
        if isinstance(module, bytes)
    ]


def without_dawn(checkers):
    """It has none of these features."""
    return {name: checker for name, checker in checkers.items() if name != "dawn"}


def troubles(cases, target):
    return {
        case.name: f"{step}: {problem.message}"
        for case, step, problem in engine.evaluate(cases, [target])
        if isinstance(problem, Failure) or (problem and step.endswith("/write"))
    }


@pytest.mark.parametrize("name", TARGETS)
def test_what_a_target_takes_from_wgsl_it_takes_from_spirv(stages, name):
    [target] = (target for target in all_targets() if target.name == name)
    target = replace(target, checkers=without_dawn(target.checkers))
    direct = troubles([Case(label, source) for label, source, _ in stages], target)
    cases = [Case(label, module) for label, _, module in stages if label not in direct]
    assert len(cases) > len(direct)
    assert not troubles(cases, target)


def test_wgsl_needs_the_same_capabilities_after_the_trip(stages):
    def needed(shaders):
        verdicts = driver.translate(
            [shader.with_flags("--capabilities=none") for shader in shaders]
        )
        return [set(re.findall(r"the capability (\w+)", verdict.message)) for verdict in verdicts]

    before = driver.write([source.with_flags("--compact") for _, source, _ in stages], "wgsl")
    after = driver.write([module for _, _, module in stages], "wgsl")
    lost = {
        label: first - second
        for (label, _, _), first, second in zip(
            stages,
            needed([Shader(text, flags=WGPU) for text in before]),
            needed([Shader(text, flags=WGPU) for text in after]),
            strict=True,
        )
        if first - second
    }
    # SPIR-V has no unused access, and its `DepthUnchanged` is a hint that is not read.
    assert {label.split(": ", 1)[1] for label in lost} == {
        "a uniform index needs no more than the array: main",
        "an early depth test, and promises about the depth: same",
    }
