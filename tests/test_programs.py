"""The first of the random programs, on every route."""

from harness import checkers, engine
from harness.model import Failure, Skipped
from harness.suites.programs import program_case
from harness.targets import all_targets


def test_random_programs_give_their_own_results(request):
    targets = [target.only_running() for target in all_targets()]
    if request.config.getoption("--write-only"):
        targets = [target.without_consumers() for target in targets]
    outcomes = engine.evaluate([program_case(seed) for seed in range(200)], targets)
    failures = [
        (case.name, step, problem.message)
        for case, step, problem in outcomes
        if isinstance(problem, Failure)
    ]
    assert not failures
    for _, _, problem in outcomes:
        if isinstance(problem, Skipped):
            raise checkers.Unavailable(problem.message)
