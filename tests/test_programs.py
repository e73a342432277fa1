"""The first of the random programs, on every route."""

from harness.suites.programs import program_case


def test_random_programs_give_their_own_results(run_on_every_route):
    run_on_every_route([program_case(seed) for seed in range(200)])
