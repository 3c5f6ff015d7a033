"""Plotting `y ~ x`."""

from collections.abc import Callable
from typing import Any

from pyimpl.base.frames.data_frame import as_data_frame
from pyimpl.graphics.engine.devices import current_device
from pyimpl.graphics.plots.plot import PLOT
from pyimpl.graphics.plots.points import LINES, POINTS
from pyimpl.graphics.plots.text import TEXT
from pyimpl.language.deparse import deparse
from pyimpl.stats.models.formula import evaluate_among, read_formula
from pyimpl.stats.models.formula_terms import terms_of
from pyimpl.values.arguments import is_absent
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.value import Value


def formula_columns(formula: Input, data: Input) -> list[tuple[str, Value]]:
    """The response and the one explanatory variable, each with its label."""
    found = formula_variables(formula, data)
    if len(found) != 2 or read_formula(formula).text.startswith("~"):
        raise Unsupported("plotting a formula that is not of the form y ~ x")
    return found


def formula_variables(formula: Input, data: Input) -> list[tuple[str, Value]]:
    """Each variable with its label."""
    model = read_formula(formula)
    columns: dict[str, Value] = {}
    if not is_absent(data):
        table = as_value(data) if as_value(data).type == "list" else as_data_frame(data)
        columns = dict(zip(table.attrs["names"].data, table.data, strict=True))
    terms = terms_of(model, list(columns) or None)
    found = [(deparse(node), evaluate_among(node, columns, model)) for node in terms.variables]
    for label, column in found:
        if len(column) != len(found[0][1]):
            raise RError(f"variable lengths differ (found for '{label}')")
    return found


@PLOT.register("formula")
def _plot_formula(formula: Value, data: Input = None, **settings: Input) -> Any:
    (ylab, y), (xlab, x) = formula_columns(formula, data)
    if y.inherits("factor"):
        raise Unsupported("plotting a formula whose response is a factor")
    PLOT(x, y, **{"xlab": xlab, "ylab": ylab, **settings})
    return current_device().current_panel().axes


def _adding(generic: Callable[..., Any]) -> Callable[..., Any]:
    def method(formula: Value, data: Input = None, **settings: Input) -> Any:
        (_, y), (_, x) = formula_columns(formula, data)
        return generic(x, y, **settings)

    return method


for _generic in (POINTS, LINES, TEXT):
    _generic.register("formula")(_adding(_generic))
