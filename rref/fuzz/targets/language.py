"""Operators and subscripts on values of every type and shape."""

from hypothesis import strategies as st

from pyimpl import r
from pyimpl.values.value import Value
from rref.fuzz.targets import FLAGS, Target

_ELEMENTS: dict[str, list[object]] = {
    "logical": [True, False, r.NA],
    "integer": [r.as_integer(n) for n in (0, 1, 2, -3, 2**31 - 1, r.NA)],
    "double": [0, 1, 2.5, -2, 0.1, 1e10, r.Inf, -r.Inf, r.NA_real_],
    "character": ["a", "B", "b", "", "1", r.NA_character_],
}
_NAMES = st.sampled_from(["a", "b", "c", "ab", ""])


@st.composite
def vectors(
    draw: st.DrawFn, length: int | None = None, types: tuple[str, ...] = tuple(_ELEMENTS)
) -> Value:
    """Short vectors of awkward elements, named or not."""
    type_ = draw(st.sampled_from(types))
    count = draw(st.integers(0, 5)) if length is None else length
    items = draw(st.lists(st.sampled_from(_ELEMENTS[type_]), min_size=count, max_size=count))
    x = r.c(r.vector(type_), *items)
    names = draw(st.none() | st.lists(_NAMES, min_size=count, max_size=count))
    return r.set_names(x, names) if names else x


@st.composite
def _matrices(draw: st.DrawFn) -> Value:
    rows, columns = draw(st.integers(1, 3)), draw(st.integers(1, 3))
    labels = [draw(st.sampled_from([None, ["a", "b", "c"][:n]])) for n in (rows, columns)]
    cells = r.matrix(draw(vectors(rows * columns)), rows, columns)
    return r.set_dimnames(cells, r.list(*labels)) if any(labels) else cells


@st.composite
def _frames(draw: st.DrawFn) -> Value:
    rows = draw(st.integers(1, 3))
    columns = {name: r.unname(draw(vectors(rows))) for name in "abc"[: draw(st.integers(1, 3))]}
    return r.set_rownames(
        r.data_frame(**columns), draw(st.sampled_from([None, ["a", "b", "c"][:rows]]))
    )


_ATOMIC = vectors() | _matrices()
_LISTS = vectors().map(r.as_list)
_FACTORS = vectors(types=("character",)).map(r.factor)
_ANY = _ATOMIC | _LISTS | _FACTORS
_INDICES = st.one_of(
    st.lists(st.sampled_from([0, 1, 2, 3, 6, 1.9, None]), max_size=3),
    st.lists(st.integers(-4, 0), max_size=3),
    st.lists(st.sampled_from([True, False, None]), min_size=1, max_size=4),
    st.lists(_NAMES, min_size=1, max_size=3),
)
_WITHIN = st.lists(st.integers(1, 3), min_size=1, max_size=2, unique=True) | st.sampled_from(
    [-1, "a", True]
)
_ONE = st.integers(1, 4) | st.sampled_from(["a", "b", "z"])
_OPERATORS = ("+", "-", "*", "/", "^", "%%", "%/%", "==", "!=", "<", "<=", ">", ">=", "&", "|")

TARGETS = [
    *(Target(f"x {operator} y", x=_ATOMIC, y=_ATOMIC) for operator in _OPERATORS),
    Target("x[i]", x=_ANY | _frames(), i=_INDICES),
    Target("x[i, j, drop = drop]", x=_matrices() | _frames(), i=_INDICES, j=_WITHIN, drop=FLAGS),
    Target("x[, j]", x=_matrices() | _frames(), j=_INDICES),
    Target("x[[i]]", x=_ANY | _frames(), i=_ONE),
    Target("`[<-`(x, i, value = v)", x=_ANY, i=_INDICES, v=vectors()),
    Target("`[<-`(x, i, j, value = v)", x=_matrices(), i=_WITHIN, j=_WITHIN, v=vectors()),
    Target("`[<-`(x, i, j, value = v)", x=_frames(), i=_WITHIN, j=_ONE, v=vectors(1) | vectors(2)),
    Target("`[[<-`(x, i, value = v)", x=_ANY, i=_ONE, v=vectors()),
    Target(
        "`[[<-`(x, i, value = v)", x=_frames(), i=st.sampled_from([1, 2, "a", "z"]), v=vectors()
    ),
    Target("c(x, k = y)", x=_ATOMIC | _LISTS, y=_ANY),
    Target("print(x)", x=_ANY | _frames()),
]
