"""`str`."""

import itertools
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pyimpl.base.vectors.format import format_default
from pyimpl.kernels.rounding import signif_to
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import Effects
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, flag, number, whole
from pyimpl.values.conditions import Unsupported
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.options import OPTIONS
from pyimpl.values.strings import display_width, escape
from pyimpl.values.structure import row_count
from pyimpl.values.value import NULL, Opaque, Value

_TYPE_WORDS = {
    "logical": "logi",
    "integer": "int",
    "double": "num",
    "complex": "cplx",
    "character": "chr",
    "raw": "raw",
}
# How many elements are shown for each unit of `vec.len`.
_SHARES = {"logical": 1.5, "integer": 2.5, "complex": 0.75, "character": 1, "raw": 1}
_TRUNCATED = "| __truncated__"
_ROOM_FOR_LEVELS = 13


@dataclass(frozen=True)
class _View:
    """The arguments of `str`. Without `vec_len`, strings fill the line."""

    max_level: float
    vec_len: float | None
    digits: int
    nchar_max: int
    give_attr: bool
    give_head: bool
    give_length: bool | None
    width: int
    list_len: int
    level: int = 0
    indent: str = " "
    # The heading of a data frame at the top has given the length of its columns.
    in_columns: bool = False

    @property
    def unit(self) -> float:
        return 4 if self.vec_len is None else self.vec_len

    def deeper(self) -> "_View":
        return replace(self, level=self.level + 1, indent=f"{self.indent} ..", vec_len=self.unit)


@r_function(
    "str",
    package="utils",
    refused=(
        *("drop.deparse.attr", "nest.lev", "indent.str", "comp.str", "no.list", "envir"),
        *("strict.width", "formatNum", "deparse.lines"),
    ),
    invisible=True,
    effects=Effects.PRINTS,
)
def str_(
    object: Input,
    max_level: Input = MISSING,
    vec_len: Input = MISSING,
    digits_d: Input = 3,
    nchar_max: Input = 128,
    give_attr: Input = True,
    *,
    give_head: Input = True,
    give_length: Input = MISSING,
    width: Input = MISSING,
    list_len: Input = 99,
) -> Value:
    """Write the structure of a value, a line for each part.

    >>> _ = str_({"depth": [1.5, 20.25]})
    List of 1
     $ depth: num [1:2] 1.5 20.2
    """
    view = _View(
        np.nan if max_level is MISSING else number(max_level, "max.level"),
        None if vec_len is MISSING else number(vec_len, "vec.len"),
        whole(digits_d, "digits.d"),
        whole(nchar_max, "nchar.max"),
        flag(give_attr, "give.attr"),
        flag(give_head, "give.head"),
        None if give_length is MISSING else flag(give_length, "give.length"),
        OPTIONS.width if width is MISSING else whole(width, "width"),
        whole(list_len, "list.len"),
    )
    sys.stdout.write(_describe(as_value(object), view))
    return NULL


def _describe(x: Value, view: _View) -> str:
    if x.is_null:
        return " NULL\n"
    if own_layout := {"Date", "POSIXt", "difftime", "ts", "dendrogram"}.intersection(x.classes):
        raise Unsupported(f"str of a value of class {own_layout.pop()}")
    if x.inherits("terms") and "variables" not in x.attrs:
        raise Unsupported("str of the terms of a model, which lack R's attributes")
    if isinstance(x, Opaque):
        inner = replace(view, indent=f"{view.indent} ..") if x.classes else view
        return _language(x, view) + _attributes(x, ("class", "srcref"), inner)
    if x.inherits("data.frame"):
        return _frame(x, view)
    if x.type == "list":
        if len(x):
            text = f"List of {len(x)}\n{_elements(x, view)}"
        else:
            text = " Named list()\n" if "names" in x.attrs else " list()\n"
        return text + _attributes(x, ("names",), view)
    if x.inherits("factor"):
        return _factor(x, view) + _attributes(x, ("levels", "class"), view)
    return _vector(x, view) + _attributes(x, ("dim", "class"), view)


def _attributes(x: Value, shown_already: tuple[str, ...], view: _View) -> str:
    inner = replace(view.deeper(), in_columns=False)
    return "".join(
        f'{view.indent}- attr(*, "{name}")={_describe(attribute, inner)}'
        for name, attribute in x.attrs.items()
        if view.give_attr and name not in shown_already
    )


def _elements(x: Value, view: _View) -> str:
    if view.level >= view.max_level:
        return ""
    names = format_default(x.attrs["names"]).data if "names" in x.attrs else [""] * len(x)
    text = "".join(
        f"{view.indent}$ {name}:{_describe(element, view.deeper())}"
        for name, element in zip(names[: view.list_len], x.data, strict=False)
    )
    return text + f"{view.indent} [list output truncated]\n" * (len(x) > view.list_len)


