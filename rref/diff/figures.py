"""Numbers as a script shows them, perhaps rounded, and the words beside them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from pyimpl.values.factors import labels_of
from pyimpl.values.na import Array
from pyimpl.values.value import Value
from rref.comparison.numbers import Tolerance, allowed_error
from rref.comparison.parts import numbers_in, parts_of

_NUMBER = re.compile(
    r"(?<![\w.])[-+]?(?:(?:\d+\.?(\d*)|\.(\d+))(?:[eE]([-+]?\d+))?|NA|NaN|nan|Inf|inf)(?!\w)"
)
# R numbers the elements of a vector, the rows and columns of a matrix and the items of a list.
_SUBSCRIPT = re.compile(r"\[+,?\d+,?\]+")
_FORMAT = re.compile(r"(?<!%)%[-+#0-9.*$]*[a-zA-Z]|\{[^{}]*\}")
_WORD = re.compile(r"[^\W\d]\w*")
_SYMBOL = re.compile(r"[-+*.<>=!?#^~]{1,4}")
_LOGICALS = {"True": "TRUE", "False": "FALSE"}
_NOT_WORDS = frozenset({"na", "nan", "inf", "np", "float64", "int64", "array"})
# A number with this many digits counts as not rounded, and one with fewer than 3 shows too little.
_ALL_DIGITS, _ENOUGH_DIGITS = 6, 3

Match: TypeAlias = Literal["equal", "rounded", "too coarse", "different"]


@dataclass(frozen=True)
class Figures:
    """`steps` holds the unit of each number's last digit, or 0 where it is exact."""

    numbers: Array
    steps: Array
    from_text: Array

    def __len__(self) -> int:
        return len(self.numbers)

    def each(self) -> "list[Figures]":
        parts = self.numbers[:, None], self.steps[:, None], self.from_text[:, None]
        return list(map(Figures, *parts))

    def sorted(self) -> "Figures":
        order = self.numbers.argsort()
        return Figures(self.numbers[order], self.steps[order], self.from_text[order])


def joined(parts: Iterable[Figures]) -> Figures:
    listed = [Figures(np.empty(0), np.empty(0), np.empty(0, bool)), *parts]
    return Figures(*(np.concatenate([vars(f)[name] for f in listed]) for name in vars(listed[0])))


def without_labels(text: str, labels: Iterable[str]) -> str:
    """What a text has beyond the fixed strings of the code that printed it."""
    for label in labels:
        for piece in filter(_WORD.search, _FORMAT.split(label)):
            text = text.replace(piece.strip().replace("%%", "%"), " ", 1)
    return text


def words_in(text: str) -> list[str]:
    found = _WORD.findall(_NUMBER.sub(" ", text))
    return [_LOGICALS.get(word, word) for word in found if word.lower() not in _NOT_WORDS]


def label_words(labels: Iterable[str]) -> list[str]:
    return [word.lower() for label in labels for word in words_in(_FORMAT.sub(" ", label))]


def symbols_in(text: str, labels: Iterable[str]) -> list[str]:
    """Computed marks, such as stars of significance. A long run of one is only a rule."""
    fixed = " ".join(labels)
    return [token for token in text.split() if _SYMBOL.fullmatch(token) and token not in fixed]


def layout_of(text: str) -> list[str]:
    """A text apart from its numbers and from the room that they take."""
    return _NUMBER.sub(" # ", text).split()


def figures_in_text(text: str) -> list[Figures]:
    """Each number by itself."""
    found = []
    for match in _NUMBER.finditer(_SUBSCRIPT.sub(" ", text)):
        decimals = len(match[1] or match[2] or "")
        number = np.nan if match[0].endswith("NA") else float(match[0])
        step = 10.0 ** min(int(match[3] or 0) - decimals, 300) if decimals else 0.0
        found.append(Figures(np.array([number]), np.array([step]), np.array([True])))
    return found


def figures_in_value(x: Value, by_row: bool = True) -> Figures:
    """All its numbers. If none has more than a few decimals, they are taken to be rounded."""
    found = (_cells(part) for _, part in parts_of(x, lambda part: part.inherits("data.frame")))
    arrays = [cells.ravel("C" if by_row else "F") for cells in found if cells is not None]
    numbers = np.concatenate([np.empty(0), *arrays])
    finite = numbers[np.isfinite(numbers)]
    with np.errstate(all="ignore"):
        decimals = next((n for n in range(11) if (finite.round(n) == finite).all()), 0)
    steps = np.full(len(numbers), 10.0**-decimals if decimals else 0.0)
    return Figures(numbers, steps, np.zeros(len(numbers), bool))


def _cells(x: Value) -> Array | None:
    if x.type != "list":
        return numbers_in(x)
    columns = [cells for cells in map(numbers_in, x.data) if cells is not None]
    return np.column_stack(columns) if columns else None


def texts_in_value(x: Value) -> list[str]:
    """Its strings and logicals, as they would be printed."""
    parts = (
        part
        for _, part in parts_of(x)
        if part.type in ("character", "logical") or part.inherits("factor")
    )
    columns = [labels_of(part).data.tolist() for part in parts]
    in_order = zip(*columns, strict=False) if x.inherits("data.frame") else columns
    return [text or "NA" for texts in in_order for text in texts]


def _digits(figures: Figures) -> float:
    """How many digits the best number shows. A whole number is exact, but shows none."""
    shown = np.isfinite(figures.numbers) & (figures.numbers != 0)
    numbers, steps = np.abs(figures.numbers[shown]), figures.steps[shown]
    with np.errstate(all="ignore"):
        exact = np.where(numbers == np.rint(numbers), 0, np.inf)
        return float(np.where(steps > 0, np.log10(numbers / steps) + 1, exact).max(initial=0))


def kind_of_rounding(ours: Figures, theirs: Figures) -> Match:
    """Whether numbers that are apart by no more than their last digits confirm each other."""
    python_rounds = ours.steps.max(initial=0) > theirs.steps.max(initial=0)
    coarse, fine = (ours, theirs) if python_rounds else (theirs, ours)
    # A value that R has rounded is the result itself, while its text only shows the result.
    is_shown = python_rounds or theirs.from_text.all()
    is_enough = _digits(coarse) >= _ENOUGH_DIGITS and _digits(fine) >= _ALL_DIGITS
    return "rounded" if is_shown and is_enough else "too coarse"


def match_figures(ours: Figures, theirs: Figures, tolerance: Tolerance, noise: float) -> Match:
    a, b = ours.numbers, theirs.numbers
    if len(a) != len(b):
        return "different"
    with np.errstate(all="ignore"):
        gap = np.where((a == b) | (np.isnan(a) & np.isnan(b)), 0.0, np.abs(a - b))
        allowed = allowed_error(a, b, tolerance) + noise
        if (gap <= allowed).all():
            return "equal"
        unit = np.where(ours.steps == theirs.steps, 0.0, np.maximum(ours.steps, theirs.steps))
        if not (gap <= allowed + unit * 0.500001).all():
            return "different"
    return kind_of_rounding(ours, theirs)
