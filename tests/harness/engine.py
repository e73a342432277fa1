"""Takes a batch of cases through every step: verdict, writing, checkers and routes.

A case stops at its first failure on a target, so each fault is reported once.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from . import driver, spirv_tools
from .checkers import Unavailable
from .inputs import all_inputs
from .model import (
    Case,
    Failure,
    Outcome,
    Problem,
    Shader,
    Skipped,
    Unsupported,
    without_comments,
)
from .spirv_tools import EntryPoint
from .targets import Output, Route, Target
from .verdicts import judge_verdict

Item = TypeVar("Item")
Answer = TypeVar("Answer")

# A case with its outputs: one, or one for each entry point.
Written = tuple[Case, list[Output]]

WGSL_STAGE = re.compile(rb"@\s*(compute|vertex|fragment|task|mesh)\b")


def evaluate(cases: Sequence[Case], targets: Sequence[Target]) -> list[Outcome]:
    ready, outcomes = prepare(cases)
    verdicts = _judge_verdicts(ready)
    outcomes += verdicts
    writable = [case for case, _, problem in verdicts if not problem and _is_writable(case)]
    for target in targets:
        outcomes += _evaluate_target([case for case in writable if _wants(case, target)], target)
    return outcomes


def write_outputs(cases: Sequence[Case], target: Target) -> list[list[Output] | Problem]:
    """What `target` makes of each prepared case."""
    plans = list(zip(cases, _choose_entry_points(cases, target), strict=True))
    jobs = [
        (_shader_for(case, target, entry), entry)
        for case, entries in plans
        if isinstance(entries, list)
        for entry in entries
    ]
    written = _attempt(lambda batch: target.write(batch, target.kind), [job[0] for job in jobs])
    outputs = (
        Output(data, *job) if isinstance(data, bytes) else data
        for job, data in zip(jobs, written, strict=True)
    )
    return [
        _all_outputs([next(outputs) for _ in entries]) if isinstance(entries, list) else entries
        for _, entries in plans
    ]


def _attempt(
    step: Callable[[Sequence[Item]], Iterable[Answer]], items: Sequence[Item]
) -> list[Answer | Skipped]:
    try:
        answers: list[Answer | Skipped] = list(step(items)) if items else []
    except Unavailable as error:
        return [Skipped(str(error))] * len(items)
    if len(answers) != len(items):
        raise RuntimeError(f"{step} gave {len(answers)} answers to {len(items)} questions")
    return answers


def prepare(cases: Sequence[Case]) -> tuple[list[Case], list[Outcome]]:
    ready = list(cases)
    outcomes = []
    for kind, convert in all_inputs():
        raw = [case for case in ready if case.shader.kind == kind]
        ready = [case for case in ready if case.shader.kind != kind]
        for case, shader in zip(raw, _attempt(convert, [case.shader for case in raw]), strict=True):
            if isinstance(shader, Shader):
                ready.append(case._replace(shader=shader))
            else:
                outcomes.append(Outcome(case, "prepare", shader))
    return ready, outcomes


def _judge_verdicts(cases: Sequence[Case]) -> list[Outcome]:
    results = driver.translate([case.shader for case in cases])
    parts = iter(driver.translate([case.valid_part for case in cases if case.valid_part]))
    outcomes = []
    for case, result in zip(cases, results, strict=True):
        problem = judge_verdict(case, result)
        if case.valid_part:
            problem = judge_verdict(Case(case.name, case.valid_part), next(parts)) or problem
        outcomes.append(Outcome(case, "verdict", _unless_refused(problem, case.refusals)))
    return outcomes


def _unless_refused(problem: Problem | None, refusals: Sequence[str]) -> Problem | None:
    cause = problem.message.partition("\n")[0] if isinstance(problem, Failure) else ""
    if cause.startswith("rejected: ") and any(re.search(pattern, cause) for pattern in refusals):
        return Unsupported(cause.removeprefix("rejected: "))
    return problem


def _is_writable(case: Case) -> bool:
    if not case.valid or case.targets == ():
        return False
    if case.shader.kind != "wgsl" or case.demands or case.run:
        return True
    return bool(WGSL_STAGE.search(without_comments(case.shader.source)))


def _wants(case: Case, target: Target) -> bool:
    wanted = not target.by_request if case.targets is None else target.is_among(case.targets)
    return wanted and not target.is_among(case.excepted)


def _evaluate_target(cases: Sequence[Case], target: Target) -> Iterator[Outcome]:
    written: list[Written] = []
    for case, outputs in zip(cases, write_outputs(cases, target), strict=True):
        problem = _judge_writing(case, target, outputs)
        yield Outcome(case, f"{target.name}/write", problem)
        if isinstance(outputs, list) and not problem:
            written.append((case, outputs))
    demands = [] if target.is_shrunk else _check_demands(written, target)
    checks = [*demands, *_check_outputs(written, target)]
    yield from checks
    failed = {case.name for case, _, problem in checks if isinstance(problem, Failure)}
    runs = [(case, outputs[0]) for case, outputs in written if case.name not in failed]
    for name, route in target.routes.items():
        yield from _run(runs, route, f"{target.name}/{name}")
        if target.shows_unchecked:
            yield from _run_unchecked([case for case, _ in runs], target, route)


# ---- Writing ----


def _choose_entry_points(
    cases: Sequence[Case], target: Target
) -> list[list[EntryPoint | None] | Problem]:
    """None stands for the whole module."""
    split = [case.shader for case in cases if target.one_entry_point and not case.run]
    modules = iter(driver.write(split, "spv"))

    def choose(case: Case) -> list[EntryPoint | None] | Problem:
        if case.run:
            return [EntryPoint(case.run.entry, "comp")]
        if not target.one_entry_point:
            return [None]
        module = next(modules)
        if isinstance(module, bytes):
            return [*spirv_tools.entry_points(module)]
        # The target may have its own refusal of what SPIR-V refuses.
        return [None] if any(demand.relation == "error" for demand in case.demands) else module

    return [choose(case) for case in cases]


def _shader_for(case: Case, target: Target, entry: EntryPoint | None) -> Shader:
    # The case's own flags come later, so they win.
    selection = (f"--entry-point={entry.name}",) if entry else ()
    return case.shader._replace(flags=(*target.flags, *case.shader.flags, *selection))


def _all_outputs(results: Sequence[Output | Problem]) -> list[Output] | Problem:
    problems = [result for result in results if not isinstance(result, Output)]
    return problems[0] if problems else [item for item in results if isinstance(item, Output)]


def _judge_writing(case: Case, target: Target, outputs: list[Output] | Problem) -> Problem | None:
    cause = outputs.message.partition("\n")[0] if isinstance(outputs, Failure) else ""
    refused = cause.startswith("rejected: ")
    for demand in case.demands:
        if demand.relation == "error" and target.is_among([demand.target]):
            if refused and demand.text in cause:
                return None
            return Failure(f"writing did not fail with: {demand.text}\n{cause}")
    if isinstance(outputs, list):
        return None
    return _unless_refused(outputs, (*target.refusals, *case.refusals))


# ---- Checking ----


def _check_each(
    written: Sequence[Written], check: Callable[[Sequence[Output]], Iterable[Answer]]
) -> Iterator[tuple[Case, list[Answer | Skipped]]]:
    answers = iter(_attempt(check, [output for _, outputs in written for output in outputs]))
    for case, outputs in written:
        yield case, [next(answers) for _ in outputs]


def _check_outputs(written: Sequence[Written], target: Target) -> Iterator[Outcome]:
    for name, checker in target.checkers.items():
        for case, answers in _check_each(written, checker):
            problems = sorted(filter(None, answers), key=lambda item: not isinstance(item, Failure))
            yield Outcome(case, f"{target.name}/{name}", problems[0] if problems else None)


def _check_demands(written: Sequence[Written], target: Target) -> Iterator[Outcome]:
    demanding = [
        (case, outputs)
        for case, outputs in written
        if target.is_among(demand.target for demand in case.demands)
    ]
    for case, texts in _check_each(demanding, lambda all: target.show([one.data for one in all])):
        yield Outcome(case, f"{target.name}/text", _judge_text(case, target, texts))


def _judge_text(case: Case, target: Target, texts: Sequence[bytes | Problem]) -> Problem | None:
    whole = ""
    for text in texts:
        if not isinstance(text, bytes):
            return text
        whole += text.decode(errors="replace")
    for name, relation, part in case.demands:
        if target.is_among([name]) and (part in whole) != (relation == "has"):
            return Failure(f"the output {'lacks' if relation == 'has' else 'has'}: {part}\n{whole}")
    return None


# ---- Running ----


def _run(written: Sequence[tuple[Case, Output]], route: Route, step: str) -> Iterator[Outcome]:
    runs = [(case, output, case.run) for case, output in written if case.run]
    results = _attempt(route, [(output, run) for _, output, run in runs])
    for (case, _, run), result in zip(runs, results, strict=True):
        yield Outcome(case, step, run.problem_with(result))


def _run_unchecked(cases: Sequence[Case], target: Target, route: Route) -> Iterator[Outcome]:
    """Shows that a case really tests its guarantee: with that off, the result must be wrong."""
    step = f"{target.name}/unchecked"
    weakened = [
        case._replace(shader=case.shader.with_flags(f"--unchecked={guarantee}"))
        for case in cases
        if case.run
        for guarantee in case.run.fails_without
    ]
    written = []
    for case, outputs in zip(weakened, write_outputs(weakened, target), strict=True):
        if isinstance(outputs, list):
            written.append((case, outputs))
        else:
            yield Outcome(case, step, outputs)
    yield from _check_outputs(written, target)
    for case, _, problem in _run([(case, outputs[0]) for case, outputs in written], route, step):
        if isinstance(problem, Failure):
            yield Outcome(case, step, None)
        else:
            unneeded = Failure(f"the result is right even with {case.shader.flags[-1]}")
            yield Outcome(case, step, problem or unneeded)
