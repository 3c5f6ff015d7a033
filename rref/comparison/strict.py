"""Comparing two R values: type, shape, attributes, then contents."""

import contextlib

import numpy as np

from pyimpl.language.code import Language
from pyimpl.language.deparse import lines_of
from pyimpl.language.literals import Detail
from pyimpl.language.tree import call
from pyimpl.values.conditions import Unsupported
from pyimpl.values.na import NA_INTEGER
from pyimpl.values.structure import names_of, row_names, shape_of
from pyimpl.values.value import Opaque, Value
from rref.comparison.integers import as_digits
from rref.comparison.numbers import Tolerance, compare_numbers
from rref.comparison.places import Place, quoted
from rref.comparison.result import IDENTICAL, Result, combine, different

# Their deparsed text says what they are; any other opaque value needs R's own bytes.
_KNOWN_BY_TEXT = frozenset({"language", "symbol", "expression", "closure", "builtin", "special"})
# R sends code as text of this width, in which values have no attributes, and with only its class.
_SENT_WIDTH, _SENT_DETAIL = 500, Detail(names=False, attributes=False)


def compare_values(actual: Value, expected: Value, tolerance: Tolerance, place: Place) -> Result:
    alike = actual.type == expected.type and len(actual) == len(expected)
    if not alike or actual.dim != expected.dim:
        return different(
            place.expression, f"Python has {outline(actual)}, R has {outline(expected)}"
        )
    if isinstance(actual, Language) and isinstance(expected, Language):
        actual = _as_sent(actual, expected)
    attributes = _compare_attributes(actual, expected, tolerance, place)
    return combine([attributes, _compare_contents(actual, expected, tolerance, place)])


def _as_sent(actual: Language, expected: Language) -> Language:
    """Python's code with no more than R tells of its own."""
    attrs = {name: x for name, x in actual.attrs.items() if name in ("class", *expected.attrs)}
    text = actual.text
    if text != expected.text and actual.typeof != "symbol":
        with contextlib.suppress(Unsupported):
            tree = actual.tree
            if actual.typeof == "expression":
                tree = call("expression", *tree.operands)
            text = "\n".join(lines_of(tree, _SENT_WIDTH, _SENT_DETAIL))
    return Language(actual.typeof, text, attrs)


def outline(x: Value) -> str:
    """What kind of value this is, in a few words."""
    if x.is_null:
        return "NULL"
    if isinstance(x, Opaque):
        return f"the {x.typeof} {x.text}"
    shape = shape_of(x)
    size = " x ".join(map(str, shape or ()))
    if x.inherits("data.frame"):
        return f"a {size} data frame"
    kind = "factor" if x.inherits("factor") else x.type
    if shape is not None:
        return f"a {size} {kind} {'matrix' if len(shape) == 2 else 'array'}"
    if x.type == "list" and (names := names_of(x)) is not None and len(x) <= 20:
        return f"a list of {', '.join(map(quoted, names.data))}"
    noun = kind if kind in ("list", "factor") else f"{kind} vector"
    return f"{'an' if kind == 'integer' else 'a'} {noun} of length {len(x)}"


def _compare_attributes(
    actual: Value, expected: Value, tolerance: Tolerance, place: Place
) -> Result:
    results = []
    for name in expected.attrs | actual.attrs:
        at = place.attribute(name)
        if name not in actual.attrs:
            results.append(different(at.expression, "Python lacks it"))
        elif name not in expected.attrs:
            results.append(different(at.expression, "R has no such attribute"))
        elif name == "row.names":
            results.append(compare_values(row_names(actual), row_names(expected), tolerance, at))
        else:
            results.append(compare_values(actual.attrs[name], expected.attrs[name], tolerance, at))
    return combine(results)


def _compare_contents(actual: Value, expected: Value, tolerance: Tolerance, place: Place) -> Result:
    if isinstance(actual, Opaque) and isinstance(expected, Opaque):
        same = (actual.typeof, actual.text) == (expected.typeof, expected.text)
        if same and (expected.typeof in _KNOWN_BY_TEXT or actual.payload == expected.payload):
            return IDENTICAL
        return different(
            place.expression, f"Python has {outline(actual)}, R has {outline(expected)}"
        )
    if expected.inherits("integer64") and actual.inherits("integer64"):
        return _compare_contents(as_digits(actual), as_digits(expected), tolerance, place)
    if expected.type in ("double", "complex"):
        return compare_numbers(actual, expected, tolerance, place)
    if expected.type == "list":
        return combine(
            compare_values(ours, theirs, tolerance, place.element(expected, position))
            for position, (ours, theirs) in enumerate(zip(actual.data, expected.data, strict=True))
        )
    wrong = np.flatnonzero(actual.data != expected.data)
    if not len(wrong):
        return IDENTICAL
    first = int(wrong[0])
    what = f"Python has {_spell(actual, first)}, R has {_spell(expected, first)}"
    if len(expected) > 1:
        what += f" ({len(wrong)} of {len(expected)} elements differ)"
    return different(place.cell(expected, first), what)


def _spell(x: Value, position: int) -> str:
    item = x.data[position]
    if x.type == "character":
        return quoted(item)
    if item == NA_INTEGER and x.type != "raw":
        return "NA"
    return ("FALSE", "TRUE")[item] if x.type == "logical" and item in (0, 1) else str(item)
