"""Setting pandas' labels against R's names, which are always text."""

import datetime
import numbers
import re
from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np
import pandas as pd

from pyimpl.values import build
from pyimpl.values.labels import Label
from pyimpl.values.value import Value

_INTERVAL = re.compile(r"([(\[])([^,]+),([^,]+)([)\]])")


def shared_labels(
    ours: Value | None, theirs: Value | None, are_keys: bool = False
) -> tuple[Value | None, Value | None]:
    """Both as text, with Python's spelled as R's where they mean the same. None if one has none."""
    if ours is None or theirs is None:
        return None, None
    origins = [label.origin if isinstance(label, Label) else None for label in ours.data]
    expected = theirs.data.tolist()
    counts = all(type(origin) is int and origin == n for n, origin in enumerate(origins))
    if counts and Counter(ours.data.tolist()) != Counter(expected):
        return None, None
    # pandas numbers rows from 0 and R from 1.
    from_one = [str(n + 1) if type(n) is int else n for n in origins]
    are_keys |= getattr(getattr(ours, "index", None), "name", None) is not None
    if Counter(from_one) == Counter(expected) and (0 in origins or not are_keys):
        spelled: Sequence[Hashable] = from_one
    else:
        spelled = as_r_spells([getattr(label, "origin", label) for label in ours.data], expected)
    return Value("character", build.objects(spelled)), Value("character", theirs.data)


def as_r_spells(labels: Sequence[Hashable], names: Sequence[str | None]) -> list[str | None]:
    """Each label as the name of R's that means it, such as "4" for 4.0 or "25%" for 0.25."""
    if "(Intercept)" in names:
        labels = ["(Intercept)" if label == "Intercept" else label for label in labels]
    if all(label is None or isinstance(label, str) for label in labels):
        return list(labels)  # type: ignore[arg-type]
    by_meaning = {_meaning_of_name(name): name for name in names if name is not None}
    return [
        label
        if label is None or isinstance(label, str)
        else by_meaning.get(_meaning(label))
        or by_meaning.get(_as_percentage(label))
        or str(Label.of(label))
        for label in labels
    ]


def _as_percentage(label: Hashable) -> str | None:
    """As `quantile` names a probability."""
    return f"{100 * label:.7g}%" if isinstance(label, float) else None


def _meaning(label: Hashable) -> Hashable:
    if isinstance(label, bool | np.bool_):
        return str(label).upper()
    if isinstance(label, numbers.Real):
        return f"{float(label):.15g}"
    if isinstance(label, pd.Interval):
        ends = (_meaning(end) for end in (label.left, label.right))
        return "[" if label.closed_left else "(", *ends, "]" if label.closed_right else ")"
    if isinstance(label, datetime.date):
        return str(pd.Timestamp(label)).removesuffix(" 00:00:00")
    return None


def _meaning_of_name(name: str) -> Hashable:
    if interval := _INTERVAL.fullmatch(name):
        return (
            interval[1],
            _meaning_of_name(interval[2]),
            _meaning_of_name(interval[3]),
            interval[4],
        )
    try:
        return _meaning(float(name))
    except ValueError:
        return name
