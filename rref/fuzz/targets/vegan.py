"""Community tables, constrained ordination and model matrices."""

import numpy as np
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from rref.fuzz.targets import FLAGS, Target

_SHAPES = st.tuples(st.integers(2, 8), st.integers(2, 6))
_AMOUNTS = st.sampled_from([0.0, 0.0, 1.0, 2.0, 5.0, 0.25, 37.3])
_COMMUNITIES = arrays(np.float64, _SHAPES, elements=_AMOUNTS | st.just(np.nan), fill=st.nothing())
_STANDARDISATIONS = "total max frequency normalize range rank rrank standardize pa chi hell log"
_INDICES = "manhattan euclidean canberra bray kulczynski jaccard gower altGower horn chord hell"


@st.composite
def _sites(draw: st.DrawFn) -> np.ndarray:
    """Three predictors, then the species, in general position and at any scale."""
    generator = np.random.default_rng(draw(st.integers(0, 2**32)))
    table = generator.normal(size=(draw(st.integers(6, 30)), draw(st.integers(5, 12))))
    return table * 10.0 ** draw(st.integers(-2, 6))


_TERMS = st.recursive(
    st.sampled_from(["wt", "hp", "factor(gear)", "factor(am)", "I(qsec > 18)"]),
    lambda part: st.builds(
        "({} {} {})".format, part, st.sampled_from(["+", "-", "*", ":", "/", "%in%"]), part
    ),
    max_leaves=5,
)

TARGETS = [
    Target(
        "vegan::decostand(x, method, na.rm = skip)",
        x=_COMMUNITIES,
        method=st.sampled_from(_STANDARDISATIONS.split()),
        skip=FLAGS,
    ),
    Target(
        "vegan::vegdist(x, method, binary, na.rm = TRUE)",
        x=_COMMUNITIES,
        method=st.sampled_from(_INDICES.split()),
        binary=FLAGS,
    ),
    Target("vegan::rda(x, scale = scale)", x=_sites(), scale=FLAGS),
    Target("vegan::rda(x[, -(1:3)], x[, 1:2], x[, 3], scale = scale)", x=_sites(), scale=FLAGS),
    Target(
        "vegan::scores(vegan::rda(x[, -(1:3)], x[, 1:3]), 1:4, scaling = scaling)",
        x=_sites(),
        scaling=st.integers(-3, 3),
    ),
    Target("vegan::RsquareAdj(vegan::rda(x[, -(1:3)], x[, 1:2], x[, 3]))", x=_sites()),
    Target(
        "model.matrix(as.formula(paste('~', terms, end)), mtcars[c(1:6, 27:29), ])",
        terms=_TERMS,
        end=st.sampled_from(["", "- 1", "^2"]),
    ),
]
