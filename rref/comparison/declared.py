"""Freedoms that the user declares with `up_to`. Each applies jointly to all of a result's parts."""

from collections.abc import Callable, Sequence

import numpy as np

from pyimpl.values import build
from pyimpl.values.factors import labels_of, sort_ranks
from pyimpl.values.indexing import subset
from pyimpl.values.na import Array, missing_mask
from pyimpl.values.structure import (
    axis_labels,
    has_automatic_row_names,
    names_of,
    row_names,
    shape_of,
)
from pyimpl.values.value import Value
from rref.comparison.numbers import EPSILON, Tolerance
from rref.comparison.parts import is_table, numbers_in, parts_of, with_numbers, with_parts
from rref.comparison.places import Path
from rref.comparison.spectral import Alignment

Pairs = dict[Path, tuple[Value, Value]]


def _pairs(actual: Value, expected: Value, whole: Callable[[Value], bool]) -> Pairs:
    ours = {place.path: part for place, part in parts_of(actual, whole)}
    return {
        place.path: (ours[place.path], part)
        for place, part in parts_of(expected, whole)
        if place.path in ours and _shape(ours[place.path]) == _shape(part) and len(part)
    }


def _shape(x: Value) -> tuple[int, ...]:
    return shape_of(x) or (len(x),)


def _transform_columns(
    state: Alignment,
    expected: Value,
    fit: Callable[[Array, Array], Array],
    note: Callable[[Array], str],
) -> None:
    """Multiply all matrices of one width by the same matrix. A lone vector counts as a column."""
    by_width: dict[int, list[tuple[Path, Value, Array, Array]]] = {}
    for path, (ours, theirs) in _pairs(state.actual, expected, is_table).items():
        a, b = numbers_in(ours), numbers_in(theirs)
        if a is not None and b is not None and (b.ndim == 2 or (b.ndim == 1 and not path)):
            a, b = a.reshape(len(a), -1), b.reshape(len(b), -1)
            by_width.setdefault(b.shape[1], []).append((path, ours, a, b))
    changed = {}
    for width, group in by_width.items():
        stacked = (
            np.nan_to_num(np.vstack([m[side] for m in group]), posinf=0, neginf=0)
            for side in (2, 3)
        )
        turn = fit(*stacked)
        if np.allclose(turn, np.eye(width), rtol=0, atol=1e-12):
            continue
        state.freedoms.append(note(turn))
        only_signs = np.count_nonzero(turn) == np.count_nonzero(turn.diagonal())
        for path, ours, a, b in group:
            changed[path] = with_numbers(ours, a * turn.diagonal() if only_signs else a @ turn)
            if not only_signs:
                bound = 64 * width * EPSILON * float(np.linalg.norm(np.nan_to_num(b)))
                state.noise |= {path + place.path: bound for place, _ in parts_of(ours)}
    state.actual = with_parts(state.actual, changed)


def _column_signs(state: Alignment, expected: Value, rows_are_free: bool) -> None:
    def fit(a: Array, b: Array) -> Array:
        same, flipped = (np.sort(x, axis=0) if rows_are_free else x for x in (a, -a))
        b = np.sort(b, axis=0) if rows_are_free else b
        return np.diag(np.where(abs(flipped - b).sum(0) < abs(same - b).sum(0), -1.0, 1.0))

    def note(turn: Array) -> str:
        return f"the sign of column {', '.join(map(str, np.flatnonzero(turn.diagonal() < 0) + 1))}"

    _transform_columns(state, expected, fit, note)


def _rotation(state: Alignment, expected: Value) -> None:
    def fit(a: Array, b: Array) -> Array:
        left, _, right = np.linalg.svd(a.T @ b)
        return np.asarray(left @ right)

    _transform_columns(state, expected, fit, lambda turn: "a rotation or reflection of the columns")


def _is_frame(x: Value) -> bool:
    return x.inherits("data.frame")


