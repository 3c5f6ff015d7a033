"""Building, reducing and decomposing matrices."""

from hypothesis import strategies as st

from rref.fuzz.targets import FLAGS, TABLES, VECTORS, Target
from rref.strategies import frames, matrices, square_matrices

_MATRICES = matrices()
_SMALL = matrices(max_rows=3, max_columns=3) | VECTORS
_SQUARE = square_matrices() | square_matrices(symmetric=True)
_MARGINS = st.sampled_from([1, 2])
# A decomposition that R can always make, and a response of its height.
_FACTORED = "qr(replace(x, !is.finite(x), 1))"
_RESPONSE = "sin(seq_len(nrow(x)))"

TARGETS = [
    *(Target(f"{name}(x)", x=TABLES) for name in ("qr", "svd", "cov.wt")),
    *(Target(f"qr.{name}({_FACTORED})", x=_MATRICES) for name in "QRX"),
    *(
        Target(f"qr.{name}({_FACTORED}, {_RESPONSE})", x=_MATRICES)
        for name in ("coef", "qy", "qty", "resid", "fitted")
    ),
    Target(f"qr.solve(x, {_RESPONSE})", x=_MATRICES),
    *(Target(f"{name}(x)", x=_SQUARE) for name in ("det", "chol2inv", "rcond", "cov2cor")),
    Target("determinant(x + diag(pi, nrow(x)), logarithm)", x=_SQUARE, logarithm=FLAGS),
    Target("chol(crossprod(x) + diag(colSums(x^2), ncol(x)), pivot)", x=_MATRICES, pivot=FLAGS),
    *(
        Target(f"{name}(x, {_RESPONSE}, transpose = turned)", x=_SQUARE, turned=FLAGS)
        for name in ("backsolve", "forwardsolve")
    ),
    Target("norm(x, type)", x=_MATRICES, type=st.sampled_from("OIFM2")),
    Target("library(MASS); ginv(x)", x=_MATRICES),
    Target("mahalanobis(x, seq_len(ncol(x)), diag(ncol(x)) + 1)", x=TABLES),
    *(
        Target(f"{name}(x, skip)", x=TABLES, skip=FLAGS)
        for name in ("rowSums", "colSums", "rowMeans", "colMeans")
    ),
    Target("sweep(x, margin, y)", x=_MATRICES, margin=_MARGINS, y=VECTORS),
    Target("apply(x, margin, function(v) v[v > 0])", x=TABLES, margin=_MARGINS),
    Target("diag(x)", x=matrices(min_rows=2) | matrices(min_rows=2).map(lambda x: x[:, 0])),
    *(Target(f"{name}(x, y)", x=_SMALL, y=_SMALL) for name in ("outer", "kronecker")),
    *(Target(f"{name}(x, y)", x=_SMALL, y=_SMALL) for name in ("cbind", "rbind")),
    Target("rbind(x, x[-1, , drop = FALSE], x)", x=frames()),
]
