"""`summary` of vectors, factors and lists, and its text."""

from typing import Any

import numpy as np

from pyimpl.base.attributes import class_
from pyimpl.base.format import FORMAT, format_default
from pyimpl.base.predicates import mode
from pyimpl.base.print import print_table
from pyimpl.base.round import zapsmall
from pyimpl.base.summary import SUMMARY
from pyimpl.kernels.quantiles import quantiles
from pyimpl.kernels.rounding import signif_to
from pyimpl.kernels.sums import long_sums, refined_means
from pyimpl.printing.default import print_default
from pyimpl.values import build
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.dispatch import PRINT
from pyimpl.values.na import NA_INTEGER, NA_REAL, missing_mask
from pyimpl.values.options import OPTIONS
from pyimpl.values.structure import is_numeric, names_of
from pyimpl.values.value import Value

_CLASS = {"class": build.character(["summaryDefault", "table"])}
_STATISTICS = ("Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max.")
_QUARTILES = np.linspace(0, 1, 5)
_MISSING = "NA's"


def _labelled(values: Value, names: list[str]) -> Value:
    return values.with_attrs({"names": build.character(names), **_CLASS})


def _texts(**fields: object) -> Value:
    return _labelled(build.character(map(str, fields.values())), list(fields))


@SUMMARY.register("default")
def summarise(
    x: Value, digits: int | None = None, quantile_type: int = 7, maxsum: int | None = None
) -> Value:
    """`maxsum` concerns only factors, and a data frame passes it to every column."""
    if len(x.dim or ()) == 2:
        return SUMMARY.by_class["matrix"](x)
    if x.type == "logical":
        counts = {"FALSE": 0, "TRUE": 1, _MISSING: NA_INTEGER}
        found = {name: np.count_nonzero(x.data == code) for name, code in counts.items()}
        return _texts(Mode="logical", **{name: n for name, n in found.items() if n})
    if is_numeric(x):
        return _of_numbers(x, digits, quantile_type)
    if x.type == "list" and len(x):
        return _of_list(x)
    return _texts(Length=len(x), Class=class_(x).data[0], Mode=mode(x).data[0])


@SUMMARY.register("table", "Date", "POSIXct", "difftime")
def _refuse(x: Value, **settings: Any) -> Value:
    raise Unsupported(f"the summary of a value of class {x.classes[0]}")


def _of_numbers(x: Value, digits: int | None, quantile_type: int) -> Value:
    if quantile_type not in range(1, 10):
        raise RError("'type' must be an integer from 1 to 9")
    missing = missing_mask(x.data)
    absent = np.count_nonzero(missing)
    known = coerce(x, "double").data
    known = known[~missing] if absent else known
    statistics = np.array([NA_REAL, NA_REAL, NA_REAL, np.nan, NA_REAL, NA_REAL])
    if len(known):
        statistics[[0, 1, 2, 4, 5]] = quantiles(known, _QUARTILES, quantile_type)
        exact_sum = x.type == "integer"
        statistics[3] = long_sums(known) / len(known) if exact_sum else refined_means(known)
    if digits is not None:
        statistics = signif_to(statistics, digits)
    if not absent:
        return _labelled(build.double(statistics), list(_STATISTICS))
    return _labelled(build.double([*statistics, absent]), [*_STATISTICS, _MISSING])


def _of_list(x: Value) -> Value:
    lengths = [3 if e.inherits("formula") else 1 if e.type == "opaque" else len(e) for e in x.data]
    columns = [
        format_default(build.integer(lengths)).data,
        build.objects((element.classes or ("-none-",))[0] for element in x.data),
        build.objects(mode(element).data[0] for element in x.data),
    ]
    titles = build.character(["Length", "Class", "Mode"])
    return build.from_array(np.array(columns).T, names_of(x), titles).with_attrs(_CLASS)


@SUMMARY.register("factor")
def _of_factor(x: Value, maxsum: int = 100, **for_numbers: Any) -> Value:
    missing = missing_mask(x.data)
    names = x.attrs["levels"].data.tolist()
    counts = np.bincount(x.data[~missing] - 1, minlength=len(names)).tolist()
    room = maxsum - bool(missing.any())
    if len(names) > room:
        order = sorted(range(len(names)), key=lambda i: -counts[i])
        kept, rest = order[: max(room - 1, 0)], order[max(room - 1, 0) :]
        names = [*(names[i] for i in kept), "(Other)"]
        counts = [*(counts[i] for i in kept), sum(counts[i] for i in rest)]
    if missing.any():
        names, counts = [*names, _MISSING], [*counts, np.count_nonzero(missing)]
    return build.integer(counts).with_attrs({"names": build.character(names) if names else None})


def default_digits() -> int:
    return max(3, OPTIONS.digits - 3)


def _zapped(x: Value, digits: int) -> Value:
    data = coerce(x, "double").data.copy()
    finite = np.isfinite(data)
    data[finite] = zapsmall(build.double(data[finite]), digits).data
    return Value("double", data)


@FORMAT.register("summaryDefault")
def format_summary(x: Value, digits: int | None = None, zdigits: int = 4, **settings: Any) -> Value:
    if x.type == "character":
        return format_default(x, **settings)
    digits = default_digits() if digits is None else digits
    names = x.attrs["names"]
    counted = names.data == _MISSING
    texts = np.empty(len(x), dtype=object)
    statistics = Value("double", _zapped(x, digits + zdigits).data[~counted])
    texts[~counted] = format_default(statistics, digits=digits, **settings).data
    texts[counted] = coerce(Value(x.type, x.data[counted]), "character").data
    return Value("character", texts, {"names": names})


@PRINT.register("summaryDefault")
def _print(x: Value, digits: int | None = None, zdigits: int = 4, **settings: Any) -> str:
    if x.type == "character":
        return print_table(x, **settings)
    if _MISSING not in x.attrs["names"].data:
        digits = default_digits() if digits is None else digits
        zapped = _zapped(x, digits + zdigits).with_attrs(x.attrs)
        return print_table(zapped, digits=digits, **settings)
    settings.setdefault("quote", False)
    return print_default(format_summary(x, digits, zdigits), **settings)
