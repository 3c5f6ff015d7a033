"""`summary` on random input, and on what Python users hold: R's bits and R's bytes."""

import numpy as np
import pandas as pd
import pytest

import pyimpl
import rref
from pyimpl import r
from pyimpl.values.conditions import Unsupported
from rref.conformance.runner import BITS_ARE_PROMISED

SEEDS = range(45)
NAMES = ["a", "pH", "总氮", "叶绿素a", "x y", "é", "a.name.much.longer.than.its.column"]


def assert_as_in_r(session, x, **settings):
    given = "".join(f", {name.replace('_', '.')} = {item}" for name, item in settings.items())
    theirs = session.run(f"print(summary(x{given}))", {"x": x})
    ours = r.summary(x, **settings)
    result = rref.compare(ours, theirs.unwrap())
    assert result.verdict == "identical" if BITS_ARE_PROMISED else result.ok, result
    assert f"{ours!s}\n" == theirs.output


def numbers(rng, count):
    scale = 10.0 ** rng.integers(-12, 16)
    x = [
        rng.normal(rng.choice([0, 1, 1000]), 1, count) * scale,
        rng.lognormal(0, 4, count),
        rng.integers(1, 2000, count) / 10.0 ** rng.integers(0, 5),
        rng.choice([0.5, 0.95, 9.9995, 99995, 1e5, 1e-4, 0.15, 1e15], count),
    ][rng.integers(4)]
    for special in (np.nan, np.inf, -np.inf):
        if rng.random() < 0.15:
            x[rng.random(count) < rng.choice([0.1, 0.9])] = special
    return x


def column(rng, count):
    gaps = rng.random(count) < rng.choice([0, 0.2])
    whole = rng.integers(-5, 10 ** rng.integers(1, 10), count)
    words = pd.Series(rng.choice([*NAMES, *"bcdef"][: rng.integers(1, 13)], count), dtype="string")
    others = [
        pd.Series(whole, dtype="Int32"),
        pd.Series(whole % 2 == 0, dtype="boolean"),
        words,
        words.astype("category"),
        pd.Series(pd.to_datetime(whole, unit="s", utc=True)).dt.tz_convert("Europe/Zurich"),
        pd.Series(pd.to_timedelta(whole, unit="ms")),
    ]
    return numbers(rng, count) if rng.random() < 0.5 else others[rng.integers(6)].mask(gaps)


@pytest.mark.parametrize("seed", SEEDS)
def test_random_vectors(session, seed):
    rng = np.random.default_rng(seed)
    x = numbers(rng, rng.choice([1, 2, 3, 4, 7, 12, 101, 3000]))
    digits = {"digits": int(rng.integers(1, 16))} if seed % 4 == 0 else {}
    assert_as_in_r(session, x, quantile_type=seed % 9 + 1, **digits)


@pytest.mark.parametrize("seed", SEEDS)
def test_random_data_frames(session, seed):
    rng = np.random.default_rng(seed)
    count = rng.choice([1, 2, 5, 40, 300])
    table = pd.DataFrame({j: column(rng, count) for j in range(rng.integers(1, 8))})
    table.columns = rng.choice(NAMES, table.shape[1])
    settings = {"digits": int(rng.integers(1, 13)), "maxsum": int(rng.integers(2, 9))}
    assert_as_in_r(session, table, **(settings if seed % 2 else {}))


@pytest.mark.parametrize("count", [12_000, 150_001])
def test_long_columns(session, count):
    rng = np.random.default_rng(count)
    table = pd.DataFrame({f"v{j}": numbers(rng, count) for j in range(7)})
    assert_as_in_r(session, table, digits=12)
    for name in table:
        assert_as_in_r(session, table[name].to_numpy())


def test_the_plain_summary_of_times_prints_as_in_r(session):
    times = pd.Series(pd.to_datetime(["2020-01-01", "2020-03-05", None]))
    assert f"{pyimpl.summary(times)}\n" == session.run("print(summary(x))", {"x": times}).output


def test_the_input_is_not_sorted_in_place():
    x = np.array([3.0, 1.0, 2.0])
    assert pyimpl.summary(x)["Median"] == 2
    assert x.tolist() == [3, 1, 2]


@pytest.mark.parametrize("x", [[1.0], pd.Categorical(["a"]), pd.DataFrame({"a": ["b"]})])
def test_a_misspelt_setting_is_refused(x):
    with pytest.raises(TypeError, match="digts"):
        pyimpl.summary(x, digts=3)


@pytest.mark.parametrize(
    "code",
    [
        "table(1:2)",
        "list(globalenv())",
    ],
)
def test_what_cannot_be_summarised_as_in_r_is_refused(session, code):
    with pytest.raises(Unsupported):
        r.summary(session.eval(code))
