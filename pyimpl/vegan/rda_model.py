"""The tables of a constrained ordination, from a formula or from data frames."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pyimpl.base.vectors.as_matrix import as_matrix
from pyimpl.language.code import Language
from pyimpl.language.deparse import deparse
from pyimpl.runtime.search_path import FOR_FORMULAS
from pyimpl.stats.models.formula import evaluate_among, read_formula
from pyimpl.stats.models.formula_terms import Terms, terms_of
from pyimpl.stats.models.model_frame import column_name, columns_of, frame_of, read_model
from pyimpl.stats.models.model_matrix import as_model_factor, design
from pyimpl.stats.models.na_action import take_rows
from pyimpl.values import build
from pyimpl.values.arguments import is_absent
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.structure import axis_labels, shaped
from pyimpl.values.value import NULL, Value


class Predictors(NamedTuple):
    """`assign` gives the term of each column of `matrix`."""

    matrix: Value
    factors: dict[str, Value]
    assign: Value = NULL


class Model(NamedTuple):
    """`fields` are those that only a fit from a formula has."""

    response: Value
    constraints: Predictors | None
    conditions: Predictors | None
    fields: dict[str, Value]
    formula: str = ""


def predictors_of(given: Input) -> Predictors | None:
    if is_absent(given):
        return None
    table = as_value(given)
    if not table.inherits("data.frame"):
        return Predictors(table, {})
    terms, _ = read_model("~ .", table)
    return _predictors(terms, frame_of(terms, table, na_action=None))


def _factors(terms: Terms, frame: Value) -> dict[str, Value]:
    columns = columns_of(frame)
    return {
        name: factor
        for name in map(column_name, terms.variables)
        if columns[name].type != "logical"
        and (factor := as_model_factor(columns[name])) is not None
    }


def _predictors(terms: Terms, frame: Value) -> Predictors | None:
    if not terms.terms:
        return None
    full, start = design(terms, frame), int(terms.intercept)
    names = build.character(as_value(axis_labels(full, 1)).data[start:])
    matrix = build.from_array(shaped(full)[:, start:], axis_labels(full, 0), names)
    assign = build.integer(full.attrs["assign"].data[start:])
    return Predictors(matrix, _factors(terms, frame), assign)


def _sum_of(labels: Sequence[str], formula: Language, intercept: bool = True) -> Terms:
    source = f"~ {' + '.join(labels) or 1}{'' if intercept else ' - 1'}"
    return terms_of(read_formula(source, env=formula.env))


def model_of_formula(formula: Input, data: Input, na_action: Input, subset: Input) -> Model:
    terms, table = read_model(formula, data)
    if not terms.has_response:
        raise RError("subscript out of bounds", "The formula needs the table on its left side.")
    whole, special, labels = terms.formula, terms.calls_of("Condition"), terms.labels
    # Unlike the other variables, the response is looked for outside the data first.
    outside = whole.env or FOR_FORMULAS
    columns = {name: x for name, x in columns_of(table).items() if outside.holder(name) is None}
    response = evaluate_among(terms.variables[0], columns, whole)
    free = [label for label, term in zip(labels, terms.terms, strict=True) if not term & special]
    fixed = [deparse(terms.variables[i].operands[0]) for i in sorted(special)]
    constraints, conditions = _sum_of(free, whole, terms.intercept), _sum_of(fixed, whole)
    frame = frame_of(_sum_of(fixed + free, whole), table, subset, na_action, True)
    fields = {}
    if not is_absent(subset):
        response = take_rows(as_matrix(response), as_value(subset))
    if (omitted := frame.attrs.get("na.action")) is not None:
        if omitted.inherits("exclude"):
            raise Unsupported("na.exclude in rda")
        fields["na.action"] = omitted
        response = take_rows(as_matrix(response), build.integer(np.negative(omitted.data)))
        fields["residuals.zombie"] = build.logical(np.ones(len(shaped(response))))
    if not is_absent(subset):
        fields["subset"] = as_value(subset)
    constraining = _predictors(constraints, frame)
    joint = _sum_of(_sum_of(free + fixed, whole).labels, whole, terms.intercept)
    levels = {name: factor.attrs["levels"] for name, factor in _factors(joint, frame).items()}
    ordered = build.logical([column.inherits("ordered") for column in frame.data])
    information = {
        "terms": joint.formula,
        "assign": NULL if constraining is None else constraining.assign,
        "xlev": build.record(levels) if len(frame) else NULL,
        "ordered": ordered.with_attrs({"names": frame.attrs["names"]})
        if len(frame)
        else build.record({}),
    }
    fields |= {"terms": whole, "terminfo": build.record(information)}
    source = read_formula(formula).text
    return Model(response, constraining, _predictors(conditions, frame), fields, source)
