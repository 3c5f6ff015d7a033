"""Finding each thing that R printed among those that Python printed.

The search keeps to the order of R's output. Whatever it does not find is set against what Python
printed in the same place, or under the same label.
"""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import replace

from pyimpl.values.value import Value
from rref.comparison.result import Result, combine, different
from rref.diff.finding import Finding, Judge, finding, left, python_only
from rref.diff.matching import ROUNDED, Match, Output
from rref.diff.python_run import PythonRun
from rref.diff.shown import Call, Item
from rref.diff.wording import Wording
from rref.report.judgement import NO_PARTNER, NO_RESULT, NOT_JUDGED

# How far ahead the search looks, in pieces, and after how many failures in a row it gives up.
_WINDOW, _MOST_FAILURES = 2000, 20
_HEADING = Result("identical", notes=("a fixed text, which Python does not print",))


def judge_printed(
    printed: Value, run: PythonRun, judge: Judge, strings: Iterable[str], chooses: bool
) -> Iterator[Finding]:
    """A finding for each line of the R script that printed.

    `strings` are the script's own, and `chooses` says whether it prints under some condition.
    """
    items = [item for item in map(Item, printed.data) if item.says_something or run.uses_r]
    calls = [Call(*each) for each in enumerate(p for p in run.printed if p.text.strip())]
    output = Output(calls, judge, Wording(strings, items))
    matches = _matches(items, output)
    for _, group in itertools.groupby(zip(items, matches, strict=True), lambda pair: pair[0].line):
        yield _finding(list(group), output)
    yield from _surplus(items, output, run.uses_r, chooses)


def _finding(pairs: list[tuple[Item, Match]], output: Output) -> Finding:
    outcomes = [match.outcome for _, match in pairs]
    wrong = [outcome for outcome in outcomes if not outcome[0].ok and not outcome[1]]
    open_ones = [outcome for outcome in outcomes if outcome[1] not in ("", NO_RESULT)]
    agreeing = [result for result, status in outcomes if not status]
    outcome = [*wrong, *open_ones, (combine(agreeing), "") if agreeing else outcomes[0]][0]
    places = dict.fromkeys(p.call for _, m in pairs for p in output.pieces[m.start : m.end])
    ours = [output.calls[place].printing for place in places]
    item, python = pairs[0][0], (ours[0].line, ours[0].code) if ours else (0, "")
    texts = "".join(item.text for item, _ in pairs), "".join(each.text for each in ours)
    found = finding("printed", f"line:{item.line}", item.placed, outcome, python, texts)
    code = found.judgement.r_code
    shown = code.removeprefix("print(").removesuffix(")") if code.startswith("print(") else code
    is_rounded = any(ROUNDED in result.notes for result, _ in outcomes)
    return replace(found, names=(*found.names, code, shown), is_rounded=is_rounded)


def _matches(items: list[Item], output: Output) -> list[Match]:
    found: list[Match | None] = []
    position = failures = line = 0
    for item in items:
        # A long run of one line's failures must not keep the next line from being found.
        if item.line != line:
            failures, line = 0, item.line
        match = _search(item, position, output) if failures < _MOST_FAILURES else None
        failures = failures + 1 if match is None else 0
        if match is not None:
            output.take(match)
            position = max(position, match.end)
        found.append(match)
    matches, position, failures = [], 0, 0
    for number, (item, match) in enumerate(zip(items, found, strict=True)):
        failures = failures * (item.line == items[number - 1].line) + 1 if match is None else 0
        if match is None and failures > _MOST_FAILURES:
            match = Match(position, position, left(NOT_JUDGED, "too much differs before it"))
        elif match is None:
            ahead = found[number : number + _MOST_FAILURES]
            later = (each.start for each in ahead if each and each.start >= position)
            match = _in_its_place(item, position, next(later, len(output.pieces)), output)
            output.take(match)
        matches.append(match)
        position = max(position, match.end)
    return matches


def _under_its_label(item: Item, position: int, output: Output) -> list[int]:
    """The pieces of the next call that has the item's label, or else of an earlier one."""
    free = output.free(position, position + _WINDOW), output.free(position - _WINDOW, position)
    for start in itertools.chain(*free) if item.labels else ():
        if output.call_at(start).labels == item.labels:
            return list(output.free(start, output.starts[output.pieces[start].call + 1]))
    return []


def _search(item: Item, position: int, output: Output) -> Match | None:
    for start in _under_its_label(item, position, output) or output.free(
        position, position + _WINDOW
    ):
        if match := output.agreement(item, start):
            return match
        # A bare value of the same kind is the partner, and a later one would be chance.
        call = output.call_at(start)
        if item.is_common and not call.labels and output.disagreement(item, start):
            return None
    return None


def _in_its_place(item: Item, start: int, end: int, output: Output) -> Match:
    """The verdict on an item that Python has not printed as R has."""
    near = list(output.free(start, min(end, start + _WINDOW)))
    for place in (*_under_its_label(item, start, output), *near):
        if match := output.disagreement(item, place):
            return match
    if item.is_heading or not item.says_something:
        return Match(start, start, (_HEADING, NO_RESULT))
    data = [i for i in near if output.pieces[i].value is not None and output.pieces[i].has_layout]
    if item.value is not None and data and len(item.value) > 1:
        return Match(data[0], data[0] + 1, output.judged_value(item, output.pieces[data[0]]))
    text = item.text.strip()[:200]
    advice = f"R prints {text!r}. Make Python print that, or give --ignore line:{item.line}"
    nearest = [output.call_at(i).printing for i in near[:1]]
    likely = (
        f"the likely partner is Python line {p.line}: {p.text.strip()[:200]!r}" for p in nearest
    )
    return Match(start, start, left(NO_PARTNER, advice, *likely))


def _surplus(items: list[Item], output: Output, uses_r: bool, chooses: bool) -> Iterator[Finding]:
    """Python may print more than R, but not more of what stands for R's output."""
    is_taken = [any(output.taken[a:b]) for a, b in itertools.pairwise(output.starts)]
    calls = list(zip(output.calls, is_taken, strict=True))
    sites = {call.printing.site for call, taken in calls if taken}
    # The words of a fit's layout, or of a table's header, are not matched one by one.
    in_layouts = {word for item in items if item.is_composed for word in item.words}
    surplus = {}
    for call, taken in calls[::-1]:
        printing = call.printing
        is_rs = printing.claims_rs_text or (uses_r and isinstance(printing.arguments[0], Value))
        has_news = len(call.pieces[0].figures) or not in_layouts.issuperset(call.words)
        is_in_a_run = printing.site in sites and printing.code and has_news
        if not taken and (
            is_rs
            or is_in_a_run
            or (tuple(call.labels) in output.wording.unsaid and not call.pieces[0].has_layout)
        ):
            surplus[printing.line] = printing, ""
        elif not taken and chooses and printing.is_conditional and has_news:
            surplus.setdefault(printing.line, (printing, NOT_JUDGED))
    for line, (printing, status) in sorted(surplus.items()):
        result = different("", f"Python prints {printing.text.strip()[:200]!r}, and R does not")
        yield python_only("printed", f"python:{line}", result, (line, printing.code), status)
