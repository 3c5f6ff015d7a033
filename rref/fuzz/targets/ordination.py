"""Random numbers, distances, ordination and clustering."""

from hypothesis import strategies as st

from rref.fuzz.targets import FLAGS, TABLES, VECTORS, Target
from rref.strategies import FINITE, matrices

_SEEDS = st.integers(-(2**31) + 1, 2**31 - 1)
_COUNTS = st.integers(0, 30)
_METRICS = st.sampled_from(["euclidean", "maximum", "manhattan", "canberra", "binary", "minkowski"])
_LINKAGES = st.sampled_from(
    ["ward.D", "ward.D2", "single", "complete", "average", "mcquitty", "median", "centroid"]
)
_ALGORITHMS = st.sampled_from(["Hartigan-Wong", "Lloyd", "MacQueen"])
_POINTS = matrices(min_rows=2, max_rows=40, kinds=FINITE)
# Where an eigenvalue is zero, rounding decides R's own errors, warnings and number of columns.
_FULL_RANK = matrices(
    min_rows=12, max_rows=30, min_columns=3, kinds=("normal", "small_integers", "large_offset")
)

TARGETS = [
    *(
        Target(
            f"set.seed(seed); {name}(n, a, rev(b))", seed=_SEEDS, n=_COUNTS, a=VECTORS, b=VECTORS
        )
        for name in ("runif", "rnorm")
    ),
    Target(
        "set.seed(seed); sample(x, size, replace, abs(x))",
        seed=_SEEDS,
        x=VECTORS.filter(lambda x: len(x) != 1),
        size=st.integers(0, 8),
        replace=FLAGS,
    ),
    Target(
        "set.seed(seed); sample.int(n, size, replace)",
        seed=_SEEDS,
        n=_COUNTS | st.integers(0, 2**50),
        size=_COUNTS,
        replace=FLAGS,
    ),
    Target("dist(x, method, upper = upper, p = 3)", x=TABLES, method=_METRICS, upper=FLAGS),
    Target("as.dist(as.matrix(dist(x)))", x=TABLES),
    Target("hclust(dist(x, metric), method)", x=_POINTS, metric=_METRICS, method=_LINKAGES),
    Target(
        "cutree(hclust(dist(x), method), k:1)", x=_POINTS, method=_LINKAGES, k=st.integers(1, 6)
    ),
    Target("cophenetic(hclust(dist(x), method))", x=_POINTS, method=_LINKAGES),
    Target("as.dendrogram(hclust(dist(x), method), hang = 0.1)", x=_POINTS, method=_LINKAGES),
    Target(
        "set.seed(seed); kmeans(x, k, nstart = starts, algorithm = algorithm)",
        seed=_SEEDS,
        x=_POINTS | TABLES,
        k=st.integers(1, 6),
        starts=st.integers(1, 3),
        algorithm=_ALGORITHMS,
    ),
    Target("cmdscale(dist(x), eig = eig)", x=_FULL_RANK, eig=FLAGS),
    Target('cmdscale(dist(x, "manhattan"), 3, add = add, x.ret = TRUE)', x=_FULL_RANK, add=FLAGS),
    Target(
        "princomp(x, cor = cor, fix_sign = fix)",
        x=_FULL_RANK | matrices(min_rows=8, kinds=("mixed_scales", "missing", "infinite")),
        cor=FLAGS,
        fix=FLAGS,
    ),
]
