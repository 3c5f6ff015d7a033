"""Time pyimpl beside R and the Python peers, and check that its answers are R's."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np

import rref
from benchmarks.chart import save_chart
from benchmarks.inputs import LAYOUTS
from benchmarks.measure import Measurement, duration, measure
from benchmarks.row import Row, all_rows

_LINE = "{:<11} {:<18} {:>9} {:>9} {:>7} {:>9} {:>7} {:>9} {:>7} {:>8}  {:<10} {}"
_HEADER = "work,input,R,pyimpl.r,x R,pyimpl,x R,peer,x peer,peak MB,verdict,the peer"


def _line(row: Row, found: Measurement) -> str:
    return _LINE.format(
        row.name,
        row.data.label,
        duration(found.r),
        duration(found.on_r_values),
        f"{found.r / found.on_r_values:.2f}",
        duration(found.plain),
        f"{found.r / found.plain:.2f}",
        "" if found.peer is None else duration(found.peer),
        "" if found.peer is None else f"{found.peer / found.plain:.2f}",
        f"{found.peak_bytes / 1e6:.1f}",
        found.result.verdict,
        row.peer.label if row.peer else "",
    )


def main(arguments: Sequence[str] | None = None) -> int:
    """0 if every answer agrees with R's, and else 1."""
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="the work to time (default: all)")
    parser.add_argument("--input", default="", help="only inputs whose label holds this text")
    parser.add_argument("--layout", choices=LAYOUTS, default="C", help="of the input matrices")
    parser.add_argument("--repeats", type=int, default=3, help="the best of how many timings")
    parser.add_argument("--chart", type=Path, metavar="FILE", help="also draw the ratios here")
    options = parser.parse_args(arguments)
    rows = all_rows()
    known = sorted({row.name for row in rows})
    if unknown := [name for name in options.names if name not in known]:
        parser.error(f"no benchmark {', '.join(unknown)}; choose from {', '.join(known)}")
    rows = [r for r in rows if r.name in (options.names or known) and options.input in r.data.label]
    if not rows:
        parser.error(f"no input has {options.input!r} in its label")
    measured = {}
    with rref.Session(timeout=600) as session:
        r_version = session.eval("paste(R.version.string, 'on', basename(La_library()))")
        print(f"{r_version}; numpy {np.__version__}. A ratio above 1 is in pyimpl's favour.")
        print(_LINE.format(*_HEADER.split(",")))
        for row in rows:
            found = measured[f"{row.name}: {row.data.label}"] = measure(
                row, session, options.layout, options.repeats
            )
            print(_line(row, found).rstrip(), flush=True)
            if not found.result.ok:
                print(found.result)
    if options.chart:
        save_chart(measured, options.chart)
    return 0 if all(found.result.ok for found in measured.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
