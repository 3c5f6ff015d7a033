"""What each side printed, in the form in which the two are matched."""

import functools
from dataclasses import dataclass

from pyimpl.values.from_python import as_value
from pyimpl.values.structure import axis_labels, names_of
from pyimpl.values.value import Value
from rref.diff.figures import (
    Figures,
    figures_in_text,
    figures_in_value,
    joined,
    label_words,
    symbols_in,
    texts_in_value,
    without_labels,
    words_in,
)
from rref.diff.python_run import Printing
from rref.diff.r_run import noise_of

# R prints the elements of these as they are. Other classes print a selection of their own.
_PLAIN_CLASSES = frozenset(
    {"data.frame", "factor", "ordered", "table", "dist", "Date", "matrix", "array", "noquote"}
)


class Item:
    """One thing that R printed. `value` is there if it printed a value as it is."""

    def __init__(self, placed: Value) -> None:
        self.placed = placed
        self.line = int(placed["line"])
        self.text: str = placed["text"].data[0]
        self.kind: str = placed["kind"].data[0]
        self.is_heading = bool(placed["heading"])
        self.labels = label_words(placed["labels"].data)
        values: list[Value] = placed["values"].data.tolist()
        self.object = values[0] if self.kind == "print" else None
        is_sentence = (
            self.object is not None and self.object.type == "character" and len(self.object) == 1
        )
        is_plain = all(_is_plain(value) for value in values)
        self.value = self.object if is_plain and not is_sentence else None
        # Its text may hold more than its values, and in any layout.
        self.is_composed = self.kind == "text" or not is_plain
        self.symbols = [] if self.is_composed else symbols_in(self.text, placed["labels"].data)
        noise = noise_of(placed)
        self.noise = {path[1:]: bounds for path, bounds in noise.items()}
        self.largest_noise = max((float(bounds.max()) for bounds in noise.values()), default=0.0)
        self._values = values

    @functools.cached_property
    def _free_texts(self) -> list[str]:
        labels = self.placed["labels"].data.tolist()
        return [without_labels(" ".join(texts_in_value(value)), labels) for value in self._values]

    @functools.cached_property
    def figures(self) -> Figures:
        if self.is_composed:
            return joined(figures_in_text(self.text))
        if self.value is not None:
            return figures_in_value(self.value)
        pairs = zip(self._values, self._free_texts, strict=True)
        return joined(
            part
            for value, text in pairs
            for part in (figures_in_value(value, False), *figures_in_text(text))
        )

    @functools.cached_property
    def computed_words(self) -> list[str]:
        if self.is_composed:
            return [] if len(self.figures) else words_in(self.text)
        return words_in(" ".join(self._free_texts))

    @functools.cached_property
    def words(self) -> list[str]:
        return words_in(self.text)

    @functools.cached_property
    def column_words(self) -> list[str]:
        """Those of the names above its numbers."""
        if self.value is None:
            return []
        labels = (
            axis_labels(self.value, 1) if len(self.value.dim or ()) == 2 else names_of(self.value)
        )
        return [] if labels is None else label_words(filter(None, labels.data))

    @property
    def says_something(self) -> bool:
        return bool(self.words or len(self.figures) or self.symbols)

    @property
    def is_common(self) -> bool:
        """A lone logical or count, which some other line may well show by chance."""
        numbers = self.figures.numbers
        return self.computed_words in (["TRUE"], ["FALSE"]) or (
            len(numbers) == 1 and numbers[0].is_integer()
        )


def _is_plain(x: Value) -> bool:
    if x.type == "opaque" or not (x.inherits("data.frame") or _PLAIN_CLASSES.issuperset(x.classes)):
        return False
    if x.inherits("anova") or (x.inherits("table") and x.type == "character"):
        return False
    return x.type != "list" or all(map(_is_plain, x.data))


@dataclass(frozen=True)
class Piece:
    """A value that Python printed, or one number of its text. `call` is a place among the calls."""

    call: int
    figures: Figures
    value: object = None
    has_layout: bool = False


class Call:
    """One call of Python's that printed."""

    def __init__(self, position: int, printing: Printing) -> None:
        self.printing = printing
        self.labels = label_words(printing.labels)
        self.words = words_in(printing.text)
        self.symbols = symbols_in(printing.text, printing.labels)
        self.pieces: list[Piece] = []
        free = []
        for argument in printing.arguments:
            value = _as_value(argument)
            text = str(argument) if value is None else " ".join(texts_in_value(value))
            text = without_labels(text, printing.labels)
            if value is not None:
                has_layout = len(value) > 1 or bool(value.attrs)
                self.pieces.append(Piece(position, figures_in_value(value), argument, has_layout))
            else:
                self.pieces += [Piece(position, each) for each in figures_in_text(text)]
            free.append(text)
        self.computed_words = words_in(" ".join(free))
        if not self.pieces:
            self.pieces = [Piece(position, joined([]))]


def _as_value(argument: object) -> Value | None:
    try:
        return None if isinstance(argument, str) else as_value(argument)
    except (TypeError, ValueError, NotImplementedError):
        return None
