"""Whether the words around two printed numbers say the same, as far as words can show."""

import re
from collections.abc import Iterable, Sequence

from rref.diff.figures import label_words
from rref.diff.shown import Call, Item
from rref.sandbox.workspace import strings_in

Phrase = tuple[str, ...]
_LONGEST_PHRASE = 6
_CHOICE = re.compile(r"\b(?:if|ifelse|switch) *\(")


class Wording:
    """It knows the R script's strings, among which are the things that it may say."""

    def __init__(self, strings: Iterable[str], items: Sequence[Item]) -> None:
        self.phrases = _phrases(strings)
        # Such as "not significant", which holds "significant".
        self._longer = [
            (short, long)
            for long in self.phrases
            if len(long) <= _LONGEST_PHRASE
            for short in self.phrases
            if short != long and _is_within(list(short), list(long))
        ]
        said = {frozenset(word.lower() for word in item.words) for item in items}
        # What the R script could have said, and did not.
        self.unsaid = {p for p in self.phrases if not any(each.issuperset(p) for each in said)}
        codes = {item.placed["code"].data[0] for item in items}
        self._with_a_choice = {
            code
            for code in codes
            if _CHOICE.search(code) and _phrases(strings_in(code)) & self.unsaid
        }

    def is_in_doubt(self, item: Item, calls: Sequence[Call]) -> bool:
        """Where R chose among texts, other words than its own may stand for another choice."""
        if item.value is not None or item.placed["code"].data[0] not in self._with_a_choice:
            return False
        ours = {word.lower() for call in calls for word in call.words}
        return bool(item.words) and ours != {word.lower() for word in item.words}

    def is_mislabelled(self, item: Item, call: Call) -> bool:
        """Under another of the R script's labels, the right number is the wrong one."""
        return (
            bool(item.labels) and call.labels != item.labels and tuple(call.labels) in self.phrases
        )

    def agree(
        self, item: Item, calls: Sequence[Call], above: Sequence[Call], is_whole: bool
    ) -> bool:
        """Unless the calls are taken whole, some of their words may belong to other items.

        A table's header may stand in the call `above` them.
        """
        if item.is_composed and len(item.figures):
            return True
        ours = [word for call in calls for word in call.words]
        if not _is_within(item.computed_words, ours):
            return False
        if not is_whole:
            return True
        computed = [word for call in calls for word in call.computed_words]
        if item.value is None and not _is_within(computed, item.words):
            return False
        if item.value is None and item.symbols != [s for call in calls for s in call.symbols]:
            return False
        python, r = ([word.lower() for word in words] for words in (ours, item.words))
        if item.value is not None:
            header = [word.lower() for call in above for word in call.words]
            if not _has_its_columns(
                [*header, *python], item.column_words, bool(computed) and not item.computed_words
            ):
                return False
        return not self._is_negated(python, r) and not _are_swapped(python, r, item)

    def _is_negated(self, python: list[str], r: list[str]) -> bool:
        return any(
            _is_within(list(short), python)
            and _is_within(list(short), r)
            and _holds(python, long) != _holds(r, long)
            for short, long in self._longer
        )


def _phrases(strings: Iterable[str]) -> set[Phrase]:
    return {tuple(label_words([re.sub(r"\\.", " ", text)])) for text in strings} - {()}


def _has_its_columns(python: list[str], columns: list[str], must_have: bool) -> bool:
    """If Python shows R's names, it shows them in R's order. It may leave them all out."""
    if not set(columns) <= set(python):
        return not must_have
    return _is_within(list(dict.fromkeys(columns)), python)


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
    # By their first letters, since one side may spell out what the other shortens.
    python, r = ([word[:3] for word in words] for words in (python, r))
    shared = set(python) & set(r)
    ours, theirs = ([w for w in dict.fromkeys(words) if w in shared] for words in (python, r))
    return ours != theirs
