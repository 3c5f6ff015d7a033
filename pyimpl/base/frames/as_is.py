"""`I`, and how its values are formatted."""

from typing import Any

from pyimpl.base.vectors.format import FORMAT, format_default
from pyimpl.base.vectors.print import without_class
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE
from pyimpl.values import build
from pyimpl.values.coerce import coerce
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.value import Value

_WIDTH = 12


@r_function("I", effects=PURE)
def I(x: Input) -> Value:  # noqa: E743
    """Mark a value to be taken as it is."""
    value = as_value(x)
    return value.with_attrs({"class": build.character(dict.fromkeys(("AsIs", *value.classes)))})


@FORMAT.register("AsIs")
def _format(x: Value, **settings: Any) -> Value:
    """Each number by itself, with all its digits, cut to the width."""
    value = without_class(x, "AsIs")
    if value.type in ("character", "list") or value.classes:
        return FORMAT(value, **settings)
    width = max(settings.get("width") or _WIDTH, 6)
    texts = ("NA" if text is None else text for text in coerce(value, "character").data)
    cut = (text if len(text) <= width else text[: width - 4] + "...." for text in texts)
    shape = {name: value.attrs.get(name) for name in ("dim", "dimnames")}
    return format_default(build.character(cut).with_attrs(shape), justify="right")
