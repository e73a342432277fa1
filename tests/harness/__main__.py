"""Runs case files and corpora, and reports failures by cause."""

import argparse
import gc
import multiprocessing
import os
import re
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from . import case_files, checkers, engine, selection
from .model import Case, Failure, Outcome, Shader, Skipped, Unsupported
from .suites import Listing, Suite, all_suites, listing_of
from .tally import Finding, Tally, cause_of, describe, print_groups, print_table
from .targets import Target, all_targets

MOST_LOGGED = 5000

# What the workers are to run. They inherit it by fork, since cases hold functions.
_work: tuple[Listing, Sequence[Target]]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tests/run", description=__doc__)
    add = parser.add_argument
    suites = ", ".join(all_suites())
    add("suites", nargs="*", metavar="SUITE", help=f"a case file, a folder of them, or: {suites}")
    add("--corpora", action="store_true", help="run every corpus")
    add("--build", metavar="FOLDER", help="the build to test (default: KRAIT_BUILD or build)")
    add("-k", dest="pattern", help="only cases whose name has this text or regular expression")
    add("--sample", type=int, metavar="N", help="at most N cases of each suite, always the same")
    add("--failed", action="store_true", help="only cases that failed when last run")
    targets = ", ".join(target.name for target in all_targets())
    add("-t", "--targets", metavar="LIST", help=f"none, or some of: {targets}")
    add("--minify", action="store_true", help="minify the outputs")
    add("--compact", action="store_true", help="compact them")
    add("--write-only", action="store_true", help="do not check or run the outputs")
    add("--run-only", action="store_true", help="run text outputs without their other checks")
    add("--show", type=int, default=3, metavar="N", help="failures to print in full (default: 3)")
    add("--dump", type=Path, metavar="FOLDER", help="save the cases' sources and outputs there")
    add("-j", "--jobs", type=int, default=1, metavar="N", help="processes to use")
    return parser.parse_args()


def choose_suites(arguments: argparse.Namespace) -> list[Suite]:
    known = all_suites()
    suites = list(known.values()) if arguments.corpora else []
    suites += [known[name] for name in arguments.suites if name in known]
    paths = [name for name in arguments.suites if name not in known]
    if paths or not suites:
        files = [file for path in paths or [""] for file in _case_files_at(path)]
        cases = [case for file in files for case in case_files.read_case_file(file)]
        suites.append(Suite("cases", lambda: listing_of(cases), lambda name: name.split(": ")[0]))
    return suites


def _case_files_at(name: str) -> list[Path]:
    for path in (case_files.FOLDER / name, Path(name)):
        if path.is_file():
            return [path.resolve()]
        if path.is_dir():
            return case_files.case_files(path.resolve())
    raise ValueError(f"{name} is not a corpus, a case file or a folder")


def choose_targets(names: str | None) -> list[Target]:
    if names is None:
        return all_targets()
    wanted = [case_files.known_target(name) for name in names.split(",") if name != "none"]
    return [replace(t, by_request=False) for t in all_targets() if t.is_among(wanted)]


def run_suite(suite: Suite, targets: Sequence[Target], arguments: argparse.Namespace) -> Tally:
    global _work
    tally = Tally()
    try:
        listing = suite.load()
    except checkers.Unavailable as error:
        tally.add_outcomes([Outcome(Case(suite.name, Shader(b"")), "load", Skipped(str(error)))])
        return tally
    names = listing.names
    chosen = selection.select(suite, names, arguments.pattern, arguments.failed, arguments.sample)
    if arguments.dump:
        dump_cases([listing.case_at(index) for index in chosen], targets, arguments.dump)
    _work = listing, targets
    for part in _run_batches(chosen, suite.batch_size, arguments.jobs):
        tally.add(part)
    failures = tally.of_kind(Failure)
    selection.save_failures(
        suite,
        (names[index] for index in chosen),
        (finding.name for finding in failures),
        "\n".join(map(describe, failures[:MOST_LOGGED])),
    )
    return tally


