"""Measures krait beside Naga 30, in one process, from source to output, each with its defaults."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import geometric_mean, median

from directions import DIRECTIONS, Direction, files_for, jobs_for
from harness import checkers, glslang
from measuring import (
    Pair,
    count_instructions,
    create_parser,
    is_held_out,
    measure,
    naga_library,
    parse_arguments,
    total_of,
)
from publish import Summary, publish


def read_arguments() -> argparse.Namespace:
    parser = create_parser("", __doc__)
    add = parser.add_argument
    add("places", nargs="*", type=Path, metavar="PATH", help="shaders (default: the real ones)")
    add("-d", "--direction", action="append", choices=list(map(str, DIRECTIONS)), metavar="FROM-TO")
    add("--each", action="store_true", help="also print a line for each shader")
    add("--alone", action="store_true", help="time krait without Naga")
    add("--instructions", action="store_true", help="count krait's instructions with callgrind")
    add("--publish", action="store_true", help="renew the table and chart in docs/performance.md")
    arguments = parse_arguments(parser)
    is_partial = arguments.places or arguments.direction or arguments.alone
    if arguments.publish and (is_partial or arguments.instructions):
        parser.error("--publish takes every direction on the real shaders, beside Naga")
    return arguments


def measure_files(
    direction: Direction, files: Sequence[Path], rounds: int, rival: Path | None
) -> dict[Path, Pair]:
    pairs = measure(str(direction), jobs_for(direction, files), rounds, rival)
    return dict(zip(files, pairs, strict=True))


def done_by_both(pairs: dict[Path, Pair]) -> dict[Path, Pair]:
    return {path: pair for path, pair in pairs.items() if pair.krait.ok and pair.rival.ok}


def summarise(direction: Direction, both: dict[Path, Pair]) -> Summary:
    pairs = both.values()
    return Summary(
        direction,
        ratios=[pair.ratio for pair in pairs],
        held_out=[pair.ratio for path, pair in both.items() if is_held_out(path)],
        microseconds=median(pair.krait.nanoseconds for pair in pairs) / 1000,
        memory=geometric_mean(pair.krait.peak_bytes / pair.rival.peak_bytes for pair in pairs),
    )


def compare(
    direction: Direction, files: Sequence[Path], arguments: argparse.Namespace
) -> Summary | None:
    pairs = measure_files(direction, files, arguments.rounds, naga_library())
    both = done_by_both(pairs)
    ours, theirs = (sum(pair[side].ok for pair in pairs.values()) for side in (0, 1))
    counts = f"{ours} by krait, {theirs} by Naga, {len(both)} by both"
    print(f"\n{direction}: of {len(files)} shaders, {counts}")
    if not both:
        return None
    for path, pair in sorted(both.items(), key=lambda item: item[1].ratio) * arguments.each:
        times = f"{pair.krait.nanoseconds / 1000:9.1f} {pair.rival.nanoseconds / 1000:9.1f} µs"
        print(f"  {pair.ratio:6.1f} times {times}  {path.name}")
    print_ratio("all", "Naga", both)
    print_ratio("held-out third", "Naga", {path: both[path] for path in both if is_held_out(path)})
    summary = summarise(direction, both)
    naga = median(pair.rival.nanoseconds for pair in both.values()) / 1000
    print(f"  {'median time':16}krait {summary.microseconds:.1f} µs, Naga {naga:.1f} µs")
    ours, theirs = (max(pair[side].peak_bytes for pair in both.values()) >> 10 for side in (0, 1))
    print(f"  {'peak memory':16}{summary.memory:.2f} of Naga's; at most {ours} and {theirs} KiB")
    if str(direction) == "glsl-spv":
        both = done_by_both(measure_files(direction, files, arguments.rounds, glslang.library()))
        print_ratio(f"{len(both)} shaders", "glslang", both)
    return summary


def print_ratio(label: str, rival: str, pairs: dict[Path, Pair]) -> None:
    if pairs:
        mean = geometric_mean(pair.ratio for pair in pairs.values())
        path, worst = min(pairs.items(), key=lambda item: item[1].ratio)
        print(f"  {label:16}{mean:.2f} times {rival}; worst {worst.ratio:.2f}, {path.name}")


def time_alone(direction: Direction, files: Sequence[Path], arguments: argparse.Namespace) -> None:
    pairs = measure_files(direction, files, arguments.rounds, None)
    done = {path: pair.krait for path, pair in pairs.items() if pair.krait.ok}
    for path, krait in done.items() if arguments.each else ():
        print(f"  {krait.nanoseconds / 1000:9.1f} µs {krait.peak_bytes:9} bytes  {path.name}")
    if done:
        mean = geometric_mean(krait.nanoseconds for krait in done.values()) / 1000
        peak = geometric_mean(krait.peak_bytes for krait in done.values()) / 1024
        print(f"{direction}: {len(done)} of {len(files)} shaders, {mean:.1f} µs, {peak:.0f} KiB")


def count(direction: Direction, files: Sequence[Path], arguments: argparse.Namespace) -> None:
    files = [path for path in files if arguments.places or not is_held_out(path)]
    pairs, profile = count_instructions(str(direction), jobs_for(direction, files))
    done = f"{sum(pair.krait.ok for pair in pairs)} of {len(pairs)} shaders"
    path = checkers.build_folder() / f"{direction}.callgrind"
    print(f"{direction}: {done}, {total_of(profile):,} instructions; see callgrind_annotate {path}")


def main() -> None:
    arguments = read_arguments()
    action = count if arguments.instructions else time_alone if arguments.alone else compare
    print("Means are geometric. A time is the least of all rounds.")
    summaries = []
    for direction in DIRECTIONS:
        if arguments.direction and str(direction) not in arguments.direction:
            continue
        try:
            files = files_for(direction, arguments.places)
            if files and (summary := action(direction, files, arguments)):
                summaries.append(summary)
        except checkers.Unavailable as error:
            print(f"\n{direction}: not measured: {error}")
        sys.stdout.flush()
    if arguments.publish:
        if len(summaries) < len(DIRECTIONS):
            sys.exit("nothing was published, since some directions were not measured")
        publish(summaries)


if __name__ == "__main__":
    main()
