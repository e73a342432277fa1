"""Shared fixtures. A checker that is not installed skips its tests, and under CI a skip fails."""

import pytest

from harness import checkers, engine
from harness.model import Failure, Skipped
from harness.targets import Target, all_targets


def pytest_addoption(parser):
    parser.addoption("--write-only", action="store_true", help="do not check or run cases' outputs")


def pytest_collection_modifyitems(config, items):
    unfit = "second_build" if checkers.is_built_with("KRAIT_SANITIZE") else "sanitized"
    config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker(unfit)])
    items[:] = [item for item in items if not item.get_closest_marker(unfit)]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if call.excinfo and call.excinfo.errisinstance(checkers.Unavailable):
        report.outcome = "skipped"
        report.longrepr = (str(item.path), 0, str(call.excinfo.value))
    if report.skipped and checkers.SKIPS_FAIL and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"skipped under CI: {report.longrepr[2]}"
    return report


@pytest.fixture
def steps_passed():
    """Takes cases through targets. Nothing may fail, and the steps beyond verdicts are counted."""

    def count(cases, targets):
        outcomes = engine.evaluate(cases, targets)
        assert not [(case.name, step, to) for case, step, to in outcomes if isinstance(to, Failure)]
        for _, _, problem in outcomes:
            if isinstance(problem, Skipped):
                raise checkers.Unavailable(problem.message)
        return sum(not problem for _, step, problem in outcomes if step != "verdict")

    return count


@pytest.fixture
def run_on_every_route(request, steps_passed):
    def run(cases):
        write_only = request.config.getoption("--write-only")
        narrow = Target.without_consumers if write_only else Target.only_running
        assert steps_passed(cases, [*map(narrow, all_targets())]) > len(cases)

    return run
