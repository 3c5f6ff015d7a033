"""R is the judge: it builds each value from source, and compares with `identical`."""

import struct

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyimpl import r
from pyimpl.values import build
from pyimpl.values.conditions import RError
from pyimpl.values.na import NA_INTEGER, NA_REAL, na_mask
from pyimpl.values.value import Value

SAME = "identical(built, back, num.eq = FALSE, attrib.as.set = FALSE)"


def double_source(x):
    """By its bytes, since R's parser rounds."""
    return f"readBin(as.raw(c({', '.join(map(str, struct.pack('<d', x)))})), 0, endian = 'little')"


def vectors(type_, elements):
    """Pairs of R source and the same vector made in Python, from such pairs for elements."""

    def both(pairs):
        sources, items = [source for source, _ in pairs], [item for _, item in pairs]
        value = build.character(items) if type_ == "character" else build.vector(type_, items)
        return f"c({', '.join([f'{type_}()', *sources])})", value

    return st.lists(elements, max_size=4).map(both)


def lists(children):
    return st.lists(children, max_size=3).map(
        lambda pairs: (
            f"list({', '.join(source for source, _ in pairs)})",
            build.list_of(value for _, value in pairs),
        )
    )


def with_attribute(owner, name, attribute):
    return f"`attr<-`({owner[0]}, '{name}', {attribute[0]})", owner[1].with_attrs(
        {name: attribute[1]}
    )


doubles = st.floats(allow_nan=False).map(lambda x: (double_source(x), x)) | st.sampled_from(
    [("NA_real_", NA_REAL), ("NaN", np.nan), ("-0", -0.0), ("-Inf", -np.inf)]
)
strings = st.text(
    st.characters(codec="utf-8", min_codepoint=1, exclude_categories=["Cn"]), max_size=5
).map(
    lambda s: (f"intToUtf8(c({', '.join(['integer()', *(str(ord(c)) for c in s)])}))", s)
) | st.sampled_from([("NA", None), ("'NA'", "NA"), ("''", "")])
atomic = st.one_of(
    vectors("logical", st.sampled_from([("TRUE", 1), ("FALSE", 0), ("NA", NA_INTEGER)])),
    vectors("integer", st.integers(1 - 2**31, 2**31 - 1).map(lambda i: (f"{i}L", i)) | st.just(("NA", NA_INTEGER))),
    vectors("double", doubles),
    vectors("complex", st.builds(lambda a, b: (f"complex(real = {a[0]}, imaginary = {b[0]})", complex(a[1], b[1])), doubles, doubles)),
    vectors("character", strings),
    vectors("raw", st.integers(0, 255).map(lambda i: (f"as.raw({i})", i))),
)  # fmt: skip
values = st.recursive(
    atomic,
    lambda children: (
        lists(children | st.just(("NULL", Value("NULL", build.objects([])))))
        | st.builds(with_attribute, children, st.sampled_from(["a", "b", "单位"]), children)
    ),
    max_leaves=8,
)


def contents(value):
    if value.type == "list":
        data = [contents(element) for element in value.data]
    elif value.type in ("double", "complex"):
        parts = value.data.view(np.float64)
        data = [
            ("NA" if na else float(x).hex()) for x, na in zip(parts, na_mask(parts), strict=True)
        ]
    else:
        data = value.data.tolist()
    return value.type, data, [(name, contents(item)) for name, item in value.attrs.items()]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(values)
def test_each_direction_on_its_own(session, pair):
    source, made_in_python = pair
    from_r = session.eval(f"built <- {source}")
    assert contents(from_r) == contents(made_in_python)
    assert session.eval(SAME, {"back": made_in_python}).data[0] == 1
    assert session.eval(SAME, {"back": from_r}).data[0] == 1


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(values, st.sampled_from(["", ", version = 2", ", compress = 'bzip2'"]))
def test_saved_files_hold_the_same_values(session, tmp_path_factory, pair, settings):
    source, made_in_python = pair
    path = str(tmp_path_factory.getbasetemp() / "saved")
    session.eval(f"built <- {source}; saveRDS(built, path{settings})", {"path": path})
    assert contents(r.readRDS(path)) == contents(made_in_python)
    session.eval(f"save(built, file = path{settings})", {"path": path})
    assert contents(r.load(path)["built"]) == contents(made_in_python)


