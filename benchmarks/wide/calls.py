"""The calls in `calls.txt`, and why some functions have none."""

import re
from pathlib import Path
from typing import NamedTuple

from pyimpl.runtime.registry import FUNCTIONS, draws

_FIXTURE = re.compile(r"(\w+) <- (.+)")
_LAZY = " # lazy"

_NOT_TIMED = {
    "they read, set or test a type, an attribute or one element, whatever the size": """
        $ $<- [[ attr attr<- attributes attributes<- class class<- colnames colnames<- dim dim<-
        dimnames dimnames<- drop I identity inherits invisible is.array is.atomic is.character
        is.complex is.data.frame is.double is.factor is.function is.integer is.list is.logical
        is.matrix is.null is.numeric is.qr is.table is.vector isFALSE isTRUE length levels list mode
        na.pass names names<- NCOL ncol nlevels noquote NROW nrow setNames structure typeof unclass
        unname""",
    "they hand over a part of a fit": """
        coef coefficients df.residual eigenvals fitted fitted.values loadings nobs resid
        residuals""",
    "they work on code, settings, files or messages, not on data": """
        all.vars as.formula colorRampPalette conditionMessage dir.create file.exists formula
        getOption message options RNGkind set.seed setwd stop warning \\""",
    "they work on code, variables, calls or conditions, not on data": """
        %||% ...elt ...length ...names alist as.call as.environment as.expression as.name as.symbol
        assign attach baseenv bquote call conditionCall delete.response deparse deparse1 detach
        emptyenv environment environment<- environmentName errorCondition exists expression force
        get get0 getCall globalenv invokeRestart is.call is.environment is.expression is.language
        is.name is.symbol list2env ls match.arg match.call match.fun mget missing nargs new.env
        oldClass oldClass<- on.exit parent.env parent.frame parse quote reformulate remove rm
        signalCondition simpleCondition simpleError simpleMessage simpleWarning str2lang substitute
        sys.call sys.function terms tryInvokeRestart warningCondition""",
    "their time is that of the code that they are given": """
        eval eval.parent evalq local Negate NextMethod optimize Recall replicate suppressMessages
        suppressWarnings try tryCatch uniroot update UseMethod Vectorize with withCallingHandlers
        within withRestarts withVisible""",
    "they read through the reader that readRDS is timed on": "load",
}
_DRAWING = "they draw or set up a device, so the time is matplotlib's against that of R's device"


class Call(NamedTuple):
    """One line. `sizes` holds the small, the usual and the large n."""

    code: str
    sizes: tuple[int, int, int]
    lazy: bool


def read_calls() -> tuple[str, list[Call]]:
    """R code that promises the fixtures, each with a seed of its own, and the calls."""
    fixtures: list[str] = []
    calls, sizes = [], (0, 0, 0)
    for line in Path(__file__).with_name("calls.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("@"):
            small, usual = map(int, line.split()[1:])
            sizes = (small, usual, 10 * usual)
        elif fixture := _FIXTURE.fullmatch(line):
            seeded = f"{{ set.seed({len(fixtures) + 2}); {fixture[2]} }}"
            fixtures.append(f'delayedAssign("{fixture[1]}", {seeded})')
        elif line and not line.startswith("#"):
            calls.append(Call(line.removesuffix(_LAZY), sizes, line.endswith(_LAZY)))
    return "\n".join(fixtures), calls


def not_timed(timed: set[str]) -> dict[str, list[str]]:
    """The other functions, by the reason. Those that have none are under the empty string."""
    reasons = {name: reason for reason, names in _NOT_TIMED.items() for name in names.split()}
    found: dict[str, list[str]] = {}
    for name in sorted(FUNCTIONS.keys() - timed, key=str.lower):
        found.setdefault(reasons.get(name, _DRAWING if draws(name) else ""), []).append(name)
    return found
