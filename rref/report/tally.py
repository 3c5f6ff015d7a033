"""Counting verdicts, for every form of the report."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rref.comparison.result import VERDICTS
from rref.report.judgement import Judgement


@dataclass(frozen=True)
class Tally:
    """Some judgements under one name."""

    name: str
    judgements: Sequence[Judgement]

    @property
    def counts(self) -> Counter[str]:
        return Counter(judgement.verdict for judgement in self.judgements)

    @property
    def failures(self) -> int:
        return sum(judgement.standing == "differs" for judgement in self.judgements)

    @property
    def worst_error(self) -> float:
        # Unlike Python's max, numpy's never passes over a NaN.
        return float(np.max([each.result.worst_error for each in self.judgements], initial=0.0))

    @property
    def worst_error_text(self) -> str:
        """A failure that is not one of numbers has no error to show, and 0 would mislead."""
        if error := self.worst_error:
            return f"{error:.1e}"
        return "0" if all(each.result.ok for each in self.judgements) else "-"


def tally_by_name(judgements: Sequence[Judgement]) -> list[Tally]:
    """A tally for each name: words in alphabetical order, then operators."""
    groups: dict[str, list[Judgement]] = {}
    for judgement in judgements:
        groups.setdefault(judgement.name, []).append(judgement)
    names = sorted(groups, key=lambda name: (not name[:1].isalpha(), name.casefold(), name))
    return [Tally(name, groups[name]) for name in names]


def tally_by_family(judgements: Sequence[Judgement], singled_out: Sequence[str]) -> list[Tally]:
    """A tally for each of these names, then for each whole analysis, then for each family."""
    groups: dict[str, list[Judgement]] = {name: [] for name in singled_out}
    for judgement in sorted(judgements, key=lambda each: each.family):
        is_single = judgement.name in singled_out or not judgement.family
        groups.setdefault(judgement.name if is_single else judgement.family, []).append(judgement)
    return [Tally(name, members) for name, members in groups.items()]


def verdict_columns(judgements: Sequence[Judgement]) -> list[str]:
    """The four verdicts, and any others that occur."""
    return list(dict.fromkeys([*VERDICTS, *(judgement.verdict for judgement in judgements)]))
