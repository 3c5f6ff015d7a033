"""What Python users hold goes in, and comes out with their own labels."""

import numpy as np
import pandas as pd
import pytest

import pyimpl
import rref

CELLS = np.array([[1, 2], [4, 1], [7, 9]])
GAP = "cbind(c(1, NA, 7), c(2, 1, 9))"
WHOLE = "cbind(c(1, 4, 7), c(2, 1, 9))"
NAMED_GAP = "cbind(a = c(1, NA, 7), b = c(2, 1, 9))"
TABLES = [
    (CELLS.tolist(), WHOLE),
    (tuple(map(tuple, CELLS)), WHOLE),
    (np.asfortranarray(CELLS), WHOLE),
    (np.repeat(CELLS[::-1], 2, axis=1)[::-1, ::2], WHOLE),
    *[
        (CELLS.astype(t), WHOLE)
        for t in ("u1", "i2", "u8", "f2", "f4", ">f8", np.longdouble, object)
    ],
    (CELLS * 2**40, f"{WHOLE} * 2^40"),
    ([[1, 2], [None, 1], [7, 9]], GAP),
    (np.where(CELLS == 4, np.nan, CELLS), GAP),
    (np.ma.masked_equal(CELLS, 4), GAP),
    *[
        (pd.DataFrame({"a": [1, None, 7], "b": [2, 1, 9]}, dtype=t), NAMED_GAP)
        for t in (float, object, "Int8", "Float32", "int64[pyarrow]", "double[pyarrow]")
    ],
    (pd.DataFrame(CELLS, columns=["a", "a"]), f"`colnames<-`({WHOLE}, c('a', 'a'))"),
    (pd.Series([1, 4, 7], index=list("xyz")), "c(x = 1, y = 4, z = 7)"),
    (pd.Series([True, None, False], dtype="boolean"), "c(TRUE, NA, FALSE)"),
]


@pytest.mark.parametrize(("table", "code"), TABLES)
def test_any_table_gives_rs_result_and_stays_unchanged(session, table, code):
    before = repr(table)
    result = rref.compare(pyimpl.r.scale(table), session.eval(f"scale({code})"))
    assert result.verdict == "identical", result
    assert repr(table) == before


@pytest.mark.parametrize(
    "dtype", [object, "str", "string", "string[pyarrow]", "large_string[pyarrow]"]
)
def test_text_and_categorical_columns(session, dtype):
    table = pd.DataFrame(
        {"s": pd.array(["b", None], dtype), "f": pd.Categorical(["z", None], ["z", "a"])}
    )
    code = "summary(data.frame(s = c('b', NA), f = factor(c('z', NA), c('z', 'a'))))"
    assert f"{pyimpl.summary(table)}\n" == session.run(f"print({code})").output


@pytest.mark.parametrize(
    "index",
    [
        pd.RangeIndex(3),
        pd.Index([7, 3, 9]),
        pd.Index(["a", "a", "b"]),
        pd.date_range("2020-01-01", periods=3),
        pd.MultiIndex.from_tuples([("a", 1), ("a", 2), ("b", 1)]),
    ],
)
def test_results_keep_the_users_labels(index):
    table = pd.DataFrame(CELLS, index=index, columns=[10, 20])
    fit = pyimpl.prcomp(table)
    assert fit.x.index.equals(index)
    assert fit.rotation.index.equals(table.columns)
    assert pyimpl.predict(fit, table[[20, 10]]).index.equals(index)


def test_plain_results_are_numpy_and_pandas():
    swiss = pyimpl.data("swiss")
    fit, scaled = pyimpl.prcomp(swiss), pyimpl.scale(swiss)
    assert [type(x) for x in (fit.sdev, fit.rotation, fit.scale)] == [
        np.ndarray,
        pd.DataFrame,
        bool,
    ]
    assert type(pyimpl.cov(CELLS)) is np.ndarray
    assert type(pyimpl.var([1, 2])) is float
    assert scaled.attrs["scaled:center"]["Catholic"] == fit.center["Catholic"]
    assert len(pd.concat([scaled, scaled])) == 2 * len(swiss)


def test_errors_name_the_column():
    with pytest.raises(pyimpl.RError, match="'Species'"):
        pyimpl.prcomp(pyimpl.data("iris"))
    with pytest.raises(pyimpl.RError, match="Constant: column 'b'"):
        pyimpl.prcomp(pd.DataFrame({"a": [1, 2], "b": 3}), scale=True)


def test_what_cannot_be_an_r_value_is_refused():
    endless = []
    endless.append(endless)
    with pytest.raises(ValueError, match="nested"):
        pyimpl.scale(endless)
    with pytest.raises(TypeError, match="set"):
        pyimpl.scale({1, 2})