def _frame(x: Value, view: _View) -> str:
    others = ", ".join(f"‘{name}’" for name in x.classes if name != "data.frame")
    heading = f"Classes {others} and " * bool(others) + f"'data.frame':\t{row_count(x)} obs. of "
    heading += f" {len(x)} variable{'s' * (len(x) != 1)}{':' * bool(len(x))}\n"
    inner = replace(view, in_columns=True) if view.level == 0 else view
    return heading + _elements(x, inner) + _attributes(x, ("names", "row.names", "class"), view)


def _language(x: Opaque, view: _View) -> str:
    if x.typeof == "environment":
        return f"{x.text} \n"
    if x.typeof not in ("language", "symbol"):
        raise Unsupported(f"str of a value of type {x.typeof}")
    quoted = ", ".join(f"'{name}'" for name in x.classes)
    heading = f"Class{'es' * (len(x.classes) > 1)} {quoted} " if quoted else ""
    return f"{heading} {x.typeof} {_shortened(' '.join(x.text.splitlines()), view)}\n"


def _shortened(text: str, view: _View, closing: str = "") -> str:
    if display_width(text) <= view.nchar_max:
        return text
    room = view.nchar_max - len(_TRUNCATED) - len(closing)
    used = itertools.accumulate(map(display_width, text))
    return text[: sum(width <= room for width in used)] + closing + _TRUNCATED


def _quoted(text: str | None, view: _View) -> str:
    return "NA" if text is None else _shortened(escape(text, '"'), view, '"')


def _factor(x: Value, view: _View) -> str:
    levels, ordered = x.attrs["levels"].data, x.inherits("ordered")
    shown: list[str] = []
    for level in levels:
        if sum(len(text) + 1 for text in shown) > _ROOM_FOR_LEVELS:
            shown.append("..")
            break
        shown.append(_quoted(level, view))
    head = f" {'Ord.factor' if ordered else 'Factor'}{_extents(x) if x.dim else ''}"
    head += f" w/ {len(levels)} level{'s' * (len(levels) != 1)}"
    head += f"{' ' * bool(shown)}{('<' if ordered else ',').join(shown)}:"
    return _line(head, build.integer(x.data), round(_SHARES["integer"] * view.unit), view)


def _extents(x: Value) -> str:
    dim = x.dim or (len(x),)
    ranges = ", ".join(f"1:{n}" if n > 1 else "1" if n else "0 " for n in dim)
    return f"{' ' * bool(len(x))}[{ranges}{'(1d)' * (x.dim is not None and len(dim) == 1)}]"


def _vector(x: Value, view: _View) -> str:
    head = f" '{x.classes[0]}'" if x.classes else ""
    head += f"{' Named' * ('names' in x.attrs and x.dim is None)} {_TYPE_WORDS[x.type]}"
    if x.dim is not None:
        head += _extents(x)
    elif view.give_length is False or (view.give_length is None and view.in_columns):
        head += " " * (len(x) > 1)
    elif len(x) != 1:
        head += _extents(x) if len(x) else "(0)"
    if x.type == "character" and view.vec_len is None:
        room = view.width - 4 - len(head)
        count = max(1, sum(1 for _ in itertools.takewhile(room.__gt__, _running_widths(x))))
    elif x.type == "double":
        count = round(view.unit * (2.5 if _are_short(x, view) else 1.25))
    else:
        count = round(view.unit * _SHARES[x.type])
    return _line(head, x, count, view)


def _running_widths(x: Value) -> Iterator[int]:
    return itertools.accumulate(3 + display_width(text or "") for text in x.data)


def _are_short(x: Value, view: _View) -> bool:
    """Whether the first numbers need no more digits than are shown."""
    first = x.data[: round(2.5 * view.unit)]
    sizes = np.abs(first[~np.isnan(first) & (first != 0)])
    if not ((sizes > 1e-10) & (sizes < 1e10)).all():
        return False
    return bool((np.abs(sizes - signif_to(sizes, view.digits)) <= 9e-16 * sizes).all())


def _line(head: str, x: Value, count: int, view: _View) -> str:
    first = Value(x.type, x.data[:count])
    if x.type == "character":
        cells = [_quoted(text, view) for text in first.data]
    else:
        texts = format_default(first, trim=True, digits=view.digits, drop0trailing=True).data
        cells = [text.replace(" ", "") for text in texts]
    return f"{f'{head} ' * view.give_head}{' '.join(cells)}{' ...' * (len(x) > count)}\n"
