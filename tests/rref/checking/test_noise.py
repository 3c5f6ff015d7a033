"""Rounding noise raises no alarm, and nothing else passes for it."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import rref


def diagonalised(x):
    s = np.cov(x.T)
    vectors = np.linalg.eigh(s)[1][:, ::-1]
    return vectors.T @ s @ vectors


def residual_sums(x):
    design = np.column_stack([np.ones(len(x)), x[:, 1:]])
    return design.T @ (x[:, 0] - design @ np.linalg.lstsq(design, x[:, 0])[0])


NOISY = {
    "P <- eigen(cov(x))$vectors; t(P) %*% cov(x) %*% P": diagonalised,
    "colMeans(scale(x))": lambda x: ((x - x.mean(0)) / x.std(0, ddof=1)).mean(0),
    "solve(cov(x)) %*% cov(x)": lambda x: np.linalg.inv(np.cov(x.T)) @ np.cov(x.T),
    "crossprod(cbind(1, x[, -1]), resid(lm(x[, 1] ~ x[, -1])))": residual_sums,
}


def table(seed):
    rng = np.random.default_rng(seed)
    cells = rng.normal(size=(int(rng.integers(10, 60)), 4)) * rng.lognormal(0, 1, 4) + rng.normal(
        0, 5, 4
    )
    return (cells * 10).round() if seed % 3 == 0 else cells


@pytest.mark.parametrize("code", NOISY)
@pytest.mark.parametrize("seed", range(12))
def test_noise_is_accepted_and_a_small_error_is_not(code, seed):
    x = table(seed)
    assert rref.check(NOISY[code], code, {"x": x}).ok
    wrong = NOISY[code](x)
    wrong.flat[1] += 1e-7 * max(np.abs(wrong).max(), 1)
    with pytest.raises(rref.Mismatch):
        rref.check(wrong, code, {"x": x})


def test_the_verdict_says_that_it_was_noise():
    assert "rounding noise" in str(
        rref.check(np.full(4, 3e-17), "colMeans(scale(x))", {"x": table(1)})
    )


def likert(seed, shift):
    rng = np.random.default_rng(seed)
    a = rng.integers(1, 6, 150)
    return {"a": a * 1.0, "b": np.clip(a + rng.integers(-1, 2, 150) + shift, 1, 5) * 1.0}


def without_tie_correction(a, b):
    n = len(a)
    u = stats.rankdata(np.append(a, b))[:n].sum() - n * (n + 1) / 2
    return 2 * stats.norm.sf((abs(u - n * n / 2) - 0.5) / np.sqrt(n * n * (2 * n + 1) / 12))


def signed_ranks_without_ties(a, b):
    d = (a - b)[a != b]
    n, v = len(d), stats.rankdata(abs(d))[d > 0].sum()
    return 2 * stats.norm.sf(
        (abs(v - n * (n + 1) / 4) - 0.5) / np.sqrt(n * (n + 1) * (2 * n + 1) / 24)
    )


JUMPS = {
    "wilcox.test(a, b, exact = FALSE)$p.value": without_tie_correction,
    "wilcox.test(a, b, paired = TRUE, exact = FALSE)$p.value": signed_ranks_without_ties,
    "cor.test(a, b, method = 'spearman', exact = FALSE)$p.value": lambda a, b: stats.pearsonr(*(stats.rankdata(x, "ordinal") for x in (a, b))).pvalue,
}  # fmt: skip


@pytest.mark.parametrize("code", JUMPS)
@pytest.mark.parametrize("shift", [0, 1, 2])
def test_broken_ties_excuse_nothing(code, shift):
    with pytest.raises(rref.Mismatch):
        rref.check(JUMPS[code], code, likert(shift, shift))


@pytest.mark.parametrize("per_second", [1, 1e3, 1e9])
@pytest.mark.parametrize("statistic", ["sum", "mean"])
def test_a_crossed_threshold_beside_timestamps_excuses_nothing(per_second, statistic):
    d = pd.DataFrame(
        {"time": (1.7e9 + 60.0 * np.arange(8)) * per_second, "dose": [0.1, 0.5, 0.5, 0.7] * 2}
    )
    wrong = [getattr(d.dose > 0.5, statistic)(), d.time.mean()]
    with pytest.raises(rref.Mismatch):
        rref.check(wrong, f"c({statistic}(d$dose >= 0.5), mean(d$time))", {"d": d})


def test_with_no_numeric_input_nothing_is_excused():
    with pytest.raises(rref.Mismatch):
        rref.check(np.full(6, 3e-17), "colMeans(scale(swiss))")


def test_a_tiny_result_must_still_be_right():
    with pytest.raises(rref.Mismatch):
        rref.check([0.5, 3e-20], "c(0.5, 1e-20) * x[1]", {"x": [1.0, 2.5]})


def test_counts_stay_whole():
    inputs = {"x": table(1), "k": 2, "columns": [1, 2]}
    assert rref.check(
        [3e-17] * 2, "stopifnot(k == 2, columns == 1:2); colMeans(scale(x))[columns]", inputs
    ).ok


def test_asking_again_leaves_the_workspace_and_files_alone(session, tmp_path):
    session.eval("runs <- 0")
    code = "runs <- runs + 1; colMeans(scale(x))"
    assert rref.check(np.full(4, 3e-17), code, {"x": table(1)}, session=session).ok
    assert session.eval("runs == 1 && identical(x, y)", {"y": table(1)})
    log = tmp_path / "log"
    with pytest.raises(rref.Mismatch):
        rref.check(
            0, "cat('ran', file = log, append = TRUE); x[1]", {"x": table(1), "log": str(log)}
        )
    assert log.read_text() == "ran"


def test_asking_again_leaves_closures_alone(session):
    session.eval("count <- local({ runs <- 0; function() runs <<- runs + 1 }); NULL")
    code = "count(); colMeans(scale(x))"
    assert rref.check(np.full(4, 3e-17), code, {"x": table(1)}, session=session).ok
    assert session.eval("count() == 2")
