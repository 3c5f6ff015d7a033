"""Finding each thing that R printed among those that Python printed.

The search keeps to the order of R's output. It tries the very text, then the value, then the
numbers and computed words alone. Whatever it does not find is set against what Python printed in
the same place, or under the same label.
"""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from pyimpl.values import build
from pyimpl.values.value import Value
from rref.comparison.carried import reduce_to_carried
from rref.comparison.numbers import Tolerance
from rref.comparison.result import IDENTICAL, Result, combine
from rref.comparison.text import compare_text
from rref.diff.figures import (
    Figures,
    figures_in_text,
    joined,
    kind_of_rounding,
    label_words,
    layout_of,
    match_figures,
)
from rref.diff.finding import Finding, Judge, Outcome, finding, left, no_agreement
from rref.diff.python_run import Printing
from rref.diff.shown import Call, Item, Piece
from rref.report.judgement import NO_PARTNER, NO_RESULT, NOT_JUDGED

# How far ahead the search looks, in pieces, and after how many failures it gives up.
_WINDOW, _MOST_FAILURES = 2000, 100
_ROUNDED = "agrees to the digits that are shown"
_TOO_COARSE = "the two are rounded differently, or show too few digits to confirm each other"


@dataclass(frozen=True)
class _Match:
    """It takes the pieces from `start` up to `end`."""

    start: int
    end: int
    outcome: Outcome


def judge_printed(
    printed: Value, ours: list[Printing], judge: Judge, strings: Iterable[str]
) -> Iterator[Finding]:
    """A finding for each line of the R script that printed. `strings` are the script's own."""
    items = [item for item in map(Item, printed.data) if item.words or len(item.figures)]
    calls = [Call(*each) for each in enumerate(p for p in ours if p.text.strip())]
    search = _Search(calls, judge, {tuple(label_words([text])) for text in strings} - {()})
    matches = search.all(items)
    for _, group in itertools.groupby(zip(items, matches, strict=True), lambda pair: pair[0].line):
        yield _finding(list(group), search)


def _finding(pairs: list[tuple[Item, _Match]], search: "_Search") -> Finding:
    outcomes = [match.outcome for _, match in pairs]
    wrong = [outcome for outcome in outcomes if not outcome[0].ok and not outcome[1]]
    others = [outcome for outcome in outcomes if outcome[1]]
    result, status = [*wrong, *others, (combine(result for result, _ in outcomes), "")][0]
    places = dict.fromkeys(p.call for _, m in pairs for p in search.pieces[m.start : m.end])
    ours = [search.calls[place].printing for place in places]
    item, python = pairs[0][0], (ours[0].line, ours[0].code) if ours else (0, "")
    texts = "".join(item.text for item, _ in pairs), "".join(each.text for each in ours)
    found = finding("printed", f"line:{item.line}", item.placed, (result, status), python, texts)
    code = found.judgement.r_code
    shown = code.removeprefix("print(").removesuffix(")") if code.startswith("print(") else code
    is_rounded = any(_ROUNDED in result.notes for result, _ in outcomes)
    return replace(found, names=(*found.names, code, shown), is_rounded=is_rounded)


