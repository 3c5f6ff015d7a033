"""Whole analyses, in which each side computes on its own results from the table onward."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd

from pyimpl import r
from pyimpl.values.from_python import as_value
from pyimpl.values.value import Value
from rref.comparison.numbers import Tolerance
from rref.comparison.places import quoted
from rref.comparison.result import Result, combine
from rref.comparison.text import compare_text
from rref.comparison.verdict import judge
from rref.conformance.bounds import judge_call
from rref.conformance.catalogue import Case
from rref.conformance.outcomes import compare_effects, transcript
from rref.conformance.python_side import printed_text, run_python
from rref.conformance.runner import CaseRunner
from rref.drawing import Canvas
from rref.report.judgement import Judgement
from rref.session import Session

# `tcrossprod` of n rows has n^2 elements.
_TCROSSPROD_ROWS = 300
_ON_TABLE = (
    "scale(x)",
    "cov(x)",
    "eigen(cov(scale(x)))",
    "solve(cov(x))",
    "crossprod(as.matrix(x))",
    f"tcrossprod(as.matrix(head(x, {_TCROSSPROD_ROWS})))",
    "lower.tri(cov(x))",
    "prcomp(x, scale. = TRUE)",
    "summary(x)",
)
_R_SYMBOLS = 25
# `rref verify` gives each of these a line of its own.
HEART = tuple(code.partition("(")[0] for code in _ON_TABLE)


class _Script:
    """Statements run in step on both sides, gathered into one judgement."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.steps: list[Judgement] = []

    def step(
        self,
        r_code: str,
        python_code: str,
        work: Callable[[], object],
        verdict: Callable[[Value, Value], Result] | None = None,
        show: bool = False,
    ) -> Value:
        """Returns Python's value, or R's where the mathematics leaves the two free to differ."""
        theirs, ours = self.session.run(r_code), run_python(work)
        results = [compare_effects(ours, theirs)]
        r_text = python_text = ""
        if ours.error is None and theirs.error is None:
            results.append((verdict or _by_default)(ours.value, theirs.value))
            if show:
                r_text = self.session.call("print", theirs.value).output
                python_text = printed_text(ours.value)
                results.append(compare_text(printed_text(theirs.value), r_text, "printed text"))
        result = combine(results)
        texts = transcript(theirs, r_text), transcript(ours, python_text)
        self.steps.append(Judgement("", result, r_code, python_code, *texts))
        return theirs.value if result.verdict == "equivalent" else ours.value

    def judgement(self, name: str, *more: Result) -> Judgement:
        return Judgement(
            name,
            combine([*(step.result for step in self.steps), *more]),
            "\n".join(step.r_code for step in self.steps),
            "\n".join(step.python_code for step in self.steps),
            "".join(step.r_text for step in self.steps),
            "".join(step.python_text for step in self.steps),
            showcase=True,
        )


def _by_default(ours: Value, theirs: Value) -> Result:
    return judge(ours, theirs, Tolerance())


def pca_summary(session: Session, table: Value, r_table: str, name: str) -> Judgement:
    """`summary(prcomp(table))`, whose text must be R's to the byte. R calls the table `r_table`."""
    script = _Script(session)
    fit = script.step(
        f"fit <- prcomp({r_table}, center = TRUE, scale = TRUE)",
        f"fit = r.prcomp({r_table}, center=True, scale=True)",
        lambda: r.prcomp(table, center=True, scale=True),
        lambda ours, theirs: judge_call("prcomp", {"x": table}, ours, theirs),
    )
    if not fit.is_null:
        script.step("summary(fit)", "print(r.summary(fit))", lambda: r.summary(fit), show=True)
    return script.judgement(name)


def ordination(session: Session, table: Value, name: str, explain: bool = False) -> Judgement:
    """PCA by hand and the plot of two components; `explain` adds the columns that lead them."""
    session.run("NULL", {"x": table}).unwrap()
    script = _Script(session)
    z = script.step("z <- scale(x)", "z = r.scale(x)", lambda: r.scale(table))
    s = script.step("s <- cov(z)", "s = r.cov(z)", lambda: r.cov(z))
    e = script.step("(e <- eigen(s))", "print(e := r.eigen(s))", lambda: r.eigen(s), show=True)
    if e.is_null or len(table) < 2:
        return script.judgement(name)
    scores = script.step(
        "scores <- z %*% e$vectors",
        "scores = z @ e.vectors",
        lambda: z @ e.vectors,
        lambda ours, theirs: judge_call("predict", {}, ours, theirs),
    )
    last = min(int(r.nrow(table)), _R_SYMBOLS)
    leading = table.attrs["names"].data[np.abs(e.vectors[:, :2]).argmax(axis=0)]
    xlab, ylab = (f"PC{j + 1}" + f" (led by {leading[j]})" * explain for j in (0, 1))
    with Canvas(session) as canvas:
        script.step(
            f"plot(scores[, 1:2], xlab = {quoted(xlab)}, ylab = {quoted(ylab)}, pch = 1:{last})",
            f"r.plot(scores.r[:, 1:2], xlab={xlab!r}, ylab={ylab!r}, pch=r.seq(1, {last}))",
            lambda: r.plot(scores.r[:, 1:2], xlab=xlab, ylab=ylab, pch=r.seq(1, last)),
        )
        drawn = canvas.compare()
        r_picture, python_picture = canvas.pictures()
    if script.steps[2].result.verdict == "equivalent":
        drawn = replace(drawn, notes=(*drawn.notes, "the plot is drawn from R's choice of signs"))
    judgement = script.judgement(name, replace(drawn, notes=(*drawn.notes, *canvas.picture_notes)))
    return replace(judgement, r_picture=r_picture, python_picture=python_picture)


def on_swiss(session: Session) -> Judgement:
    judgement = pca_summary(session, r.data("swiss"), "swiss", "swiss")
    own_text = compare_text(judgement.python_text, judgement.r_text, "printed text")
    return replace(judgement, result=combine([judgement.result, own_text]))


def on_water_quality(session: Session) -> Judgement:
    return ordination(session, r.data("water_quality"), "water_quality (synthetic)")


WORKLOADS = {"swiss": on_swiss, "water_quality": on_water_quality}


def on_table(session: Session, frame: pd.DataFrame) -> list[Judgement]:
    """The nine functions, the PCA summary and the ordination on a table of numbers."""
    table = as_value(frame)
    runner = CaseRunner(session, {"x": table})
    judgements = [runner.run(Case(code)) for code in _ON_TABLE]
    summary = pca_summary(session, table, "x", "PCA summary")
    return [*judgements, summary, ordination(session, table, "ordination", explain=True)]
