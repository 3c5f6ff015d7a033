"""Writes the table of `pyimpl.values.r_methods`: `python -m rref.conformance.r_methods`.

pyimpl takes a class if it has registered a method for it, or if a case calls the generic on it.
"""

import gc
from collections import defaultdict
from collections.abc import Sequence

from pyimpl.values import r_methods
from pyimpl.values.dispatch import Methods
from pyimpl.values.registry import FUNCTIONS
from rref.conformance.selection import run_cases
from rref.session import Session

_METHODS = """function(generics) {
  for (package in c("MASS", "vegan")) loadNamespace(package)
  packages <- c("base", "stats", "graphics", "utils", "grDevices", "MASS", "vegan")
  tables <- lapply(packages, function(p)
    if (p == "base") .S3_methods_table else getNamespaceInfo(p, "S3methods")[, 1:2])
  found <- matrix(unlist(do.call(rbind, tables)), ncol = 2L)
  found <- found[found[, 1L] %in% generics, ]
  list(found[, 1L], found[, 2L])
}"""
# These are kinds of vector and table, which each function deals with by itself.
BASIC_CLASSES = frozenset(
    {"default", "character", "double", "integer", "logical", "numeric", "list", "function"}
    | {"array", "matrix", "data.frame", "table", "factor", "ordered", "dist", "AsIs", "noquote"}
    | {"Date", "POSIXct", "POSIXt", "difftime", "formula", "terms", "summaryDefault"}
)
_HEADING = "# A generic, the classes for which R has a method, and the classes that pyimpl takes.\n"


def _write_table() -> None:
    theirs: dict[str, set[str]] = defaultdict(set)
    ours: dict[str, set[str]] = defaultdict(set)
    for methods in (each for each in gc.get_objects() if isinstance(each, Methods)):
        ours[methods.generic] |= methods.by_class.keys()
    with Session() as session:
        generics, classes = session.call(_METHODS, list(FUNCTIONS)).unwrap().data
        for generic, name in zip(generics.data, classes.data, strict=True):
            theirs[generic] |= {name} - BASIC_CLASSES
        known = set().union(*theirs.values())

        def note(generic: str, classes: Sequence[str]) -> None:
            if not theirs[generic].isdisjoint(classes):
                ours[generic].add(next(name for name in classes if name in known))

        vars(r_methods)["require_method"] = note
        run_cases(session)
    rows = (
        (generic, *(" ".join(sorted(side[generic] & known)) for side in (theirs, ours)))
        for generic in sorted(theirs)
        if theirs[generic]
    )
    r_methods.TABLE.write_text(_HEADING + "".join("\t".join(row) + "\n" for row in rows), "utf-8")


if __name__ == "__main__":
    _write_table()
