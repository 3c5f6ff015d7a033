"""R values as Python source."""

from pyimpl.values.na import missing_mask, na_mask
from pyimpl.values.value import Opaque, Value

_TYPED_NA = {
    "logical": "r.NA",
    "integer": "r.NA_integer_",
    "double": "r.NA_real_",
    "character": "r.NA_character_",
}


def python_source(x: Value) -> str:
    """An expression over `pyimpl.r` that gives exactly this value."""
    if isinstance(x, Opaque):
        return repr(x.text)
    source = _contents(x)
    if not x.attrs:
        return source
    spelled = {name: python_source(attribute) for name, attribute in x.attrs.items()}
    simple = [
        f"{name}={text}" for name, text in spelled.items() if name in ("dim", "dimnames", "names")
    ]
    odd = [
        f"{name!r}: {text}"
        for name, text in spelled.items()
        if name not in ("dim", "dimnames", "names")
    ]
    return (
        f"r.structure({', '.join([source, *simple] + ['**{' + ', '.join(odd) + '}'] * bool(odd))})"
    )


def _contents(x: Value) -> str:
    if x.is_null:
        return "None"
    if x.type == "list":
        return f"r.list({', '.join(map(python_source, x.data))})"
    if len(x) == 0:
        return f"r.vector({x.type!r})"
    cells = zip(x.data.tolist(), missing_mask(x.data), na_mask(x.data), strict=True)
    items = [_item(x.type, item, missing, na) for item, missing, na in cells]
    if len(items) == 1:
        source = items[0]
    elif any(item.startswith("r.") for item in items):
        source = f"r.c({', '.join(items)})"
    else:
        source = f"[{', '.join(items)}]"
    return (
        f"r.as_integer({source})" if x.type == "integer" and source != "r.NA_integer_" else source
    )


def _item(type_: str, item: object, missing: bool, na: bool) -> str:
    if na:
        return _TYPED_NA.get(type_, "r.NA_complex_")
    if missing:
        return "r.NaN"
    if type_ == "logical":
        return repr(bool(item))
    text = repr(item)
    if type_ in ("double", "complex") and "inf" in text:
        return f"{'float' if type_ == 'double' else 'complex'}({text!r})"
    return text.removesuffix(".0") if type_ == "double" and text != "-0.0" else text
