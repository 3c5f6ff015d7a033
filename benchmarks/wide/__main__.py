"""Time every function that works on data beside R, at three sizes, and check its answers."""

import argparse
import csv
import sys
import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path

import rref
from benchmarks.measure import duration
from benchmarks.wide.calls import Call, not_timed, read_calls
from benchmarks.wide.timing import Timing, functions_of, time_calls

_SLOWEST_ALLOWED = 3
# A ratio that rises by less than this is within the noise of caches and of the clock.
_GROWTH_MARGIN = 2
_LINE = "{:<44.44} {:>9} {:>9} {:>9} {:>7} {:>7} {:>7} {:>8} {:>7}  {}"
_HEADER = "call,large n,R,pyimpl,small,usual,large,R grows,we grow,verdict"


def _line(call: Call, timings: list[Timing]) -> str:
    _, usual, large = timings
    return _LINE.format(
        call.code,
        f"{call.sizes[-1]:,}",
        duration(large.r),
        duration(large.ours),
        *(f"{timing.ratio:.2f}" for timing in timings),
        f"{large.r / usual.r:.1f}",
        f"{large.ours / usual.ours:.1f}",
        next((timing for timing in timings if not timing.result.ok), large).result.verdict,
    )


def _grows_faster(timings: list[Timing]) -> bool:
    """Than in R, and than the data."""
    _, usual, large = timings
    return large.ours / usual.ours > _GROWTH_MARGIN * max(large.r / usual.r, 10)


def _print_table(found: Mapping[Call, list[Timing]]) -> None:
    print("small, usual, large: pyimpl's time over R's. grows: the large time over the usual one.")
    print(_LINE.format(*_HEADER.split(",")))
    for call, timings in found.items():
        print(_line(call, timings))
    slow = sum(timings[-1].ratio > _SLOWEST_ALLOWED for timings in found.values())
    print(f"\nOver {_SLOWEST_ALLOWED} times R's time on the large input: {slow} of {len(found)}.")
    growing = "; ".join(call.code for call, timings in found.items() if _grows_faster(timings))
    print(f"Growing over {_GROWTH_MARGIN} times as fast as R and the data: {growing or 'none'}.")


def _write_csv(
    path: Path, found: Mapping[Call, list[Timing]], functions: Mapping[Call, str]
) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["function", "call", "n", "r_seconds", "pyimpl_seconds", "verdict"])
        writer.writerows(
            [functions[call], call.code, n, timing.r, timing.ours, timing.result.verdict]
            for call, timings in found.items()
            for n, timing in zip(call.sizes, timings, strict=True)
        )


def main(arguments: Sequence[str] | None = None) -> int:
    """0 if every answer agrees with R's, and else 1."""
    parser = argparse.ArgumentParser("python -m benchmarks.wide", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="R's names (default: all)")
    parser.add_argument("--repeats", type=int, default=3, help="the best of how many timings")
    parser.add_argument("--csv", type=Path, metavar="FILE", help="also write the timings here")
    options = parser.parse_args(arguments)
    fixtures, calls = read_calls()
    with rref.Session(timeout=600) as session:
        functions = functions_of(session, calls)
        if unknown := [name for name in options.names if name not in functions.values()]:
            parser.error(f"no call of {', '.join(unknown)} in benchmarks/wide/calls.txt")
        chosen = {c: name for c, name in functions.items() if name in (options.names or [name])}
        found = time_calls(session, fixtures, chosen, options.repeats)
    found = dict(sorted(found.items(), key=lambda item: -item[1][-1].ratio))
    _print_table(found)
    if not options.names:
        for reason, names in not_timed(set(functions.values())).items():
            print(f"\nNot timed, since {reason or 'nobody has written a call'}:")
            print(textwrap.fill(" ".join(names), 100, initial_indent="  ", subsequent_indent="  "))
    wrong = [
        f"\n{call.code} at n = {n:,}: {timing.result}"
        for call, timings in found.items()
        for n, timing in zip(call.sizes, timings, strict=True)
        if not timing.result.ok
    ]
    print(*wrong, sep="\n")
    if options.csv:
        _write_csv(options.csv, found, functions)
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
