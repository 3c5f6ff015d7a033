"""Each result of an R script must have a partner that agrees."""

import pytest

from rref.lockstep.terminal import rows_text

AGREES, DIFFERS, LEFT = 0, 1, 3
MAIN = "def main():\n    {}\nif __name__ == '__main__':\n    main()"
TWO_LINES = 'cat("mean:", mean(d$a), "\\n"); cat("sd:", sd(d$a), "\\n")'
CONCLUSION = 'p <- t.test(d$a, d$b)$p.value\nif (p < 0.05) cat("significant", p, "\\n") else cat("not significant", p, "\\n")'
P = "from scipy import stats; p = stats.ttest_ind(d.a, d.b, equal_var=False).pvalue\n"
PORTS = {
    "S <- cov(d)": [
        (AGREES, "S = d.cov()"),
        (AGREES, MAIN.format("S = d.cov()")),
        (DIFFERS, "S = d.cov() * 2"),
        (DIFFERS, MAIN.format("S = d.cov() * 2")),
        (LEFT, "s = d.cov() * 2"),
        (LEFT, ""),
    ],
    "S <- cov(d); stopifnot(all(diag(S) > 0)); View(S)": [(LEFT, "")],
    "x <- d$a - mean(d$a); v <- sum(x^2)": [(AGREES, "x = d.a.mean() - d.a; v = (x**2).sum()")],
    "out <- c()\nfor (i in 1:2) { m <- mean(d[[i]]); out[i] <- m }": [(AGREES, "out = d.mean().to_numpy()")],
    "k <- 3\nfor (i in 1:2) n <- 1": [(DIFFERS, "for k in range(2): pass\nk = 4\nfor i in range(2): n = 1")],
    "tick <- (function() { n <- 0; function(x) { n <<- n + 1; x * n } })()\nprint(tick(d$a[1]))\nprint(tick(d$a[2]))": [
        (AGREES, "print(d.a[0])\nprint(d.a[1] * 2)"),
    ],
    "twice <- function(x) 2 * x": [(LEFT, "def twice(x): return 3 * x")],
    "print(var(d$a))": [
        (AGREES, "print(d.a.var())"),
        (AGREES, "print(f'variance: {d.a.var():.4f}')"),
        (DIFFERS, "print(np.var(d.a.to_numpy()))"),
        (DIFFERS, "print(f'{np.var(d.a.to_numpy()):.3f}')"),
        (LEFT, "print(f'{d.a.var():.1f}')"),
        (LEFT, "v = d.a.var()"),
    ],
    'cat("Covariances\\n"); cov(d)': [
        (AGREES, "print('The covariance matrix:', d.cov())"),
        (AGREES, "print(d.cov().round(4).to_numpy())"),
        (DIFFERS, "print(d.corr())"),
        (DIFFERS, "print(d.cov().rename(columns={'a': 'b', 'b': 'a'}))"),
        (DIFFERS, "print(np.cov(d))"),
    ],
    "round(colMeans(d), 2)": [
        (AGREES, "print(d.mean().round(2))"),
        (AGREES, "for name in d: print(f'{name}: {d[name].mean():.2f}')"),
        (LEFT, "print(d.mean().round(1))"),
    ],
    'cat("centre", sum(d$a - mean(d$a)), "\\n")': [
        (AGREES, "from pyimpl import r; r.cat('centre', 1e-16, '\\n')"),
        (DIFFERS, "from pyimpl import r; r.cat('center', 1e-16, '\\n')"),
    ],
    'for (v in d$a[d$b > 5.03]) cat("outlier", v, "\\n")': [
        (AGREES, "print('rows:', len(d))\nfor v in d.a[d.b > 5.03]: print('outlier', v)"),
        (DIFFERS, "for v in d.a[d.b >= 5.03]: print('outlier', v)"),
    ],
    'm <- mean(d$a); if (m > 5) { cat("high\\n"); write.csv(d, "alarm.csv") }': [
        (AGREES, "m = d.a.mean(); print('done'); d.to_csv('copy.csv')"),
        (DIFFERS, "m = d.a.mean(); print('high')"),
        (DIFFERS, "m = d.a.mean(); d.to_csv('alarm.csv')"),
    ],
    'cat("n =", nrow(d), "\\n"); all(d$a > 0)': [
        (DIFFERS, "print('rows read:', len(d)); print('n =', len(d) - 1); print(True)"),
        (DIFFERS, "print('n =', len(d)); print(False); print(True)"),
    ],
    'S <- cov(d); cat("Done:", nrow(S), "\\n")': [(DIFFERS, "S = d.cov() * 2; print('Done:', len(S))")],
    "if (TRUE) { mean <- mean(d$a); m2 <- mean(d$b) }": [(DIFFERS, "mean = 0; m2 = d.b.mean()")],
    'cat("Result:", if (mean(d$a) > 0) "significant" else "not significant", "\\n")': [
        (DIFFERS, "print('Result: not significant')"),
    ],
    'cat(sprintf("min=%.2f max=%.2f\\n", min(d$a), max(d$a)))': [(DIFFERS, "print(f'max={d.a.min()} min={d.a.max()}')")],
    'cat(mean(d$a), if (mean(d$a) > 0) "***" else "*", "\\n")': [
        (AGREES, "stars = '***'; print('mean', d.a.mean(), stars)"),
        (DIFFERS, "stars = '*'; print(d.a.mean(), stars)"),
    ],
    "main <- function() { S <- cov(d); invisible(S) }; main()": [(LEFT, "")],
    "s <- sd(d$a); t0 <- Sys.time(); quit(status = 0); never <- 1": [
        (DIFFERS, "s = d.a.std()\n" + MAIN.format("s = 0")),
        (LEFT, "def helper():\n    s = d.a.std()\n    return s * 2\nresult = helper()"),
    ],
    'write.csv(data.frame(id = c("007", "010"), p = c(0.5, 1e-50)), "p.csv", row.names = FALSE)': [
        (AGREES, "open('p.csv', 'w').write('id,p\\n007,0.5\\n010,1e-50\\n')"),
        (DIFFERS, "open('p.csv', 'w').write('id,p\\n007,0.5\\n010,2e-50\\n')"),
        (DIFFERS, "open('p.csv', 'w').write('id,p\\n7,0.5\\n10,1e-50\\n')"),
    ],
    'write(c(0, 5, 7), "v.txt", 1)': [(DIFFERS, "np.savetxt('v.txt', [5, 7])")],
    'write.csv(d[d$a > 3, ], "s.csv"); cat("mean", mean(d$b), "\\n", file = "r.txt")': [
        (AGREES, "d[d.a > 3].to_csv('s.csv'); f = open('r.txt', 'w'); print('mean', d.b.mean(), file=f)"),
    ],
    "print(nrow(d) / 3)": [(AGREES, "import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.buffer); print(len(d) / 3)")],
    'cat("p =", 0.00012, "t =", mean(d$b), "\\n")': [(LEFT, "print(f'p = {0.004:.2f} t = {d.b.mean():.2f}')")],
    'writeLines(c("A report", "p < 0.05"), "o.txt")': [(DIFFERS, "open('o.txt', 'w').write('A report\\np > 0.05\\n')")],
    "write.csv(d, stdout(), row.names = FALSE)": [(AGREES, "import sys; d.to_csv(sys.stdout, index=False)")],
    'p <- mean(d$a) / 100; if (p < 0.05) cat("Reject H0, p =", p, "\\n") else cat("Cannot reject H0, p =", p, "\\n")': [
        (AGREES, "print(f'Reject H0 (p = {d.a.mean() / 100})')"),
        (LEFT, "print(f'Fail to reject H0 (p = {d.a.mean() / 100})')"),
    ],
    's <- sd(d$a); if (s < 2) cat("Warning: low variance\\n")': [
        (AGREES, "s = d.a.std(); print('done')"),
        (LEFT, "s = d.a.std()\nif s > 2: print('WARNING - variance is low')"),
    ],
    'cat("Min:", min(d$a), "Max:", max(d$a), "\\n")': [(DIFFERS, "print(f'Maximum: {d.a.min()}, Minimum: {d.a.max()}')")],
    "head(all, 2)": [
        (AGREES, "print(everything.head(2).to_string(index=False))"),
        (AGREES, "print('g a b')\nfor row in everything.head(2).itertuples(): print(f'{row.g} {row.a} {row.b}')"),
        (DIFFERS, "print('g b a')\nfor row in everything.head(2).itertuples(): print(f'{row.g} {row.a} {row.b}')"),
    ],
    "table(all$g, ifelse(d$a > 3, 'high', 'low'))": [
        (AGREES, "t = pd.crosstab(everything.g, np.where(d.a > 3, 'high', 'low')); print(f'Counts:\\n{t}')"),
        (DIFFERS, "t = pd.crosstab(everything.g, np.where(d.a > 3, 'big', 'small')); print(f'Counts:\\n{t}')"),
    ],
    "aggregate(a ~ g, all, mean)": [(AGREES, "print(everything.groupby('g').a.mean())")],
    "colMeans(scale(d))": [(AGREES, "print(((d - d.mean()) / d.std()).mean())")],
    TWO_LINES: [
        (AGREES, "print('Mean', d.a.mean(), 'SD', d.a.std())"),
        (AGREES, "print('sd:', d.a.std()); print('mean:', d.a.mean())"),
        (DIFFERS, "print('sd:', d.a.mean()); print('mean:', d.a.std())"),
        (LEFT, "print('mean:', d.a.mean())"),
    ],
    'cat(sprintf("95%% limit: %.3f\\n", 1.96 * sd(d$a)))': [
        (AGREES, "print('limit', 1.96 * d.a.std())"),
        (DIFFERS, "print(f'95% limit: {2 * d.a.std():.3f}')"),
    ],
    'cat("widest:", names(which.max(sapply(d, sd))), "\\n")': [
        (AGREES, "print('The widest is', d.std().idxmax())"),
        (DIFFERS, "print('widest:', d.std().idxmin())"),
    ],
    CONCLUSION: [
        (AGREES, P + "print('significant' if p < 0.05 else 'not significant', p)"),
        (DIFFERS, P + "if p > 0.05: print('significant', p)"),
    ],
    "all(d$a > 0)": [(AGREES, "print((d.a > 0).all())"), (DIFFERS, "print((d.a > 2).all())")],
    'message("n = ", nrow(d)); suppressMessages(message("hidden ", 1))': [
        (AGREES, "print('n =', len(d))"),
        (DIFFERS, "import sys; print('n =', len(d) - 1, file=sys.stderr)"),
    ],
    "summary(prcomp(d, scale. = TRUE))": [
        (AGREES, "import pyimpl; print(pyimpl.summary(pyimpl.prcomp(d, scale=True)))"),
        (DIFFERS, "import pyimpl; print(pyimpl.summary(pyimpl.prcomp(d)))"),
    ],
    'write.csv(cov(d), "out.csv")': [
        (AGREES, "d.cov().to_csv('out.csv')"),
        (AGREES, "d.cov().to_csv('out.csv', sep=';', decimal=',', encoding='utf-8-sig')"),
        (DIFFERS, "(d.cov() * 2).to_csv('out.csv')"),
        (DIFFERS, "d.cov().to_csv('out.csv', index=False)"),
        (LEFT, "d.cov().to_csv('other.csv')"),
    ],
    'all$big <- all$a > 3; all$b[2] <- NA; write.table(all, "out.txt")': [
        (AGREES, "everything.assign(big=d.a > 3, b=d.b.where(d.index != 1)).to_csv('out.txt', sep='\\t', index=False)"),
        (DIFFERS, "everything.assign(big=d.a > 3, b=d.b.where(d.index != 1, 0)).to_csv('out.txt')"),
    ],
    'write.table(cov(d), "m.txt", row.names = FALSE, col.names = FALSE)': [
        (AGREES, "np.savetxt('m.txt', d.cov())"),
        (DIFFERS, "np.savetxt('m.txt', d.corr())"),
    ],
    "m <- mean(d$a); plot(d$a, d$b)": [
        (LEFT, "m = d.a.mean(); import matplotlib.pyplot as plt; plt.scatter(d.a, d.b); plt.show()"),
        (AGREES, "m = d.a.mean(); from pyimpl import r; r.plot(d.a, d.b, xlab='d$a', ylab='d$b')"),
        (DIFFERS, "m = d.a.mean(); from pyimpl import r; r.plot(d.b, d.a, xlab='d$a', ylab='d$b')"),
    ],
    "knitr::opts_chunk$set(echo = TRUE); library(knitr); data(); m <- mean(d$a)": [(AGREES, "m = d.a.mean()")],
}  # fmt: skip


