"""Matrix algebra."""

import numpy as np

from benchmarks.inputs import SQUARE, SWISS_COVARIANCE, SWISS_MATRIX, TALL, covariance
from benchmarks.row import Peer, Row

EIGH = Peer("np.linalg.eigh", lambda x: np.linalg.eigh(x))
INV = Peer("np.linalg.inv", lambda x: np.linalg.inv(x))
GRAM = Peer("x.T @ x", lambda x: x.T @ x)
OUTER_GRAM = Peer("x @ x.T", lambda x: np.dot(x, x.T))
TRI = Peer("np.tri", lambda x: np.tri(len(x), x.shape[1], k=-1, dtype=bool))

ROWS = [
    *(
        Row("eigen", data, "eigen(x)", lambda ns, x: ns.eigen(x), EIGH)
        for data in (SWISS_COVARIANCE, covariance(1000))
    ),
    *(
        Row("solve", data, "solve(x)", lambda ns, x: ns.solve(x), INV, atol)
        for data, atol in ((SWISS_COVARIANCE, 0.0), (SQUARE, 1e-11))
    ),
    *(
        Row("crossprod", data, "crossprod(x)", lambda ns, x: ns.crossprod(x), GRAM, atol)
        for data, atol in ((SWISS_MATRIX, 0.0), (TALL, 1e-10))
    ),
    *(
        Row("tcrossprod", data, "tcrossprod(x)", lambda ns, x: ns.tcrossprod(x), OUTER_GRAM, atol)
        for data, atol in ((SWISS_MATRIX, 0.0), (SQUARE, 1e-12))
    ),
    *(
        Row("lower_tri", data, "lower.tri(x)", lambda ns, x: ns.lower_tri(x), TRI)
        for data in (SWISS_COVARIANCE, SQUARE)
    ),
]
