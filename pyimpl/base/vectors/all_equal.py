"""`identical` and `all.equal`."""

import sys
from typing import NamedTuple

import numpy as np

from pyimpl.kernels.sums import column_sums
from pyimpl.language.code import Language
from pyimpl.language.environments import Environment
from pyimpl.language.tree import walk
from pyimpl.printing.cells import format_numbers
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import FLAG, PURE
from pyimpl.values import build
from pyimpl.values.arguments import condition, is_absent, number
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.factors import labels_of
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array, missing_mask, na_mask
from pyimpl.values.options import OPTIONS
from pyimpl.values.structure import names_of, row_names
from pyimpl.values.value import NULL, Closure, Opaque, Value

_TOLERANCE = sys.float_info.epsilon**0.5
_SETTINGS = (
    "num.eq",
    "single.NA",
    "attrib.as.set",
    "ignore.bytecode",
    "ignore.environment",
    "ignore.srcref",
    "extptr.as.ref",
)


def _attributes(x: Value) -> dict[str, Value]:
    return x.attrs | {"row.names": row_names(x)} if "row.names" in x.attrs else x.attrs


def _same_attributes(x: Value, y: Value) -> bool:
    ours, others = _attributes(x), _attributes(y)
    return ours.keys() == others.keys() and all(_same(ours[name], others[name]) for name in ours)


def _same_code(x: Language, y: Language) -> bool:
    """One text may stand for a call or for its value, as `1:2` does."""
    if (x.typeof, x.text) != (y.typeof, y.text):
        return False
    kinds = ([node.kind for node in walk(code.tree)] for code in (x, y))
    return next(kinds) == next(kinds)


def _same(x: Value, y: Value) -> bool:
    if isinstance(x, Opaque) and isinstance(y, Opaque):
        if isinstance(x, Closure) and isinstance(y, Closure) and x.function is y.function:
            return _same_attributes(x, y)
        if isinstance(x, Language) and isinstance(y, Language):
            in_one_place = x.env is y.env or not x.inherits("formula")
            return in_one_place and _same_attributes(x, y) and _same_code(x, y)
        if x.typeof != y.typeof or isinstance(x, Environment):
            return x is y
        raise Unsupported(f"comparing values of type {x.typeof}")
    if x.type != y.type or len(x) != len(y) or not _same_attributes(x, y):
        return False
    if x.type == "list":
        return all(map(_same, x.data, y.data))
    if x.type not in ("double", "complex"):
        return bool((x.data == y.data).all())
    a, b = (np.ascontiguousarray(each.data).view(np.float64) for each in (x, y))
    return np.array_equal(a, b, equal_nan=True) and np.array_equal(na_mask(a), na_mask(b))


@r_function("identical", refused=_SETTINGS, effects=PURE, result=FLAG)
def identical(x: Input, y: Input) -> Value:
    """Whether two values have the same type, elements and attributes. NA is not NaN."""
    return build.logical(_same(as_value(x), as_value(y)))


def _mode(x: Value) -> str:
    return "numeric" if x.type in ("integer", "double") else x.type


def _data_class(x: Value) -> str:
    if x.classes:
        return str(x.classes[0])
    return _mode(x) if x.dim is None else "matrix" if len(x.dim) == 2 else "array"