def told(found):
    return "\n".join([rows_text([each.judgement for each in found.findings]), *found.notes()])


@pytest.mark.parametrize(
    ("r_code", "status", "python"), [(code, *port) for code in PORTS for port in PORTS[code]]
)
def test_the_status_of_a_port(diff, r_code, status, python):
    found = diff(r_code, python)
    assert found.status == status, told(found)


def test_a_result_with_no_partner_is_given_a_likely_one_and_can_be_ignored(diff):
    assert "--map S=covariances" in told(diff("S <- cov(d)", "covariances = d.cov()"))
    assert "--map S=s" in told(diff("S <- cov(d)", "s = d.cov() * 2"))
    assert diff("S <- cov(d)", "", ignore=["S"]).status == AGREES
    assert diff("print(var(d$a))", "", ignore=["line:2"]).status == AGREES


def test_a_step_that_differs_counts_unless_the_results_vouch_for_it(diff):
    code, python = "x <- d$a - mean(d$a); v <- sum(x^2)", "x = d.a.mean() - d.a"
    assert diff(code, python, ignore=["v"]).status == DIFFERS


@pytest.mark.parametrize(
    ("python", "cause"),
    [("s.var(ddof=0)", "n = 47"), ("s.std()", "not squared"), ("-s.var()", "sign"), ("s.var() / 100", "0.01")],
)  # fmt: skip
def test_a_lone_number_gets_its_cause(diff, python, cause):
    swiss = "import pyimpl; s = pyimpl.data('swiss').Fertility\n"
    assert cause in diff("var(swiss$Fertility)", f"{swiss}print({python})").first_departure()