def _row_labels(x: Value) -> Value | None:
    if _is_frame(x):
        return None if has_automatic_row_names(x) else row_names(x)
    return names_of(x) if x.dim is None else axis_labels(x, 0)


def _rows(x: Value, order: Array) -> Value:
    index = build.integer(order + 1)
    rest = (None,) * (len(_shape(x)) - 1)
    moved = subset(x, (index, *rest), False if rest else None)
    unnumbered = _is_frame(x) and has_automatic_row_names(x)
    kept = {name: x.attrs[name] for name in x.attrs if name not in moved.attrs}
    return moved.with_attrs(kept | ({"row.names": x.attrs["row.names"]} if unnumbered else {}))


def _sort_keys(ours: Value, theirs: Value, tolerance: Tolerance) -> list[Array]:
    """For each column, ranks over both sides' rows, with numbers that agree ranked alike."""
    if _is_frame(ours) and _is_frame(theirs):
        return [
            key
            for pair in zip(ours.data, theirs.data, strict=True)
            for key in _sort_keys(*pair, tolerance)
        ]
    a, b = numbers_in(ours), numbers_in(theirs)
    if a is None or b is None:
        a, b = (labels_of(x).data.reshape(_shape(x)[0], -1, order="F") for x in (ours, theirs))
        return [sort_ranks(Value("character", column)) for column in np.vstack([a, b]).T]
    keys = []
    for column in np.vstack([a.reshape(len(a), -1), b.reshape(len(b), -1)]).T:
        distinct, position = np.unique(column, return_inverse=True)
        with np.errstate(invalid="ignore"):
            slack = np.nan_to_num(tolerance.rtol * np.abs(distinct[1:]), posinf=0) + tolerance.atol
            keys.append(np.append(0, np.cumsum(~(np.diff(distinct) <= slack)))[position])
    return keys


def _row_order(state: Alignment, expected: Value, tolerance: Tolerance) -> None:
    pairs = _pairs(state.actual, expected, _is_frame)
    count = max((_shape(theirs)[0] for _, theirs in pairs.values()), default=0)
    tallest = {path: pair for path, pair in pairs.items() if _shape(pair[1])[0] == count}
    keys: list[Array] = []
    for ours, theirs in tallest.values():
        a, b = _row_labels(ours), _row_labels(theirs)
        keys = ([] if a is None or b is None else _sort_keys(a, b, tolerance)) + keys
        keys += _sort_keys(ours, theirs, tolerance) if _is_frame(ours) == _is_frame(theirs) else []
    if not keys:
        return
    order = np.empty(count, np.intp)
    order[np.lexsort([key[count:] for key in keys[::-1]])] = np.lexsort(
        [key[:count] for key in keys[::-1]]
    )
    if (order != np.arange(count)).any():
        moved = {path: _rows(ours, order) for path, (ours, _) in tallest.items()}
        state.actual = with_parts(state.actual, moved)
        state.freedoms.append("the order of rows")


def _is_discrete(x: Value) -> bool:
    if x.type == "double":
        return bool((np.isnan(x.data) | (x.data == np.rint(x.data))).all())
    return x.type in ("logical", "integer", "character")


def _holds_labels(x: Value) -> bool:
    """A count or an identifier is no labelling: any other numbers would pass for it."""
    known = x.data[~missing_mask(x.data)].tolist()
    labels = set(known)
    if len(labels) == len(known):
        return False
    return x.type == "character" or x.inherits("factor") or max(labels) <= len(x)