class _Comparison(NamedTuple):
    """Each method lists R's messages about the differences that it finds."""

    tolerance: float
    scale: float | None
    check_attributes: bool
    check_names: bool

    def values(self, target: Value, current: Value) -> list[str]:
        if target.type in ("opaque", "raw") or current.type == "opaque":
            raise Unsupported("all.equal of language objects, functions or raw bytes")
        if target.inherits("POSIXct"):
            raise Unsupported("all.equal of times")
        if target.inherits("factor"):
            if not current.inherits("factor"):
                return ["'current' is not a factor"]
            return self.shapes(target, current) + self.atoms(*map(labels_of, (target, current)))
        if target.is_null:
            return [] if current.is_null else [f"target is NULL, current is {_data_class(current)}"]
        found = self.shapes(target, current)
        ours, theirs = _data_class(target), _data_class(current)
        if target.type == "list":
            if current.is_null or (current.type != "list" and current.attrs.keys() - {"names"}):
                return [*found, "current is not list-like"]
        elif ours != theirs:
            return [*found, f"target is {ours}, current is {theirs}"]
        if len(target) != len(current):
            found = [message for message in found if "Lengths" not in message]
        return found + (self.lists if target.type == "list" else self.atoms)(target, current)

    def shapes(self, target: Value, current: Value) -> list[str]:
        if not self.check_attributes:
            return []
        found = []
        if _mode(target) != _mode(current):
            found.append(f"Modes: {_mode(target)}, {_mode(current)}")
        if len(target) != len(current):
            found.append(f"Lengths: {len(target)}, {len(current)}")
        if self.check_names:
            ours, theirs = names_of(target), names_of(current)
            if ours is not None and theirs is not None:
                found += [f"Names: {message}" for message in self.atoms(ours, theirs)]
            elif ours is not theirs:
                has, lacks = ("current", "target") if ours is None else ("target", "current")
                found.append(f"names for {has} but not for {lacks}")
        rests = [
            {name: item for name, item in sorted(_attributes(x).items()) if name != "names"}
            for x in (target, current)
        ]
        if any(rests):
            left, right = (build.record(rest) if rest else NULL for rest in rests)
            inner = self._replace(check_names=True).values(left, right)
            found += [f"Attributes: < {message} >" for message in inner]
        return found

    def lists(self, target: Value, current: Value) -> list[str]:
        count = min(len(target), len(current))
        found = []
        if len(target) != len(current):
            found.append(f"Length mismatch: comparison on first {count} components")
        ours, theirs = names_of(target), names_of(current)
        for i in range(count):
            name = ours.data[i] if ours is not None else None
            shared = name and theirs is not None and theirs.data[i] == name
            label = f"\u201c{name}\u201d" if shared else i + 1
            other = current.data[i] if current.type == "list" else current.element[i + 1]
            found += [f"Component {label}: {text}" for text in self.values(target.data[i], other)]
        return found

    def atoms(self, target: Value, current: Value) -> list[str]:
        is_text = target.type == "character"
        is_number = not is_text and target.type != "logical"
        found, count = [], min(len(target), len(current))
        if _mode(target) != _mode(current) and not (is_number and current.type == "logical"):
            raise Unsupported(f"all.equal of {_mode(target)} and {_mode(current)} arrays")
        if len(target) != len(current):
            lengths = f"({len(target)}, {len(current)}) differ"
            if is_number:
                return [f"{_mode(target).title()}: lengths {lengths}"]
            how = "string compare on first {}" if is_text else "comparison on first {} components"
            found.append(f"Lengths {lengths} ({how.format(count)})")
        if _mode(target) == "numeric":
            target, current = coerce(target, "double"), coerce(current, "double")
        a, b = target.data[:count], current.data[:count]
        ours, theirs = missing_mask(a), missing_mask(b)
        if (ours != theirs).any():
            counts = f"{theirs.sum()} in current {ours.sum()} in target"
            return [*found, f"'is.NA' value mismatch: {counts}"]
        differ = (a != b) & ~ours
        if not (wrong := int(differ.sum())):
            return found
        if is_number:
            return self.numbers(a[differ], b[differ])
        return [
            *found,
            f"{wrong} {'string' if is_text else 'element'} mismatch{'es' * (wrong > 1)}",
        ]

    def numbers(self, a: Array, b: Array) -> list[str]:
        with np.errstate(all="ignore"):
            if self.scale is None:
                size = float(column_sums(np.abs(a) / len(a)))
                is_relative = self.tolerance < size < np.inf
                size, kind = (size, "relative") if is_relative else (1.0, "absolute")
            else:
                size, kind = self.scale, "absolute" if abs(self.scale - 1) < 1e-7 else "scaled"
            error = column_sums(np.abs(a - b) / (len(a) * size))
        if error <= self.tolerance:
            return []
        shown = format_numbers(build.double(error), OPTIONS.digits)[0]
        return [f"Mean {kind}{' Mod' * (a.dtype.kind == 'c')} difference: {shown}"]


@r_function("all.equal", refused=("check.class",), effects=PURE)
def all_equal(
    target: Input,
    current: Input,
    tolerance: Input = _TOLERANCE,
    scale: Input = None,
    *,
    check_attributes: Input = True,
    check_names: Input = True,
) -> Value:
    """TRUE, or R's account of the differences. Numbers are judged on their mean error.

    >>> print(all_equal(1, 1.1))
    [1] "Mean relative difference: 0.1"
    """
    if as_value(tolerance).type not in ("integer", "double"):
        raise RError("'tolerance' should be numeric")
    if len(as_value(scale)) > 1:
        raise Unsupported("a scale for each element")
    comparison = _Comparison(
        number(tolerance, "tolerance"),
        None if is_absent(scale) else number(scale, "scale"),
        condition(check_attributes),
        condition(check_names),
    )
    found = comparison.values(as_value(target), as_value(current))
    return build.character(found) if found else build.logical(True)
