"""A vector or list as R code."""

import numpy as np

from pyimpl.values.coerce import coerce
from pyimpl.values.na import missing_mask, na_mask
from pyimpl.values.names import is_syntactic
from pyimpl.values.strings import escape
from pyimpl.values.value import Opaque, Value

_TYPED_NA = {"integer": "NA_integer_", "double": "NA_real_", "character": "NA_character_"}


def deparse_value(x: Value, exact: bool = True, digits: int = 15) -> str:
    """On one line. `exact` keeps what `as.character` leaves out: attributes, and `L`."""
    if isinstance(x, Opaque):
        return x.text
    if x.is_null:
        return "NULL"
    source = _contents(x, exact, digits)
    others = {name: value for name, value in x.attrs.items() if name != "names"}
    if not exact or not others:
        return source
    tags = (name if is_syntactic(name) else escape(name, '"') for name in others)
    spelled = map("{} = {}".format, tags, (deparse_value(v, True, digits) for v in others.values()))
    return f"structure({source}, {', '.join(spelled)})"


def _contents(x: Value, exact: bool, digits: int) -> str:
    names = x.attrs["names"].data if "names" in x.attrs else None
    if x.type == "list":
        items = [deparse_value(element, exact, digits) for element in x.data]
    elif len(x) == 0:
        return f"{'numeric' if x.type == 'double' else x.type}(0)"
    elif names is None and _is_run(x, exact):
        return f"{int(x.data[0])}:{int(x.data[-1])}"
    else:
        items = _atoms(x, exact, digits)
    if names is not None:
        tags = (name if not name or is_syntactic(name) else f"`{name}`" for name in names)
        items = [f"{tag} = {item}" if tag else item for tag, item in zip(tags, items, strict=True)]
    if x.type != "list" and len(x) == 1 and names is None:
        return items[0]
    return f"{'list' if x.type == 'list' else 'c'}({', '.join(items)})"


def _is_run(x: Value, exact: bool) -> bool:
    if len(x) < 2 or x.type not in (("integer",) if exact else ("integer", "double")):
        return False
    if missing_mask(x.data).any() or not abs(x.data[0]) < 2**31:
        return False
    return bool((x.data == int(x.data[0]) + np.arange(len(x))).all())


def _atoms(x: Value, exact: bool, digits: int) -> list[str]:
    missing = na_mask(x.data)
    na = _TYPED_NA.get(x.type, "NA") if exact and missing.all() else "NA"
    texts = coerce(x, "character").data.tolist()
    if x.type == "character":
        texts = [escape(text or "", '"') for text in texts]
    elif x.type == "integer" and exact:
        texts = [f"{text}L" for text in texts]
    elif x.type == "double" and digits > 15:
        # The shortest text that reads back as the same double.
        texts = [
            repr(number)
            if text is not None and np.isfinite(number) and float(text) != number
            else text
            for number, text in zip(x.data.tolist(), texts, strict=True)
        ]
    return [na if absent else text for text, absent in zip(texts, missing, strict=True)]
