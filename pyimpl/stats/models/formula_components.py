"""The formula forms of `prcomp` and `princomp`."""

from collections.abc import Callable
from dataclasses import replace

from pyimpl.stats.models.model_frame import frame_of, read_model
from pyimpl.stats.models.model_matrix import design
from pyimpl.stats.models.na_action import padded
from pyimpl.values import build
from pyimpl.values.conditions import RError
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.structure import is_numeric
from pyimpl.values.value import Value


def data_among(data: Input, *flags: tuple[Input, bool]) -> tuple[Input, list[Input]]:
    """A formula's `data` comes second, where the default method has a flag.

    Each flag is paired with its default, which it gets back if it held the data.
    """
    settings: list[Input] = []
    for given, default in flags:
        is_table = data is None and as_value(given).type == "list"
        data = given if is_table else data
        settings.append(default if is_table else given)
    return data, settings


def fit_to_formula(
    fit: Callable[[Value], Value],
    formula: Input,
    data: Input,
    subset: Input,
    na_action: Input,
    call: Value,
) -> Value:
    """`fit` of the formula's columns, with the call and the rows that were left out."""
    terms, table = read_model(formula, data)
    if terms.has_response:
        raise RError("response not allowed in formula")
    frame = frame_of(terms, table, subset, na_action)
    used = sorted(frozenset[int]().union(*terms.terms))
    if others := [frame.attrs["names"].data[i] for i in used if not is_numeric(frame.data[i])]:
        note = f"Not numeric: {', '.join(others)}."
        raise RError("PCA applies only to numerical variables", note)
    matrix = design(replace(terms, intercept=False), frame)
    found = fit(matrix.with_attrs({"assign": None, "contrasts": None}))
    fields = dict(zip(found.attrs["names"].data, found.data, strict=True)) | {"call": call}
    if (omitted := frame.attrs.get("na.action")) is not None:
        fields["na.action"] = omitted
        for name in fields.keys() & {"x", "scores"}:
            fields[name] = fields[name] if fields[name].is_null else padded(fields[name], omitted)
    return build.record(fields, *found.classes)


def refuse_without_formula(function: str, *unused: bool) -> None:
    if not all(unused):
        raise TypeError(f"{function} takes `data`, and a choice of its rows, only with a formula")