class _Search:
    def __init__(self, calls: list[Call], judge: Judge, labels: set[tuple[str, ...]]) -> None:
        self.calls, self.judge, self.labels = calls, judge, labels
        self.pieces: list[Piece] = [piece for call in calls for piece in call.pieces]
        self.taken = [False] * len(self.pieces)
        self.starts = [0, *itertools.accumulate(len(call.pieces) for call in calls)]

    def all(self, items: list[Item]) -> list[_Match]:
        found: list[_Match | None] = []
        position = failures = 0
        for item in items:
            match = self._find(item, position) if failures < _MOST_FAILURES else None
            failures += match is None
            if match is not None:
                self._take(match)
                position = max(position, match.end)
            found.append(match)
        matches, position = [], 0
        for number, (item, match) in enumerate(zip(items, found, strict=True)):
            if match is None:
                later = (
                    m.start
                    for m in found[number : number + _MOST_FAILURES]
                    if m and m.start >= position
                )
                match = self._in_its_place(item, position, next(later, len(self.pieces)))
                self._take(match)
            matches.append(match)
            position = max(position, match.end)
        return matches

    def _take(self, match: _Match) -> None:
        self.taken[match.start : match.end] = [True] * (match.end - match.start)

    def _free(self, start: int, end: int) -> list[int]:
        return [i for i in range(max(start, 0), min(end, len(self.pieces))) if not self.taken[i]]

    def _call_at(self, start: int) -> Call:
        return self.calls[self.pieces[start].call]

    def _find(self, item: Item, position: int) -> _Match | None:
        # Out of order, only the same label shows that the two mean the same thing.
        earlier = self._free(position - _WINDOW, position) if item.labels else []
        starts = itertools.chain(
            (
                i
                for i in range(position, min(position + _WINDOW, len(self.pieces)))
                if not self.taken[i]
            ),
            (start for start in earlier if self._call_at(start).labels == item.labels),
        )
        for start in starts:
            call = self._call_at(start)
            if match := self._same_text(item, start) or self._same_but_for_noise(item, start):
                return match
            if call.printing.claims_rs_text or self._is_mislabelled(item, call):
                continue
            if match := self._same_value(item, start) or self._same_content(item, start):
                return match
        return None

    def _same_text(self, item: Item, start: int) -> _Match | None:
        first = self.pieces[start].call
        if self.starts[first] != start:
            return None
        text, wanted = "", item.text.strip()
        for last in range(first, len(self.calls)):
            text += self.calls[last].printing.text
            if not wanted.startswith(text.strip()) or self.taken[self.starts[last]]:
                break
            if wanted == text.strip():
                return _Match(start, self.starts[last + 1], (IDENTICAL, ""))
        return None

    def _same_but_for_noise(self, item: Item, start: int) -> _Match | None:
        """R's own text, in which a number that stands for zero came out otherwise."""
        place = self.pieces[start].call
        text = self.calls[place].printing.text
        if (
            not item.largest_noise
            or self.starts[place] != start
            or layout_of(text) != layout_of(item.text)
        ):
            return None
        ours, theirs = (joined(figures_in_text(each)) for each in (text, item.text))
        if match_figures(ours, theirs, Tolerance(), item.largest_noise) != "equal":
            return None
        return _Match(
            start, self.starts[place + 1], (Result("close", notes=("rounding noise",)), "")
        )

    def _same_value(self, item: Item, start: int) -> _Match | None:
        piece = self.pieces[start]
        if item.object is None or piece.value is None:
            return None
        if item.value is not None and len(piece.figures) != len(item.figures):
            return None
        outcome = self._judged_value(item, piece)
        return (
            _Match(start, start + 1, outcome) if outcome[0].ok or outcome[1] == NOT_JUDGED else None
        )

    def _judged_value(self, item: Item, piece: Piece) -> Outcome:
        assert item.object is not None
        tolerance = Tolerance(noise=item.noise)
        result, status = self.judge(piece.value, item.object, tolerance, item.line)
        if status:
            return no_agreement(result.notes[0])
        steps = piece.figures.steps.max(initial=0), item.figures.steps.max(initial=0)
        if result.ok or steps[0] == steps[1] or item.value is None:
            return result, ""
        ours, theirs = reduce_to_carried(piece.value, item.object)
        rounded = self.judge.reduced(ours, theirs, replace(tolerance, atol=max(steps) * 0.500001))
        if not rounded.ok:
            return result, ""
        return _rounded(kind_of_rounding(piece.figures, item.figures), rounded)

    def _run_from(self, start: int, item: Item) -> tuple[int, Figures] | None:
        """The pieces from here that hold as many numbers as the item."""
        end, count = start, 0
        while (
            end < len(self.pieces)
            and not self.taken[end]
            and (count < len(item.figures) or end == start)
        ):
            # A value with labels or a shape is judged with them, not as a row of numbers.
            if item.value is not None and self.pieces[end].has_layout:
                return None
            count += len(self.pieces[end].figures)
            end += 1
        if count != len(item.figures) or (
            count and not len(self.pieces[start].figures) and not self._call_at(start).labels
        ):
            return None
        return end, joined(piece.figures for piece in self.pieces[start:end])

    def _same_content(self, item: Item, start: int) -> _Match | None:
        call = self._call_at(start)
        if not len(item.figures) and not item.computed_words:
            # A label that stands before a value in Python leaves that value to be found.
            end = start + (not any(len(p.figures) or p.value is not None for p in call.pieces))
            is_same = item.words in (call.words, call.labels)
            return _Match(start, end, (Result("equivalent"), "")) if is_same else None
        if (run := self._run_from(start, item)) is None or not self._same_words(
            item, start, run[0]
        ):
            return None
        kind = match_figures(run[1], item.figures, self._tolerance(item), item.largest_noise)
        if kind == "different":
            return None
        close = Result(
            "close",
            notes=("the numbers and computed words agree; labels and layout are not judged",),
        )
        return _Match(start, run[0], (close, "") if kind == "equal" else _rounded(kind, close))

    def _tolerance(self, item: Item) -> Tolerance:
        return Tolerance().following(self.judge.earlier(item.line))

    def _same_words(self, item: Item, start: int, end: int) -> bool:
        """Whatever word either side computed must be in the other's text."""
        calls = [
            self.calls[place] for place in dict.fromkeys(p.call for p in self.pieces[start:end])
        ]
        ours = [word for call in calls for word in call.computed_words]
        # Other numbers of the same call may belong to other items, and so may its words.
        is_whole = (start, end) == (
            self.starts[self.pieces[start].call],
            self.starts[self.pieces[end - 1].call + 1],
        )
        if item.is_composed and len(item.figures):
            return True
        if is_whole and not _is_within(ours, item.words):
            return False
        return _is_within(item.computed_words, [word for call in calls for word in call.words])

    def _in_its_place(self, item: Item, start: int, end: int) -> _Match:
        """The verdict on an item that Python has not printed as R has."""
        labelled = self._free(start - _WINDOW, start + _WINDOW) if item.labels else []
        labelled = [i for i in labelled if self._call_at(i).labels == item.labels]
        near = self._free(start, min(end, start + _WINDOW))
        for place in (*labelled, *near):
            if match := self._set_against(item, place):
                return match
        if item.is_heading:
            return _Match(
                start,
                start,
                (
                    Result("identical", notes=("a fixed text, which Python does not print",)),
                    NO_RESULT,
                ),
            )
        data = [i for i in near if self.pieces[i].value is not None and self.pieces[i].has_layout]
        if item.value is not None and data and len(item.value) > 1:
            return _Match(data[0], data[0] + 1, self._judged_value(item, self.pieces[data[0]]))
        advice = f"Python prints nothing like it here: print it, or give --ignore line:{item.line}"
        likely = [
            f"the likely partner is on Python line {self._call_at(i).printing.line}"
            for i in near[:1]
        ]
        return _Match(start, start, left(NO_PARTNER, advice, *likely))

    def _set_against(self, item: Item, start: int) -> _Match | None:
        piece, call = self.pieces[start], self._call_at(start)
        if call.printing.claims_rs_text or (isinstance(piece.value, Value) and item.value is None):
            result = compare_text(call.printing.text.rstrip(), item.text.rstrip(), "")
            return (
                _Match(start, self.starts[piece.call + 1], (result, "")) if not result.ok else None
            )
        if item.object is not None and hasattr(piece.value, "__r_value__"):
            outcome = self._judged_value(item, piece)
            return None if outcome[0].ok else _Match(start, start + 1, outcome)
        if item.is_heading or not (len(item.figures) or item.computed_words):
            return None
        if (
            item.value is not None
            and piece.value is not None
            and len(piece.figures) == len(item.figures)
        ):
            outcome = self._judged_value(item, piece)
            return None if outcome[0].ok else _Match(start, start + 1, outcome)
        if (run := self._run_from(start, item)) is None:
            return None
        end, ours = run
        in_order = ours.sorted(), item.figures.sorted()
        if item.is_composed and match_figures(*in_order, Tolerance(), 0.0) != "different":
            return None
        if (
            match_figures(ours, item.figures, self._tolerance(item), item.largest_noise)
            == "different"
        ):
            numbers = ours.numbers if len(ours) > 1 else ours.numbers[0]
            outcome = self.judge(
                numbers, build.double(item.figures.numbers), Tolerance(), item.line
            )
            return None if outcome[0].ok else _Match(start, end, outcome)
        if not len(ours) and not call.computed_words:
            return None
        texts = [text.strip()[:200] for text in (call.printing.text, item.text)]
        return _Match(
            start,
            end,
            no_agreement(f"Python prints {texts[0]!r}, R prints {texts[1]!r}"),
        )

    def _is_mislabelled(self, item: Item, call: Call) -> bool:
        """Under another of the R script's labels, the right number is the wrong one."""
        return (
            bool(item.labels) and call.labels != item.labels and tuple(call.labels) in self.labels
        )


def _is_within(words: list[str], text: list[str]) -> bool:
    """Whether the words stand in the text in this order."""
    rest = iter(text)
    return all(word in rest for word in words)


def _rounded(kind: str, result: Result) -> Outcome:
    if kind != "rounded":
        return left(NOT_JUDGED, _TOO_COARSE)
    return replace(
        result,
        verdict="close" if result.verdict != "equivalent" else "equivalent",
        notes=(*result.notes, _ROUNDED),
    ), ""
