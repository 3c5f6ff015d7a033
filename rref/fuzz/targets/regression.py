"""Linear models, distributions, tests and grouping."""

import re

from hypothesis import strategies as st

from rref.fuzz.targets import FLAGS, TABLES, VECTORS, Target

_DF = st.floats(0.5, 1000)
_P = st.floats(1e-12, 1)
_X = st.floats(-50, 2000).filter(lambda x: x == 0 or abs(x) > 1e-100)
_SHAPES = {"norm": "1, df", "t": "df", "chisq": "df", "f": "df, 7"}
# Whole seeds give tables in general position, where a fit is more than rounding noise.
_SIMULATED = {"seed": st.integers(1, 10**6), "n": st.integers(6, 60)}
_FITS = (
    "lm(a ~ b * g, d, weights = d$c^2)",
    "summary(lm(a ~ ., d))",
    "anova(lm(a ~ b + g + c, d))",
    "predict(lm(a ~ b + g, d), d, interval = 'prediction')",
    "confint(lm(a ~ b, d))",
    "AIC(lm(a ~ b, d))",
    "cancor(d[1:2], d[3])",
    "t.test(a ~ g, d)",
    "cor.test(d$a, d$b)",
    "cor.test(d$a, d$b, method = 'kendall')",
    "cor.test(d$a, d$b, method = 'spearman')",
    "shapiro.test(d$a)",
)
_CELLS = "matrix(sin(seed * (1:(3 * n))^2), n, dimnames = list(NULL, letters[1:3]))"
_TABLE = f"data.frame({_CELLS}, g = gl(2, 1, n))"

TARGETS = [
    *(Target(f"d{name}(x, {shape})", x=_X, df=_DF) for name, shape in _SHAPES.items()),
    *(
        Target(
            f"p{name}(x, {shape}, lower.tail = lower, log.p = log)",
            x=_X,
            df=_DF,
            lower=FLAGS,
            log=FLAGS,
        )
        for name, shape in _SHAPES.items()
    ),
    *(
        Target(f"q{name}(p, {shape}, lower.tail = lower)", p=_P, df=_DF, lower=FLAGS)
        for name, shape in _SHAPES.items()
    ),
    *(Target(re.sub(r"\bd\b", _TABLE, code), **_SIMULATED) for code in _FITS),
    Target("aggregate(x, list(seq_len(nrow(x)) %% 2), max)", x=TABLES),
    Target("rowsum(x, seq_len(nrow(x)) %% 2)", x=TABLES),
    Target("all.equal(x, y)", x=TABLES | VECTORS, y=TABLES | VECTORS),
    Target("identical(x, x + 0)", x=TABLES),
    Target("data.matrix(x)", x=TABLES),
    Target("toeplitz(x)", x=VECTORS),
    Target("formatC(x, digits = digits)", x=VECTORS, digits=st.integers(1, 12)),
    Target("format.pval(abs(x), digits)", x=VECTORS, digits=st.integers(1, 7)),
]