def _run_batches(chosen: Sequence[int], size: int, jobs: int) -> Iterator[Tally]:
    size = max(1, min(size, -(-len(chosen) // jobs)))
    batches = [chosen[start : start + size] for start in range(0, len(chosen), size)]
    if jobs == 1:
        yield from map(_run_batch, batches)
        return
    with multiprocessing.get_context("fork").Pool(jobs) as pool:
        yield from pool.imap(_run_batch, batches)


def _run_batch(indices: Sequence[int]) -> Tally:
    listing, targets = _work
    tally = Tally()
    tally.add_outcomes(engine.evaluate([listing.case_at(index) for index in indices], targets))
    return tally


def dump_cases(cases: Sequence[Case], targets: Sequence[Target], folder: Path) -> None:
    """Saves NAME.KIND for the source, and NAME.TARGET[.ENTRY].KIND for each output."""
    folder.mkdir(parents=True, exist_ok=True)
    cases, _ = engine.prepare(cases)
    stems = [
        str(folder / f"{number}-{re.sub(r'[^A-Za-z0-9]+', '-', case.name)[-80:]}")
        for number, case in enumerate(cases)
    ]
    for stem, case in zip(stems, cases, strict=True):
        Path(f"{stem}.{case.shader.kind}").write_bytes(case.shader.source)
    for target in targets:
        for stem, outputs in zip(stems, engine.write_outputs(cases, target), strict=True):
            for data, _, entry in outputs if isinstance(outputs, list) else ():
                parts = [stem, target.name, *([entry.name] if entry else []), target.kind]
                Path(".".join(parts)).write_bytes(data)


def report(suite: Suite, tally: Tally, show: int) -> None:
    failures = tally.of_kind(Failure)
    smallest: dict[str, Finding] = {}
    for finding in sorted(failures, key=lambda finding: len(finding.shader.source)):
        smallest.setdefault(cause_of(finding), finding)
    # One example of each cause comes before a second of any.
    for finding in list(dict.fromkeys([*smallest.values(), *failures[:show]]))[:show]:
        print(f"\nFAILED {describe(finding)}", end="")
    print_groups(f"{suite.name}: unsupported", tally.of_kind(Unsupported), cause_of)
    print_groups(f"{suite.name}: skipped", tally.of_kind(Skipped), cause_of)
    if len(failures) > show:
        print_groups(f"{suite.name}: failures by group", failures, lambda f: suite.group_of(f.name))
        print_groups(f"{suite.name}: failures by cause", failures, cause_of)
        print(f"\nDetails are in {selection.failure_file(suite, 'log')}; rerun with --failed.")


def main() -> int:
    arguments = parse_arguments()
    if arguments.build:
        os.environ["KRAIT_BUILD"] = arguments.build
    gc.disable()  # Collecting among half a million cases would take longer than judging them.
    try:
        checkers.built("krait-driver")
        suites = choose_suites(arguments)
        targets = choose_targets(arguments.targets)
    except (ValueError, FileNotFoundError) as error:
        sys.exit(str(error))
    for flag in ("minify", "compact"):
        if getattr(arguments, flag):
            targets = [target.shrunk(f"--{flag}") for target in targets]
    if arguments.write_only:
        targets = [target.without_consumers() for target in targets]
    if arguments.run_only:
        targets = [target.only_running() for target in targets]
    tallies = {}
    times = []
    for suite in suites:
        start = time.monotonic()
        tallies[suite.name] = run_suite(suite, targets, arguments)
        times.append(f"{suite.name} {time.monotonic() - start:.1f}")
        report(suite, tallies[suite.name], arguments.show)
        sys.stdout.flush()
    print_table(tallies)
    print(f"\nSeconds: {', '.join(times)}")
    if not any(tally.counts for tally in tallies.values()) and not arguments.failed:
        sys.exit("no case matches")
    faults = (Failure, Skipped) if checkers.SKIPS_FAIL else (Failure,)
    return any(tally.of_kind(kind) for tally in tallies.values() for kind in faults)


if __name__ == "__main__":
    sys.exit(main())
