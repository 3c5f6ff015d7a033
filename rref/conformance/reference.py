"""The table of functions in docs/reference.md: `python -m rref.conformance.reference`."""

import argparse
from collections import Counter
from pathlib import Path

import pyimpl
from pyimpl import r
from pyimpl.values.registry import FUNCTIONS, Entry
from rref.conformance.catalogue import load_cases
from rref.conformance.runner import CaseRunner
from rref.session import Session

_INTRODUCTION = """\
# Function reference

Generated from the code by `python -m rref.conformance.reference`.

`r.NAME` returns R values, and `pyimpl.NAME` numpy and pandas ones. A function takes R's
arguments, with `.` as `_`, apart from those refused. Cases are the lines of `rref verify` that
call it. Operators and subscripts are written as in [values.md](values.md).

| R | Package | Python | Arguments refused | Cases |
|---|---|---|---|--:|
"""


def case_counts(session: Session) -> Counter[str]:
    """For each function, the cases in which both sides call it."""
    called = CaseRunner(session).functions_called(load_cases())
    return Counter(name for names in called for name in set(names))


def _code(names: list[str] | tuple[str, ...]) -> str:
    return ", ".join(f"`{name}`".replace("|", "\\|") for name in names)


def _row(entry: Entry, cases: int) -> str:
    # An alias such as `r.list` comes before the name that it was defined under.
    names = sorted(name for name, item in vars(r).items() if item is entry.function)[:1]
    python = [f"r.{name}" for name in names]
    python += [
        f"pyimpl.{name}"
        for name in names
        if getattr(vars(pyimpl).get(name), "__wrapped__", None) is entry.function
    ]
    cells = _code([entry.r_name]), entry.package, _code(python) or "syntax", _code(entry.refused)
    return f"| {' | '.join(cells)} | {cases} |\n"


def reference_page(counts: Counter[str]) -> str:
    entries = sorted(FUNCTIONS.values(), key=lambda entry: (entry.r_name.lower(), entry.r_name))
    return _INTRODUCTION + "".join(_row(entry, counts[entry.r_name]) for entry in entries)


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the table of pyimpl's functions.")
    parser.add_argument("page", nargs="?", type=Path, default=Path("docs/reference.md"))
    page = parser.parse_args().page
    with Session() as session:
        page.write_text(reference_page(case_counts(session)), "utf-8")


if __name__ == "__main__":
    main()
