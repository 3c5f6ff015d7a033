"""Values arrive whole, or are refused by name."""

import datetime
import zoneinfo

import dateutil.tz
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import scipy.sparse
import xarray as xr

import pyimpl
import rref
from pyimpl import r
from rref.conformance.python_side import run_python

NOON = pd.Timestamp("2020-06-01 12:00")
COLUMNS = {"n": [1, None], "x": [1.5, None], "s": ["a", None], "b": [True, None], "day": [datetime.date(2020, 2, 29), None]}  # fmt: skip
FRAME = "data.frame(n = c(1L, NA), x = c(1.5, NA), s = c('a', NA), b = c(TRUE, NA), day = as.Date(c('2020-02-29', NA)))"


@pytest.mark.parametrize(
    ("given", "code"),
    [
        (pl.DataFrame(COLUMNS), FRAME),
        (pa.table(COLUMNS), FRAME),
        (pa.table(COLUMNS).to_batches()[0], FRAME),
        (pl.Series(["z", None], dtype=pl.Enum(["z", "a"])), "factor(c('z', NA), c('z', 'a'))"),
        (pa.array(["z", "a"]).dictionary_encode(), "factor(c('z', 'a'), c('z', 'a'))"),
        (xr.DataArray([1.0, 2], {"k": ["a", "b"]}), "c(a = 1, b = 2)"),
        (xr.DataArray([[1.0, 2]], {"k": ["a", "b"]}, ("i", "k")), "cbind(a = 1, b = 2)"),
        (scipy.sparse.csr_array([[1.0, 0], [0, 2]]), "diag(c(1, 2))"),
        (scipy.sparse.coo_matrix([[1.0, 0], [0, 2]]), "diag(c(1, 2))"),
        (scipy.sparse.dok_array(np.diag([1.0, 2])), "diag(c(1, 2))"),
        (pa.array(pd.Categorical(["z"], ["z", "a"], True)), "ordered('z', c('z', 'a'))"),
        (NOON, "as.POSIXct('2020-06-01 12:00', 'UTC')"),
        ([NOON.to_pydatetime(), None], "as.POSIXct(c('2020-06-01 12:00', NA), 'UTC')"),
        (datetime.date(2020, 2, 29), "as.Date('2020-02-29')"),
        (pd.Timedelta(minutes=1), "as.difftime(60, units = 'secs')"),
    ],
)
def test_what_other_libraries_hold_crosses_as_it_is(session, given, code):
    result = rref.compare(session.eval("x", {"x": given}), session.eval(code))
    assert result.verdict == "identical", result


@pytest.mark.parametrize(
    ("zone", "offset"),
    [
        ("+02:00", "+0200"),
        ("-03:30", "-0330"),
        (dateutil.tz.gettz("Europe/Berlin"), "+0200"),
        (dateutil.tz.tzoffset(None, 20700), "+0545"),
        (zoneinfo.ZoneInfo("America/New_York"), "-0400"),
    ],
)
def test_a_time_keeps_its_clock_and_its_zone(session, zone, offset):
    moment = (
        NOON.tz_localize(zone)
        if isinstance(zone, str)
        else NOON.to_pydatetime().replace(tzinfo=zone)
    )
    for given in (moment, pd.Series([moment], dtype=None if isinstance(zone, str) else object)):
        assert session.eval("format(x, '%H:%M %z')", {"x": given}).data[0] == f"12:00 {offset}"
    assert session.eval("x", {"x": moment}).to_pandas()[0].isoformat() == moment.isoformat()


def test_what_has_no_form_in_r_is_refused_by_name():
    with pytest.raises(pyimpl.Unsupported, match="collect it first"):
        pyimpl.cov(pl.LazyFrame({"a": [1, 2]}))
    with pytest.raises(pyimpl.Unsupported, match="sparse 100000 x 100000"):
        pyimpl.cov(scipy.sparse.eye_array(100_000))
    with pytest.raises(TypeError, match=r"column 'a'.*Period"):
        pyimpl.cov(pd.DataFrame({"a": pd.period_range("2020", periods=2)}))


def test_dates_spans_large_integers_and_na_levels_reach_pandas(session):
    table = session.eval("""d <- data.frame(day = as.Date(c('2020-02-29', NA)), f = addNA(c('a', NA)),
                                       span = as.difftime(c(1.5, NA), units = 'mins'))
        bytes <- as.raw(c(1, 0, 0, 0, 0, 0, 32, 0, 0, 0, 0, 0, 0, 0, 0, 128))
        d$id <- structure(readBin(bytes, 0, 2, endian = 'little'), class = 'integer64'); d""").to_pandas()
    expected = [pd.Timestamp("2020-02-29"), "a", pd.Timedelta(seconds=90), 2**53 + 1]
    assert table.iloc[0].tolist() == expected
    assert table.iloc[1].isna().all()
    assert table["f"].dtype == "category"


def test_an_integer64_is_never_taken_for_a_double(session):
    x = session.eval("structure(c(5e-324, 1e-323), class = 'integer64')")
    for work in (r.sum, lambda x: x + 1, lambda x: r.cov(r.data_frame(a=[1, 2], id=x))):
        with pytest.raises(pyimpl.Unsupported, match="integer64"):
            work(x)


def test_bytes_that_are_not_utf_8_reach_pandas(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"a\tb\nM\xfcnchen\t1\n")
    (name,) = pyimpl.read_delim(tmp_path / "a.txt")["a"]
    assert name.encode("utf-8", "surrogateescape") == b"M\xfcnchen"


def test_a_change_to_a_results_element_is_used():
    swiss = pyimpl.data("swiss")
    fit = pyimpl.prcomp(swiss)
    before, printed = pyimpl.predict(fit, swiss), repr(fit)
    assert fit.sdev is fit.sdev and repr(fit) == printed
    fit.rotation["PC1"] *= -1
    fit.sdev *= 2
    assert rref.compare(pyimpl.predict(fit, swiss), before * [-1, 1, 1, 1, 1, 1]).ok
    assert pyimpl.summary(fit).importance.iloc[0, 0] == fit.sdev[0]
    with pytest.raises(AttributeError, match="in place"):
        fit.sdev = np.ones(6)


@pytest.mark.parametrize("rows", [50, 20_000, 300_000])
@pytest.mark.parametrize(
    ("code", "ours"),
    [
        ("cor(x, use = 'pairwise')", lambda x: r.cor(x, use="pairwise")),
        ("cov(x, use = 'pairwise')", lambda x: r.cov(x, use="pairwise")),
        ("prcomp(x, scale. = TRUE)$sdev", lambda x: r.prcomp(x, scale=True).sdev),
        ("prcomp(x)$center", lambda x: r.prcomp(x).center),
    ],
)
def test_a_constant_fraction_gives_what_r_gives_at_any_size(session, rows, code, ours):
    x = np.random.default_rng(0).normal(size=(rows, 4))
    x[:, 1] = 0.1
    python, theirs = run_python(lambda: ours(x)), session.run(code, {"x": x})
    assert (python.error, python.warnings) == (theirs.error, theirs.warnings)
    assert rref.compare(python.value, theirs.value).ok


def test_sums_keep_their_order_where_a_long_double_is_a_double(session, monkeypatch):
    x = np.full((1000, 2), 0.1)
    code = "center <- Reduce(`+`, x[, 1]) / nrow(x); (x - center) / sqrt(Reduce(`+`, (x[, 1] - center)^2) / 999)"
    expected = session.eval(code, {"x": x})
    monkeypatch.setattr(np, "longdouble", np.float64)
    assert rref.compare(pyimpl.scale(x), expected).verdict == "identical"
