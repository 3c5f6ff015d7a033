"""Plots whose layout depends on the numbers."""

from hypothesis import strategies as st

from rref.fuzz.targets import FLAGS, Target
from rref.strategies import matrices

_POINTS = matrices(min_rows=3, min_columns=2, kinds=("mixed_scales", "missing"))
_COMPLETE = matrices(min_rows=4, min_columns=2, kinds=("mixed_scales",))

TARGETS = [
    Target('plot(x, type = type, xlab = "", ylab = "")', x=_POINTS, type=st.sampled_from("bchsS")),
    Target("plot(hclust(dist(x)), hang = hang)", x=_COMPLETE, hang=st.sampled_from([-1, 0, 0.1])),
    Target("biplot(prcomp(x, scale. = scaled))", x=_COMPLETE, scaled=FLAGS),
    Target("barplot(x, beside = beside, horiz = level)", x=_POINTS, beside=FLAGS, level=FLAGS),
    Target("boxplot(x, horizontal = level)", x=_POINTS, level=FLAGS),
]
