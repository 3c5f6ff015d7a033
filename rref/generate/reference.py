"""The table of functions in docs/reference.md."""

from collections import Counter

from pyimpl.runtime.registry import FUNCTIONS, Entry
from rref.conformance.catalogue import load_cases
from rref.conformance.runner import CaseRunner
from rref.session import Session

_INTRODUCTION = """\
# Function reference

Generated from the code by `python -m rref.generate`.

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
    python = [f"r.{entry.python_name}"] if entry.python_name else []
    python += [f"pyimpl.{entry.python_name}"] if entry.plain else []
    cells = _code([entry.r_name]), entry.package, _code(python) or "syntax", _code(entry.refused)
    return f"| {' | '.join(cells)} | {cases} |\n"


def reference_page(counts: Counter[str]) -> str:
    entries = sorted(FUNCTIONS.values(), key=lambda entry: (entry.r_name.lower(), entry.r_name))
    return _INTRODUCTION + "".join(_row(entry, counts[entry.r_name]) for entry in entries)
