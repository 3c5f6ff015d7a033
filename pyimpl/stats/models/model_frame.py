"""`model.frame`: the variables of a formula, side by side."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from pyimpl.language.code import Language
from pyimpl.language.deparse import label_of
from pyimpl.language.tree import Node
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.match_fun import match_fun
from pyimpl.runtime.registry import FUNCTIONS
from pyimpl.runtime.roles import InData
from pyimpl.runtime.traits import PURE
from pyimpl.stats.models.formula import evaluate_among, held_formula, read_formula
from pyimpl.stats.models.formula_terms import Terms, terms_of
from pyimpl.stats.models.frame_terms import data_classes, predictor_code
from pyimpl.stats.models.na_action import na_omit, take_rows
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, is_absent, text
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.factors import as_factor, codes_in, labels_of
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_INTEGER
from pyimpl.values.structure import axis_labels, names_of, row_count, row_names
from pyimpl.values.value import NULL, Value


def columns_of(data: Value) -> dict[str, Value]:
    """The variables in a model's `data`, the first of each name."""
    if not data.is_null and data.type != "list":
        if data.dim is not None:
            raise RError("'data' must be a data.frame, not a matrix or an array")
        raise RError("'data' must be a data.frame, environment, or list")
    columns: dict[str, Value] = {}
    for name, column in zip(data.attrs.get("names", NULL).data, data.data, strict=False):
        columns.setdefault(name, column)
    return columns


def read_model(formula: Input, data: Input) -> tuple[Terms, Value]:
    """The terms and the data of a modelling function's two first arguments."""
    table = NULL if is_absent(data) else as_value(data)
    columns = list(columns_of(table))
    terms = terms_of(read_formula(formula), None if table.is_null else columns)
    given = held_formula(as_value(formula))
    if isinstance(given, Language) and given.inherits("terms"):
        terms = _as_noted(terms, given)
    return terms, table


def _contents(x: Value) -> object:
    return x.text if isinstance(x, Language) else x.data.tolist()


def _as_noted(terms: Terms, given: Language) -> Terms:
    """Follow the attributes that a model frame, or the user, has set on R's terms."""
    if stored := given.attrs.keys() & {"variables", "factors", "order", "response", "offset"}:
        implied = terms.formula.attributes()
        for name in sorted(stored):
            if _contents(given.attrs[name]) != _contents(implied.get(name, NULL)):
                raise Unsupported(f"terms whose attribute {name} does not follow from the formula")
    if "intercept" in given.attrs:
        terms = replace(terms, intercept=condition(given.attrs["intercept"]))
    if isinstance(predvars := given.attrs.get("predvars"), Language):
        pairs = zip(map(column_name, terms.variables), predvars.tree.operands, strict=True)
        terms = replace(terms, for_new_data=dict(pairs))
    return replace(terms, formula=given)


def column_name(variable: Node) -> str:
    return label_of(variable)


def frame_of(
    terms: Terms,
    data: Value,
    subset: Input = None,
    na_action: Input = MISSING,
    drop_unused_levels: bool = False,
    xlev: Mapping[str, Value] | None = None,
) -> Value:
    """One column for each of `terms.variables`. `xlev` gives factors the levels of a fit."""
    scope = columns_of(data)
    names = [column_name(variable) for variable in terms.variables]
    codes = list(map(terms.for_new_data.get, names, terms.variables))
    columns = [evaluate_among(code, scope, terms.formula) for code in codes]
    predvars = predictor_code(codes, columns)
    frame = build.frame(columns, build.character(names), _row_names(terms, data, names, columns))
    if not is_absent(subset):
        frame = take_rows(frame, as_value(subset))
    frame = _act_on_missing(frame, na_action)
    columns = [
        _with_levels(name, column, (xlev or {}).get(name), drop_unused_levels)
        for name, column in zip(names, frame.data, strict=True)
    ]
    # Row names of a model frame are explicit, so `as.matrix` keeps them. Only the automatic ones
    # of a data frame with two rows stay as they are in R, unless rows are then chosen.
    keeps_two = data.inherits("data.frame") and row_count(frame) == 2
    classes = data_classes(dict(zip(names, columns, strict=True)))
    noted = terms.formula.with_attrs({"predvars": predvars, "dataClasses": classes})
    attrs = frame.attrs | {
        "terms": noted,
        "row.names": frame.attrs["row.names"] if keeps_two else row_names(frame),
    }
    return Value("list", build.objects(columns), attrs)


def _row_names(terms: Terms, data: Value, names: list[str], columns: list[Value]) -> Value:
    counts = [(column.dim or (len(column),))[0] for column in columns]
    for name, column, count in zip(names, columns, counts, strict=True):
        if column.type in ("list", "NULL", "opaque"):
            raise RError(f"invalid type ({column.type}) for variable '{name}'")
        if count != counts[0]:
            raise RError(f"variable lengths differ (found for '{name}')")
    labels = None
    if data.inherits("data.frame"):
        labels = row_names(data)
        if counts and counts[0] == len(labels):
            return data.attrs["row.names"]
    elif terms.has_response:
        labels = axis_labels(columns[0], 0) if columns[0].dim else names_of(columns[0])
    if labels is not None and (not counts or len(labels) == counts[0]):
        return labels
    return build.automatic_row_names(counts[0] if counts else 0)


def _act_on_missing(frame: Value, action: Input) -> Value:
    if action is MISSING:
        return na_omit(frame)
    if is_absent(action):
        return frame
    if callable(action):
        return as_value(action(frame))
    name = text(action, "na.action")
    if not name.startswith("na.") or name not in FUNCTIONS:
        raise RError(f'could not find function "{name}"')
    return as_value(match_fun(name)(frame))


def _with_levels(name: str, column: Value, levels: Value | None, drop_unused: bool) -> Value:
    if levels is None:
        if not (drop_unused and column.inherits("factor")):
            return column
        used = np.unique(column.data[column.data != NA_INTEGER])
        levels = build.character(column.attrs["levels"].data[used - 1])
    labels = labels_of(column).data
    codes = codes_in(labels, levels.data)
    if unknown := set(labels[codes == NA_INTEGER]) - {None}:
        present = [level for level in as_factor(column).attrs["levels"].data if level in labels]
        new = ", ".join(level for level in present if level in unknown)
        raise RError(f"factor {name} has new level{'s' * (len(present) > 1)} {new}")
    coded = build.factor(codes, levels, column.inherits("ordered"))
    return coded.with_attrs({"names": column.attrs.get("names")})


@r_function("model.frame", package="stats", effects=PURE)
def model_frame(
    formula: Input,
    data: Input = None,
    subset: InData = None,
    na_action: Input = MISSING,
    drop_unused_levels: Input = False,
    xlev: Input = None,
) -> Value:
    """A formula's variables as a data frame, without incomplete rows. `subset` is an index.

    >>> print(model_frame("y ~ I(x^2)", {"y": [1, None, 3], "x": [4, 5, 6]}))
      y I(x^2)
    1 1     16
    3 3     36
    """
    terms, table = read_model(formula, data)
    levels = columns_of(as_value(xlev))
    return frame_of(terms, table, subset, na_action, condition(drop_unused_levels), levels)


def row_labels(frame: Value) -> Value:
    return coerce(row_names(frame), "character")
