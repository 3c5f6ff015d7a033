"""Scaling, covariance, principal components and summaries."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from benchmarks.inputs import SWISS, TALL, normal
from benchmarks.row import Peer, Row


def _prcomp(ns: Any, x: Any) -> object:
    return ns.prcomp(x, scale=True)


SCALER = Peer("StandardScaler", lambda x: StandardScaler().fit_transform(x))
COV = Peer("np.cov", lambda x: np.cov(x, rowvar=False))
CORRCOEF = Peer("np.corrcoef", lambda x: np.corrcoef(x, rowvar=False))
SCALED_PCA = Peer("StandardScaler + PCA", lambda x: PCA().fit_transform(SCALER.run(x)))
DESCRIBE = Peer("DataFrame.describe", lambda x: pd.DataFrame(x).describe())

ROWS = [
    *(
        Row("scale", data, "scale(x)", lambda ns, x: ns.scale(x), SCALER, atol)
        for data, atol in ((SWISS, 0.0), (TALL, 1e-15))
    ),
    *(
        Row("cov", data, "cov(x)", lambda ns, x: ns.cov(x), COV, atol)
        for data, atol in ((SWISS, 0.0), (TALL, 1e-15))
    ),
    *(
        Row("cor", data, "cor(x)", lambda ns, x: ns.cor(x), CORRCOEF, atol)
        for data, atol in ((SWISS, 0.0), (TALL, 1e-15))
    ),
    *(
        Row("prcomp", data, "prcomp(x, scale. = TRUE)", _prcomp, SCALED_PCA, atol)
        for data, atol in ((SWISS, 0.0), (TALL, 1e-15), (normal(200, 20_000), 1e-15))
    ),
    *(
        Row("summary", data, "summary(x)", lambda ns, x: ns.summary(x), DESCRIBE)
        for data in (SWISS, normal(200_000, 20))
    ),
]
