"""The elements of an atomic vector as text, in one common notation."""

import numpy as np

from pyimpl.printing.style import Style
from pyimpl.values.coerce import coerce
from pyimpl.values.digits import choose_notation, representatives, spell_all
from pyimpl.values.na import Array, na_mask
from pyimpl.values.options import OPTIONS
from pyimpl.values.strings import display_width, escape
from pyimpl.values.value import Value


def format_numbers(
    x: Value, digits: int, nsmall: int = 0, scipen: int | None = None, na: str = "NA"
) -> list[str]:
    """A logical, integer, double, complex or raw vector as strings of equal width."""
    scipen = OPTIONS.scipen if scipen is None else scipen
    missing = na_mask(x.data)
    known = x.data[~missing]
    if x.type == "double":
        texts = _doubles(known, digits, nsmall, scipen)
        if len(known) == len(x):
            return texts
    elif x.type == "complex":
        real = _doubles(known.real, digits, nsmall, scipen)
        imaginary = _doubles(np.abs(known.imag), digits, nsmall, scipen)
        signs = ("-" if part < 0 else "+" for part in known.imag)
        texts = [f"{a}{sign}{b}i" for a, sign, b in zip(real, signs, imaginary, strict=True)]
    else:
        texts = coerce(Value(x.type, known), "character").data.tolist()
    width = max(map(len, texts), default=0)
    if len(known) == len(x):
        return [text.rjust(width) for text in texts]
    width = max(width, display_width(na))
    remaining = iter(texts)
    blank = " " * (width - display_width(na)) + na
    return [blank if absent else next(remaining).rjust(width) for absent in missing.tolist()]


def _doubles(data: Array, digits: int, nsmall: int, scipen: int) -> list[str]:
    notation = choose_notation(representatives(data, digits).tolist(), digits, scipen, nsmall)
    finite = np.isfinite(data)
    least = notation.width if finite.any() else 0
    # Adding zero turns -0 into 0.
    template = f"%{least}.{notation.decimals}{'e' if notation.scientific else 'f'}"
    texts = spell_all(template, np.where(finite, data, 0.0) + 0.0)
    for at in np.flatnonzero(~finite).tolist():
        texts[at] = notation.spell(float(data[at]))
    width = max([least, *map(len, texts)])
    return [text.rjust(width) for text in texts]


def format_cells(x: Value, style: Style) -> list[str]:
    """An atomic vector's elements as `print` shows them. Strings are not padded."""
    if x.type != "character":
        return format_numbers(
            x, style.digits, na="NA" if style.na_print is None else style.na_print
        )
    quote = '"' if style.quote else ""
    na = style.na_print if style.na_print is not None else "NA" if quote else "<NA>"
    return [na if text is None else escape(text, quote) for text in x.data]


def type_word(x: Value) -> str:
    return "numeric" if x.type == "double" else x.type
