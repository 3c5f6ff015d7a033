"""Scaling, covariance, principal components and summaries."""

from hypothesis import strategies as st

from rref.fuzz.targets import FLAGS, TABLES, VECTORS, Target
from rref.strategies import FINITE, frames, matrices

_USES = st.sampled_from(["everything", "all.obs", "complete.obs", "na.or.complete", "pairwise"])
_METHODS = st.sampled_from(["pearson", "kendall", "spearman"])
_TALL = matrices(min_rows=2, max_rows=40, min_columns=2, kinds=FINITE)

TARGETS = [
    Target("scale(x, center, scale)", x=TABLES | VECTORS, center=FLAGS, scale=FLAGS),
    Target("scale(x, x[1, ], x[nrow(x), ])", x=matrices(min_rows=1, kinds=(*FINITE, "infinite"))),
    # With NA, R's one-argument Kendall correlation warns at random.
    Target(
        "cor(x, use = use, method = method)",
        x=matrices(min_columns=2, kinds=FINITE),
        use=_USES,
        method=_METHODS,
    ),
    Target("cor(x, use = use)", x=TABLES, use=_USES),
    *(
        Target(f"{call}, use = use, method = method)", x=TABLES, use=_USES, method=_METHODS)
        for call in (
            "cov(x",
            "cov(x, x[, ncol(x):1, drop = FALSE]",
            "cor(x, x[, ncol(x):1, drop = FALSE]",
        )
    ),
    Target("var(x, na.rm = skip)", x=TABLES | VECTORS, skip=FLAGS),
    Target(
        "prcomp(x, center = center, scale. = scale)", x=TABLES | _TALL, center=FLAGS, scale=FLAGS
    ),
    Target("prcomp(x, rank. = rank, tol = 1e-5)", x=_TALL, rank=st.integers(1, 4)),
    Target("predict(prcomp(x), x[2:1, ] + 1)", x=_TALL),
    Target("summary(x)", x=TABLES | VECTORS),
    Target("summary(x, quantile.type = type)", x=VECTORS, type=st.integers(1, 9)),
    Target("summary(prcomp(x))", x=frames(_TALL)),
]
