"""The report as data, for `--json`."""

import math
from collections.abc import Mapping, Sequence

from rref.report.judgement import Judgement
from rref.report.tally import Tally, tally_by_name, verdict_columns


def report_data(
    judgements: Sequence[Judgement], versions: Mapping[str, str], notes: Sequence[str] = ()
) -> dict[str, object]:
    """What `json.dumps` writes as strict JSON. An error that is not finite is null."""
    verdicts = verdict_columns(judgements)
    total = Tally("total", judgements)
    return {
        "ok": not total.failures and not any(each.standing == "left" for each in judgements),
        "versions": dict(versions),
        "notes": list(notes),
        "total": _figures(total, verdicts),
        "functions": {tally.name: _figures(tally, verdicts) for tally in tally_by_name(judgements)},
        "cases": [judgement_data(judgement) for judgement in judgements],
    }


def judgement_data(judgement: Judgement) -> dict[str, object]:
    """One judgement, without its printed text and pictures."""
    result = judgement.result
    return {
        "name": judgement.name,
        "title": judgement.title,
        "r": judgement.r_label,
        "ok": judgement.standing in ("agrees", "aside"),
        "verdict": judgement.verdict,
        "worst_error": _finite(result.worst_error),
        "r_code": judgement.r_code,
        "python_code": judgement.python_code,
        "differences": [{"where": each.where, "what": each.what} for each in result.differences],
        "notes": list(result.notes),
    }


def _figures(tally: Tally, verdicts: list[str]) -> dict[str, object]:
    counts = tally.counts
    return {**{v: counts[v] for v in verdicts}, "worst_error": _finite(tally.worst_error)}


def _finite(error: float) -> float | None:
    return float(error) if math.isfinite(error) else None
