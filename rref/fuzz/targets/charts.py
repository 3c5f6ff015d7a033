"""Round numbers, histograms and normal scores."""

from hypothesis import strategies as st

from rref.fuzz.targets import FLAGS, VECTORS, Target

_COUNTS = st.integers(1, 30)

TARGETS = [
    Target("pretty(x, n)", x=VECTORS, n=_COUNTS),
    Target("hist(x, n, right = right, plot = FALSE)", x=VECTORS, n=_COUNTS, right=FLAGS),
    Target("qqnorm(x, plot.it = FALSE)", x=VECTORS),
]
