"""The blocked kernels give R's answers, whatever the layout, threads or chunks, in little memory."""

import functools
import tracemalloc
import warnings

import dask.array
import dask.dataframe
import numpy as np
import pandas as pd
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import pyimpl
import rref
from pyimpl import r
from pyimpl.base.linalg.large_table import LARGEST_EXACT
from pyimpl.kernels import large_svd
from pyimpl.values.from_python import as_value
from rref.comparison.result import combine
from rref.conformance.bounds import judge_call
from rref.conformance.outcomes import compare_effects
from rref.conformance.python_side import run_python
from rref.conformance.runner import BITS_ARE_PROMISED

ROWS, COLUMNS = 30_000, 10


def mixed(seed=0, rows=ROWS, columns=COLUMNS):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(rows, columns)) @ (
        np.eye(columns) + 0.2 * rng.normal(size=(columns, columns))
    ) + rng.normal(0, 9, columns)


def conditioned(number):
    rng = np.random.default_rng(1)
    turn = np.linalg.qr(rng.normal(size=(COLUMNS, COLUMNS)))[0]
    return rng.normal(size=(ROWS, COLUMNS)) * np.logspace(0, -np.log10(number), COLUMNS) @ turn


def changed(x, where, value):
    x[where] = value
    return x


TABLES = {
    "mixed": mixed,
    **{f"condition {n:g}": lambda n=n: conditioned(n) for n in (10, 80, 300, 1e4, 1e8, 1e12)},
    "offset": lambda: mixed() + 1e9,
    "scales": lambda: mixed() * np.logspace(-6, 6, COLUMNS),
    "tiny": lambda: mixed() * 1e-170,
    "huge": lambda: mixed() * 1e170,
    "sorted": lambda: (x := mixed() ** 3)[np.argsort(x[:, 0])],
    "outlier first": lambda: changed(mixed(), 0, 1e7),
    "duplicate": lambda: mixed()[:, [0, 1, 2, 3, 4, 5, 6, 7, 8, 0]],
    "constant": lambda: changed(mixed(), np.s_[:, 3], 0.1),
    "imputed": lambda: changed(x := mixed(), (0, 0), x[1:, 0].mean()),
    "missing": lambda: changed(mixed(), np.s_[5:20_000, 2], np.nan),
    "infinite": lambda: changed(mixed(), (7, 1), np.inf),
    "integers": lambda: (mixed() * 10).astype(np.int32),
    "wide": lambda: mixed(rows=8000, columns=40).T,
    "wide and collinear": lambda: mixed(rows=8000, columns=40).T[[0, *range(39)]],
}
CALLS = [
    ("scale", {}),
    ("scale", {"center": False}),
    ("cov", {}),
    ("cor", {}),
    ("cor", {"use": "complete"}),
    ("crossprod", {}),
    ("prcomp", {}),
    ("prcomp", {"scale": True}),
    ("prcomp", {"center": False, "rank": 2}),
]


@pytest.mark.parametrize("kind", TABLES)
def test_against_r(session, kind):
    x = TABLES[kind]()
    assert x.size > LARGEST_EXACT
    for name, options in CALLS:
        if "wide" in kind and name not in ("scale", "prcomp"):
            continue
        theirs = session.run(f"do.call({name}, c(list(x), options))", {"x": x, "options": options})
        ours = run_python(functools.partial(getattr(r, name), x, **options))
        values = judge_call(name, {"x": as_value(x)}, ours.value, theirs.value)
        result = combine([compare_effects(ours, theirs), values])
        assert result.ok, f"{name} {options}: {result}"


@pytest.mark.parametrize(("number", "by_qr"), [(10, False), (1e4, True)])
def test_squaring_gives_way_to_qr_by_itself(monkeypatch, number, by_qr):
    used, triangle = [], large_svd._triangle
    monkeypatch.setattr(large_svd, "_triangle", lambda *a, **k: used.append(1) or triangle(*a, **k))
    pyimpl.prcomp(conditioned(number))
    assert bool(used) == by_qr


@pytest.mark.parametrize("name", ["scale", "cov"])
def test_exact_gives_rs_bits(session, name):
    old = pyimpl.options(exact=True)
    try:
        result = rref.compare(getattr(r, name)(mixed()), session.eval(f"{name}(x)", {"x": mixed()}))
    finally:
        pyimpl.options(old)
    assert result.verdict == "identical" if BITS_ARE_PROMISED else result.ok


def by_columns(x):
    table = pd.DataFrame(index=np.arange(len(x)) * 2)
    for j, column in enumerate(x.T):
        table[f"v{j}"] = column
    return table


