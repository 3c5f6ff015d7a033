"""A loop over single numbers, as `rref port` writes it. Both columns time `pyimpl.r`."""

from typing import Any

from benchmarks.row import Data, Row
from pyimpl import r

_IN_R = """v <- numeric(n); v[1] <- 0.3
for (i in 2:n) {
  v[i] <- 3.7 * v[i - 1] * (1 - v[i - 1])
  if (v[i] > 0.9 && i %% 2 == 0) v[i] <- v[i] - 0.01
}
v"""


def _ported(_: Any, n: Any) -> object:
    v = r.numeric(n)
    v.r[1] = 0.3
    for i in r.seq(2, n):
        v.r[i] = 3.7 * v.r[i - 1] * (1 - v.r[i - 1])
        if v.r[i] > 0.9 and i % 2 == 0:
            v.r[i] = v.r[i] - 0.01
    return v


ROWS = [Row("loop", Data("50,000 steps", lambda: {"n": 50_000}), _IN_R, _ported)]
