"""Reductions, running sums, sorting and rounding."""

from hypothesis import strategies as st

from rref.fuzz.targets import FLAGS, VECTORS, Target

TARGETS = [
    *(
        Target(f"{name}(x, na.rm = skip)", x=VECTORS, skip=FLAGS)
        for name in ("sum", "prod", "mean", "sd", "median", "range", "quantile")
    ),
    *(
        Target(f"{name}(x)", x=VECTORS)
        for name in ("cumsum", "rank", "diff", "unique", "sqrt", "log")
    ),
    *(Target(f"{name}(x, decreasing = down)", x=VECTORS, down=FLAGS) for name in ("sort", "order")),
    *(
        Target(f"{name}(x, digits)", x=VECTORS, digits=st.integers(-3, 12))
        for name in ("round", "signif")
    ),
    Target("format(x, digits = digits)", x=VECTORS, digits=st.integers(1, 15)),
]
