"""Whether the words around two printed numbers say the same, as far as words can show."""

import re
from collections.abc import Iterable, Sequence

from rref.diff.figures import label_words
from rref.diff.shown import Call, Item

Phrase = tuple[str, ...]
_LONGEST_PHRASE = 6


class Wording:
    """It knows the R script's strings, among which are the things that it may say."""

    def __init__(self, strings: Iterable[str]) -> None:
        self.phrases = {tuple(label_words([re.sub(r"\\.", " ", text)])) for text in strings} - {()}
        # Such as "not significant", which holds "significant".
        self._longer = [
            (short, long)
            for long in self.phrases
            if len(long) <= _LONGEST_PHRASE
            for short in _parts(long) & self.phrases
        ]

    def is_mislabelled(self, item: Item, call: Call) -> bool:
        """Under another of the R script's labels, the right number is the wrong one."""
        return (
            bool(item.labels) and call.labels != item.labels and tuple(call.labels) in self.phrases
        )

    def agree(self, item: Item, calls: Sequence[Call], is_whole: bool) -> bool:
        """Unless the calls are taken whole, some of their words may belong to other items."""
        if item.is_composed and len(item.figures):
            return True
        ours = [word for call in calls for word in call.words]
        if not _is_within(item.computed_words, ours):
            return False
        if not is_whole:
            return True
        computed = [word for call in calls for word in call.computed_words]
        if not _is_within(computed, item.words):
            return False
        if item.value is None and item.symbols != [s for call in calls for s in call.symbols]:
            return False
        python, r = ([word.lower() for word in words] for words in (ours, item.words))
        return not self._is_negated(python, r) and not _are_swapped(python, r, item)

    def _is_negated(self, python: list[str], r: list[str]) -> bool:
        return any(
            _holds(python, short) and _holds(r, short) and _holds(python, long) != _holds(r, long)
            for short, long in self._longer
        )


def _parts(phrase: Phrase) -> set[Phrase]:
    ends = range(len(phrase) + 1)
    return {phrase[start:end] for start in ends for end in ends[start + 1 :]} - {phrase}


def _holds(words: list[str], phrase: Phrase) -> bool:
    return f" {' '.join(phrase)} " in f" {' '.join(words)} "


def _is_within(words: list[str], text: list[str]) -> bool:
    """Whether the words stand in the text in this order."""
    rest = iter(text)
    return all(word in rest for word in words)


def _are_swapped(python: list[str], r: list[str], item: Item) -> bool:
    """Numbers in the same order under labels in another are not the same."""
    if len(item.figures) < 2 or (item.value is not None and (item.value.dim or item.value.classes)):
        return False
    shared = set(python) & set(r)
    ours, theirs = ([w for w in dict.fromkeys(words) if w in shared] for words in (python, r))
    return ours != theirs