def mapped(x, tmp_path):
    np.save(tmp_path / "x.npy", x)
    return np.load(tmp_path / "x.npy", mmap_mode="r")


LAYOUTS = {
    "C": lambda x, _: x,
    "F": lambda x, _: np.asfortranarray(x),
    "strided": lambda x, _: np.repeat(x, 2, axis=1)[:, ::2],
    "frame": lambda x, _: pd.DataFrame(x),
    "columns": lambda x, _: by_columns(x),
    "mapped": mapped,
    "R": lambda x, _: as_value(x),
}
WORK = {
    "cov": (pyimpl.cov, 0),
    "cor": (pyimpl.cor, 0),
    "crossprod": (pyimpl.crossprod, 0),
    "rotation": (lambda x: pyimpl.prcomp(x, retx=False, scale=True).rotation, 0),
    "scale": (pyimpl.scale, 1),
    "scores": (lambda x: pyimpl.prcomp(x).x, 1),
}


@pytest.fixture(scope="module")
def tall():
    x = mixed(rows=200_000, columns=30)
    return x, {name: work(x) for name, (work, _) in WORK.items()}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_needs_a_tenth_of_its_size_beside_the_result(tall, tmp_path, layout):
    x, expected = tall
    given = LAYOUTS[layout](x, tmp_path)
    for name, (work, results) in WORK.items():
        tracemalloc.start()
        with threadpool_limits(2):
            result = work(given)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < (results + 0.1) * x.nbytes, name
        assert rref.compare(np.asarray(result), expected[name], atol=1e-11).ok, name
    assert np.array_equal(given, x)


def test_threads_change_nothing_and_are_left_as_found(tall):
    x, expected = tall
    for threads in (1, 2):
        with threadpool_limits(threads):
            before = threadpool_info()
            for name, (work, _) in WORK.items():
                assert np.array_equal(work(x), expected[name]), name
            assert threadpool_info() == before


@pytest.fixture(scope="module")
def cluster():
    from distributed import Client, LocalCluster

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        options = {
            "n_workers": 2,
            "threads_per_worker": 1,
            "dashboard_address": None,
            "host": "127.0.0.1",
            "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
        }
        with LocalCluster(processes=True, **options) as workers, Client(workers):
            yield


IN_DASK = {
    "even": lambda x: dask.array.from_array(x, chunks=(10_000, 4)),
    "uneven": lambda x: dask.array.from_array(x, chunks=((3, 0, 4, 20_000, len(x) - 20_007), -1)),
    "frame": lambda x: dask.dataframe.from_pandas(by_columns(x), npartitions=4),
}


@pytest.mark.usefixtures("cluster")
@pytest.mark.parametrize("chunking", IN_DASK)
@pytest.mark.parametrize("kind", ["imputed", "condition 10000"])
def test_dask_gives_the_in_memory_result_lazily(chunking, kind):
    x = TABLES[kind]()
    lazy, local = IN_DASK[chunking](x), by_columns(x) if chunking == "frame" else x
    fit, expected = pyimpl.prcomp(lazy, scale=True), pyimpl.prcomp(local, scale=True)
    pairs = [(f(lazy), f(local)) for f in (pyimpl.cov, pyimpl.cor, pyimpl.crossprod)]
    pairs += [(fit.sdev, expected.sdev), (fit.rotation, expected.rotation)]
    pairs += [(fit.x.compute(), expected.x), (pyimpl.predict(fit, lazy).compute(), expected.x)]
    pairs += [(pyimpl.scale(lazy).compute(), pyimpl.scale(local))]
    for ours, theirs in pairs:
        assert chunking != "frame" or type(ours) is type(theirs)
        result = rref.compare(ours, theirs, atol=1e-10)
        assert result.ok, result
    assert "Importance" in str(pyimpl.summary(fit))


def test_dask_with_missing_values_or_what_it_cannot_do():
    x = TABLES["missing"]()
    lazy = IN_DASK["even"](x)
    assert rref.compare(pyimpl.cov(lazy), pyimpl.cov(x)).ok
    assert rref.compare(pyimpl.scale(lazy).compute(), pyimpl.scale(x), atol=1e-12).ok
    with pytest.raises(pyimpl.RError, match="column 3"):
        pyimpl.prcomp(lazy)
    with pytest.raises(pyimpl.Unsupported, match="compute"):
        pyimpl.cor(lazy, method="spearman")
    with pytest.raises(pyimpl.Unsupported, match="compute"):
        pyimpl.eigen(lazy)
