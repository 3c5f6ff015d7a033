"""Products, triangles, `solve` and `eigen`."""

from rref.fuzz.targets import FLAGS, TABLES, VECTORS, Target
from rref.strategies import frames, matrices, square_matrices

_SQUARE = square_matrices() | square_matrices(symmetric=True)
_OPERANDS = matrices(max_rows=3, max_columns=3) | VECTORS

TARGETS = [
    Target("eigen(x, only.values = values)", x=_SQUARE, values=FLAGS),
    Target("eigen(x, symmetric = TRUE)", x=_SQUARE | frames(_SQUARE)),
    Target("solve(a)", a=_SQUARE | frames(_SQUARE)),
    Target("solve(a, seq_len(nrow(a)))", a=_SQUARE),
    *(Target(f"{name}(as.matrix(x))", x=TABLES) for name in ("crossprod", "tcrossprod")),
    *(Target(f"{name}(x, y)", x=_OPERANDS, y=_OPERANDS) for name in ("crossprod", "tcrossprod")),
    Target("x %*% y", x=_OPERANDS, y=_OPERANDS),
    *(
        Target(f"{name}(x, diag)", x=TABLES | VECTORS, diag=FLAGS)
        for name in ("lower.tri", "upper.tri")
    ),
]
