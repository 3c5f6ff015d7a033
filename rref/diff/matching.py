"""Setting one thing that R printed against one place in what Python printed."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace

from pyimpl.values import build
from pyimpl.values.value import Value
from rref.comparison.carried import reduce_to_carried
from rref.comparison.numbers import Tolerance
from rref.comparison.result import IDENTICAL, Result
from rref.comparison.text import compare_text
from rref.diff.figures import (
    Figures,
    figures_in_text,
    joined,
    kind_of_rounding,
    layout_of,
    match_figures,
)
from rref.diff.finding import Judge, Outcome, left, no_agreement
from rref.diff.shown import Call, Item, Piece
from rref.diff.wording import Wording
from rref.report.judgement import NOT_JUDGED

ROUNDED = "agrees to the digits that are shown"
_IN_DOUBT = "the numbers agree, but R chose among texts here and Python has other words: use R's"
_TOO_COARSE = "the two are rounded differently, or show too few digits to confirm each other"


@dataclass(frozen=True)
class Match:
    """It takes the pieces from `start` up to `end`."""

    start: int
    end: int
    outcome: Outcome


class Output:
    """Python's calls, as a row of pieces of which each may be taken once."""

    def __init__(self, calls: list[Call], judge: Judge, wording: Wording) -> None:
        self.calls, self.judge, self.wording = calls, judge, wording
        self.pieces: list[Piece] = [piece for call in calls for piece in call.pieces]
        self.taken = [False] * len(self.pieces)
        self.starts = [0, *itertools.accumulate(len(call.pieces) for call in calls)]

    def take(self, match: Match) -> None:
        self.taken[match.start : match.end] = [True] * (match.end - match.start)

    def free(self, start: int, end: int) -> Iterator[int]:
        return (i for i in range(max(start, 0), min(end, len(self.pieces))) if not self.taken[i])

    def call_at(self, start: int) -> Call:
        return self.calls[self.pieces[start].call]

    def agreement(self, item: Item, start: int) -> Match | None:
        """By the very text, by the value, or by the numbers and computed words alone."""
        if match := self._same_text(item, start) or self._same_but_for_noise(item, start):
            return match
        call = self.call_at(start)
        if call.printing.claims_rs_text or self.wording.is_mislabelled(item, call):
            return None
        return self._same_value(item, start) or self._same_content(item, start)

    def _same_text(self, item: Item, start: int) -> Match | None:
        first = self.pieces[start].call
        if self.starts[first] != start:
            return None
        text, wanted = "", item.text.strip()
        for last in range(first, len(self.calls)):
            text += self.calls[last].printing.text
            if not wanted.startswith(text.strip()) or self.taken[self.starts[last]]:
                break
            if wanted == text.strip():
                return Match(start, self.starts[last + 1], (IDENTICAL, ""))
        return None

    def _same_but_for_noise(self, item: Item, start: int) -> Match | None:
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
        return Match(
            start, self.starts[place + 1], (Result("close", notes=("rounding noise",)), "")
        )

    def _same_value(self, item: Item, start: int) -> Match | None:
        piece = self.pieces[start]
        if item.object is None or piece.value is None:
            return None
        if item.value is not None and len(piece.figures) != len(item.figures):
            return None
        outcome = self.judged_value(item, piece, explain=False)
        return (
            Match(start, start + 1, outcome) if outcome[0].ok or outcome[1] == NOT_JUDGED else None
        )

    def judged_value(self, item: Item, piece: Piece, explain: bool = True) -> Outcome:
        assert item.object is not None
        tolerance = Tolerance(noise=item.noise)
        result, status = self.judge(piece.value, item.object, tolerance, item.line, explain)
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
            count and not len(self.pieces[start].figures) and not self.call_at(start).labels
        ):
            return None
        return end, joined(piece.figures for piece in self.pieces[start:end])

    def _same_content(self, item: Item, start: int) -> Match | None:
        call = self.call_at(start)
        if not (len(item.figures) or item.computed_words or item.symbols):
            # A label that stands before a value in Python leaves that value to be found.
            end = start + (not any(len(p.figures) or p.value is not None for p in call.pieces))
            is_same = [word.lower() for word in item.words] in (
                [word.lower() for word in call.words],
                call.labels,
            )
            return Match(start, end, (Result("equivalent"), "")) if is_same else None
        if (run := self._run_from(start, item)) is None or not self._same_words(
            item, start, run[0]
        ):
            return None
        kind = match_figures(run[1], item.figures, self._tolerance(item), item.largest_noise)
        if kind == "different":
            return None
        # In a sentence each number stands by itself, so the digits of one do not vouch for another.
        if kind == "rounded" and item.value is None and not item.is_composed:
            pairs = zip(run[1].each(), item.figures.each(), strict=True)
            kinds = {
                match_figures(*pair, self._tolerance(item), item.largest_noise) for pair in pairs
            }
            kind = "too coarse" if "too coarse" in kinds else kind
        calls = self.calls[self.pieces[start].call : self.pieces[run[0] - 1].call + 1]
        if self.wording.is_in_doubt(item, calls):
            return Match(start, run[0], left(NOT_JUDGED, _IN_DOUBT))
        close = Result(
            "close",
            notes=("the numbers and computed words agree; labels and layout are not judged",),
        )
        return Match(start, run[0], (close, "") if kind == "equal" else _rounded(kind, close))

    def _tolerance(self, item: Item) -> Tolerance:
        return Tolerance(offsets=self.judge.offsets(item.line))

    def _same_words(self, item: Item, start: int, end: int) -> bool:
        first, last = self.pieces[start].call, self.pieces[end - 1].call
        is_whole = (start, end) == (self.starts[first], self.starts[last + 1])
        return self.wording.agree(
            item, self.calls[first : last + 1], self.calls[max(first - 1, 0) : first], is_whole
        )

    def disagreement(self, item: Item, start: int) -> Match | None:
        """The difference, if what stands here is of the item's kind."""
        piece, call = self.pieces[start], self.call_at(start)
        if call.printing.claims_rs_text or (isinstance(piece.value, Value) and item.value is None):
            result = compare_text(call.printing.text.rstrip(), item.text.rstrip(), "")
            return (
                Match(start, self.starts[piece.call + 1], (result, "")) if not result.ok else None
            )
        if item.object is not None and hasattr(piece.value, "__r_value__"):
            outcome = self.judged_value(item, piece)
            return None if outcome[0].ok else Match(start, start + 1, outcome)
        if item.is_heading or not (len(item.figures) or item.computed_words or item.symbols):
            return None
        if (
            item.value is not None
            and piece.value is not None
            and len(piece.figures) == len(item.figures)
        ):
            outcome = self.judged_value(item, piece)
            return None if outcome[0].ok else Match(start, start + 1, outcome)
        if (run := self._run_from(start, item)) is None:
            return None
        end, ours = run
        in_order = ours.sorted(), item.figures.sorted()
        is_spread = self.pieces[end - 1].call != piece.call
        is_unrelated = is_spread or (call.words and set(call.words).isdisjoint(item.words))
        if item.is_composed and (
            is_unrelated or match_figures(*in_order, Tolerance(), 0.0) != "different"
        ):
            return None
        if (
            match_figures(ours, item.figures, self._tolerance(item), item.largest_noise)
            == "different"
        ):
            numbers = ours.numbers if len(ours) > 1 else ours.numbers[0]
            outcome = self.judge(
                numbers, build.double(item.figures.numbers), Tolerance(), item.line
            )
            return None if outcome[0].ok else Match(start, end, outcome)
        if not (
            len(ours)
            or call.computed_words
            or call.symbols
            or tuple(call.labels) in self.wording.phrases
            or (item.labels and call.labels[: len(item.labels)] == item.labels)
        ):
            return None
        python, r = (sorted(word.lower() for word in each.words) for each in (call, item))
        if python == r and call.symbols == item.symbols and len(ours) == 1:
            return Match(start, end, left(NOT_JUDGED, "the same words, in another order or case"))
        texts = [text.strip()[:200] for text in (call.printing.text, item.text)]
        return Match(
            start,
            end,
            no_agreement(f"Python prints {texts[0]!r}, R prints {texts[1]!r}"),
        )


def _rounded(kind: str, result: Result) -> Outcome:
    if kind != "rounded":
        return left(NOT_JUDGED, _TOO_COARSE)
    return replace(
        result,
        verdict="close" if result.verdict != "equivalent" else "equivalent",
        notes=(*result.notes, ROUNDED),
    ), ""