def _relabelling(state: Alignment, expected: Value) -> None:
    """The longest labelling is renamed, and parts with one row to a cluster follow it."""
    pairs = _pairs(state.actual, expected, lambda x: False)
    labellings = [
        path
        for path, pair in pairs.items()
        if all(_is_discrete(x) and not x.dim for x in pair) and _holds_labels(pair[1])
    ]
    if not labellings:
        return
    path = max(
        labellings,
        key=lambda p: (len(pairs[p][1]), not np.array_equal(pairs[p][0].data, pairs[p][1].data)),
    )
    ours, theirs = pairs.pop(path)
    known = ~missing_mask(theirs.data)
    a, b = (np.unique(sort_ranks(x)[known], return_inverse=True)[1] for x in (ours, theirs))
    links = sorted(set(zip(b.tolist(), a.tolist(), strict=True)))
    one_to_one = len(links) == len(set(a.tolist())) == len(set(b.tolist()))
    if not one_to_one or (missing_mask(ours.data) == known).any():
        return
    changed = {
        path: Value(theirs.type, theirs.data, ours.attrs).with_attrs(
            {"levels": theirs.attrs.get("levels")}
        )
    }
    for other, (part, _) in pairs.items():
        if _shape(part)[0] == len(links) < len(theirs):
            moved = _rows(part, np.array([link[1] for link in links]))
            changed[other] = Value(part.type, moved.data, part.attrs)
    state.actual = with_parts(state.actual, changed)
    where = next(place.expression for place, _ in parts_of(expected) if place.path == path)
    state.freedoms.append(f"the labels of the clusters{' in ' * bool(where)}{where}")


FREEDOMS = ("relabelling", "column_signs", "row_order", "rotation")


def declared_freedoms(up_to: str | Sequence[str]) -> tuple[str, ...]:
    names = (up_to,) if isinstance(up_to, str) else tuple(up_to)
    if unknown := [name for name in names if name not in FREEDOMS]:
        raise ValueError(f"up_to takes {', '.join(map(repr, FREEDOMS))}, not {unknown[0]!r}")
    return names


def use_declared(
    actual: Value, expected: Value, names: Sequence[str], tolerance: Tolerance
) -> Alignment:
    """`actual` brought as near to `expected` as the named freedoms allow."""
    state = Alignment(actual)
    if "relabelling" in names:
        _relabelling(state, expected)
    if "column_signs" in names:
        _column_signs(state, expected, "row_order" in names)
    if "row_order" in names:
        _row_order(state, expected, tolerance)
    if "rotation" in names:
        _rotation(state, expected)
    return state


class VacuousFreedom(ValueError):
    """Under this freedom, nothing of the answer would be left to judge."""


def _is_a_bare_permutation(x: Value) -> bool:
    """As `order` and `rank` give. A sorted one may well be a set, whose order is free."""
    if x.type not in ("integer", "double") or x.attrs or len(x) < 3:
        return False
    positions = np.arange(1, len(x) + 1)
    return np.array_equal(np.sort(x.data), positions) and not np.array_equal(x.data, positions)


def require_something_to_judge(expected: Value, names: Sequence[str]) -> None:
    """A rotation keeps only the rows' lengths and angles, and those must say something."""
    if "row_order" in names and _is_a_bare_permutation(expected):
        raise VacuousFreedom(
            'up_to="row_order" would accept any answer: every order of these positions is R\'s '
            "in another order."
        )
    by_width: dict[int, list[Array]] = {}
    for _, part in parts_of(expected, is_table) if "rotation" in names else ():
        if (cells := numbers_in(part)) is not None and cells.ndim == 2 and cells.shape[1] > 1:
            by_width.setdefault(cells.shape[1], []).append(np.nan_to_num(cells))
    for width, group in by_width.items():
        if 0 < len(rows := np.vstack(group)) <= width:
            products = rows @ rows.T
            if np.allclose(products, products[0, 0] * np.eye(len(rows)), 0, 1e-7 * products[0, 0]):
                raise VacuousFreedom(
                    f'up_to="rotation" would accept any answer: every {len(rows)} x {width} matrix '
                    "of orthogonal rows of this length is a rotation of R's. Keep fewer columns, "
                    'judge it together with the scores, or use "column_signs".'
                )
