"""`summary` of vectors, factors and lists, and the text of what it returns."""

from typing import Any

import numpy as np

from pyimpl.base.frames.summary import SUMMARY
from pyimpl.base.frames.summary_numbers import (
    MISSING_LABEL,
    SUMMARY_CLASS,
    format_summary,
    print_summary,
    summarise_numbers,
)
from pyimpl.base.frames.summary_times import format_time_summary, print_time_summary
from pyimpl.base.vectors.attributes import class_
from pyimpl.base.vectors.format import FORMAT, format_default
from pyimpl.base.vectors.predicates import mode
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, number
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.dispatch import PRINT
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_INTEGER, missing_mask
from pyimpl.values.structure import is_numeric, length_of, names_of
from pyimpl.values.times import TIME_CLASSES
from pyimpl.values.value import Value


def _texts(fields: dict[str, object]) -> Value:
    attrs = {"names": build.character(fields), "class": SUMMARY_CLASS}
    return build.character(map(str, fields.values())).with_attrs(attrs)


# A data frame hands its settings to every column, so each method takes those of the others.
@SUMMARY.register("default")
def summarise(
    x: Value, *, digits: Input = MISSING, quantile_type: Input = 7, maxsum: Input = MISSING
) -> Value:
    if len(x.dim or ()) == 2:
        given = {
            name: v for name, v in {"digits": digits, "maxsum": maxsum}.items() if v is not MISSING
        }
        return SUMMARY.by_class["matrix"](x, quantile_type=quantile_type, **given)
    if x.type == "logical":
        codes = {"FALSE": 0, "TRUE": 1, MISSING_LABEL: NA_INTEGER}
        counts = {name: np.count_nonzero(x.data == code) for name, code in codes.items()}
        return _texts({"Mode": "logical"} | {name: n for name, n in counts.items() if n})
    if is_numeric(x):
        return summarise_numbers([x], digits, quantile_type)[0]
    if x.type == "list" and len(x):
        return _of_list(x)
    classes = class_(x).data
    numbered = {f"Class{i if len(classes) > 1 else ''}": c for i, c in enumerate(classes, start=1)}
    return _texts({"Length": length_of(x), **numbered, "Mode": mode(x).data[0]})


@SUMMARY.register("table", "POSIXlt")
def _refuse(x: Value, *args: Any, **settings: Any) -> Value:
    raise Unsupported(f"the summary of a value of class {x.classes[0]}")


def _of_list(x: Value) -> Value:
    columns = [
        format_default(build.integer(list(map(length_of, x.data)))).data,
        build.objects((element.classes or ("-none-",))[0] for element in x.data),
        build.objects(mode(element).data[0] for element in x.data),
    ]
    titles = build.character(["Length", "Class", "Mode"])
    table = build.from_array(np.array(columns).T, names_of(x), titles)
    return table.with_attrs({"class": SUMMARY_CLASS})


@SUMMARY.register("factor")
def _of_factor(
    x: Value, maxsum: Input = 100, *, digits: Input = MISSING, quantile_type: Input = 7
) -> Value:
    missing = missing_mask(x.data)
    absent = np.count_nonzero(missing)
    names = x.attrs["levels"].data.tolist()
    counts = np.bincount(x.data[~missing] if absent else x.data, minlength=len(names) + 1)[1:]
    room = _level_limit(maxsum) - bool(absent)
    if len(names) > room:
        if room < 0:
            raise RError("only 0's may be mixed with negative subscripts", "maxsum is too small.")
        order = np.argsort(-counts, kind="stable")
        # The ranks room:n, which stop short of n where room is not whole.
        pooled = slice(max(int(room) - 1, 0), len(names) - (room != int(room)))
        kept, rest = np.delete(order, pooled), order[pooled]
        names = [*(names[i] for i in kept), "(Other)"]
        counts = np.append(counts[kept], counts[rest].sum())
    if absent:
        names, counts = [*names, MISSING_LABEL], np.append(counts, absent)
    return build.integer(counts).with_attrs({"names": build.character(names) if names else None})


def _level_limit(maxsum: Input) -> float:
    given = as_value(maxsum)
    if len(given) != 1 or missing_mask(given.data)[0]:
        # R's error is that of the `if` which compares it.
        condition(build.logical([NA_INTEGER] * len(given)))
    return number(given, "maxsum")


@FORMAT.register("summaryDefault")
def _format(x: Value, **settings: Any) -> Value:
    of_times = TIME_CLASSES.intersection(x.classes)
    return format_time_summary(x, **settings) if of_times else format_summary(x, **settings)


@PRINT.register("summaryDefault")
def _print(x: Value, **settings: Any) -> str:
    of_times = TIME_CLASSES.intersection(x.classes)
    return print_time_summary(x, **settings) if of_times else print_summary(x, **settings)