@pytest.mark.parametrize(
    ("source", "wrong"),
    [
        ("NA_real_", build.double(np.nan)),
        ("-0", build.double(0.0)),
        ("NA_character_", build.character("NA")),
    ],
)
def test_the_judge_tells_near_misses_apart(session, source, wrong):
    assert session.eval(f"built <- {source}; {SAME}", {"back": wrong}).data[0] == 0


@pytest.mark.parametrize(
    "source",
    [
        "iris",
        "mtcars[0, ]",
        "Titanic",
        "table(c(1, NA), useNA = 'always')",
        "ts(1:5, start = 2000, frequency = 4)",
        "as.POSIXlt('2020-02-29', tz = 'UTC')",
        "addNA(factor(c('a', NA)))",
        "setNames(1:2, c(NA, ''))",
        "array(0, c(0, 2, 3))",
        "seq_len(1e5)",
        "c(NA, NaN, -0, 1:1e5 / 7)",
        "function(x, ...) x + 1",
        "sum",
        "y ~ a | b",
        "expression(a, 1)",
        "pairlist(a = 1)",
        "alist(a = , b = 1)",
        "globalenv()",
        "getClass('numeric')",
        "setClass('Metres', contains = 'numeric')(1:2 / 3)",
        "matrix(list(sum, 1, NULL, quote(a)), 2, dimnames = list(a = c('x', 'y'), b = NULL))",
        "structure(iris, f = sum)",
        "structure(list(sum), row.names.old = 1)",
        "structure(1:4, .rref.box = TRUE)",
        "lm(mpg ~ wt, mtcars)[c('call', 'qr', 'coefficients')]",
    ],
)
def test_values_built_by_r_come_back(session, source):
    back = session.eval(f"built <- local(envir = globalenv(), {source})")
    assert session.eval("identical(built, back, num.eq = FALSE)", {"back": back}).data[0] == 1


@pytest.mark.parametrize(
    "source", ["iris", "structure(iris, f = sum)", "iris[1:5, ]", "structure(iris[1:5, ], f = sum)"]
)
def test_row_names_keep_their_stored_form(session, source):
    back = session.eval(f"built <- {source}")
    ours, theirs = session.eval(
        "lapply(list(back, built), .row_names_info, 0L)", {"back": back}
    ).data
    assert ours.data.tolist() == theirs.data.tolist()


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("latin1", "é€"),
        ("bytes", "\udce9\udc80"),
        ("unknown", "\udce9\udc80"),
        ("UTF-8", "\udce9\udc80"),
    ],
)
def test_strings_keep_their_bytes_and_their_mark(session, encoding, text):
    back = session.eval(f"built <- `Encoding<-`(rawToChar(as.raw(c(0xe9, 0x80))), '{encoding}')")
    assert back.data[0] == text
    same = (
        f"c({SAME}, Encoding(back) == '{encoding}', identical(charToRaw(back), charToRaw(built)))"
    )
    assert session.eval(same, {"back": back}).data.tolist() == [1, 1, 1]


def test_na_from_r_does_not_make_numpy_warn(session):
    assert na_mask(session.eval("c(NA, NaN, 1)").data + 1).tolist() == [True, False, False]


@pytest.mark.parametrize("leaf", ["1", "sum"])
def test_nesting_crosses_up_to_the_limit_and_is_refused_past_it(session, leaf):
    deepest = session.eval(f"built <- {leaf}; for (i in 1:100) built <- list(built); built")
    assert session.eval(SAME, {"back": deepest}).data[0] == 1
    with pytest.raises(RError, match="nested more than 100 deep"):
        session.eval("list(built)")
    with pytest.raises(ValueError, match="nested more than 100 deep"):
        session.eval("1", {"x": build.list_of([deepest])})
    assert session.eval("exists('built')").data[0] == 1


def test_what_r_cannot_hold_is_refused_before_sending(session):
    with pytest.raises(ValueError, match="NUL"):
        session.eval("x", {"x": "a\0b"})
    with pytest.raises(ValueError, match=r"2\^31"):
        session.eval("x", {"x": Value("raw", np.broadcast_to(np.uint8(0), 2**31))})
