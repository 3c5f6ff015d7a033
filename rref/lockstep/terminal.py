"""A port's evidence as text."""

from collections import Counter
from collections.abc import Sequence

from pyimpl.values.strings import display_width
from rref.lockstep.porting import Ported
from rref.lockstep.verify import Verification
from rref.report.judgement import NOT_RUN, Judgement


def refusals_text(ported: Ported) -> str:
    """Each unsupported place, with its line and a caret."""
    found = []
    for statement in ported.translation.statements:
        for remark in statement.refusals:
            line = ported.program.lines[(remark.line or statement.node.line) - 1].expandtabs()
            caret = " " * display_width(line[: max(remark.column - 1, 0)]) + "^"
            place = f"{ported.script.path}:{remark.line or statement.node.line}"
            found.append(f"{place}: unsupported: {remark.text}\n    {line}\n    {caret}")
    return "\n".join(found)


def _first_line(code: str) -> str:
    first, *rest = [line for line in code.split("\n") if not line.startswith("@")] or [""]
    return first + " ..." * bool(rest)


def rows_text(judgements: Sequence[Judgement]) -> str:
    """For each row its verdict, both sides' code, and what there is to say."""
    lines = []
    for each in judgements:
        lines.append(f"{each.title:<9} {each.verdict:<13} R  {_first_line(each.r_code)}")
        if each.python_code:
            lines.append(f"{'':<23} Py {_first_line(each.python_code)}")
        details = str(each.result).split("\n")[1:] if each.status != NOT_RUN else []
        lines += [f"{'':<24}{detail}" for detail in details]
    return "\n".join(lines)


def totals_text(judgements: Sequence[Judgement], noun: str) -> str:
    counts = Counter(each.verdict for each in judgements)
    return (
        f"{len(judgements)} {noun}: {', '.join(f'{n} {verdict}' for verdict, n in counts.items())}."
    )


def evidence_text(verification: Verification) -> list[str]:
    """How far the agreement goes."""
    untaken = sorted({line for lines in verification.untaken for line in lines})
    borrowing = sum(map(bool, verification.borrowed))
    branches = "1 branch was" if len(untaken) == 1 else f"{len(untaken)} branches were"
    statements = "1 statement stands" if borrowing == 1 else f"{borrowing} statements stand"
    return [
        *[f"{branches} never taken: line {', '.join(map(str, untaken))}."] * bool(untaken),
        *[f"{statements} on R's values, which the port alone does not have."] * bool(borrowing),
    ]
