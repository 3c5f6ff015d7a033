"""What rref itself costs, each beside what it cannot beat: `python -m benchmarks.harness`."""

import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path

import numpy as np

import rref
from benchmarks.measure import seconds_per_call
from rref.installations import managed

# Run by the Python beside R, in an installation that has numpy too.
_BARE_RPY2 = """
import json, timeit, numpy
from rpy2 import robjects
from rpy2.robjects import numpy2ri
x, cov = numpy.random.default_rng(0).normal(size=(10, 4)), robjects.r["cov"]
with (robjects.default_converter + numpy2ri.converter).context():
    print(json.dumps(min(timeit.repeat(lambda: cov(x), number=500, repeat=5)) / 500))
"""

_SUITE = """
import time, numpy as np
def test_many(r_session):
    tables = np.random.default_rng(0).normal(size=(1000, 10, 4))
    results = [np.cov(x.T) for x in tables]
    start = time.perf_counter()
    for x, result in zip(tables, results):
        r_session.check(result, "cov(x)", {"x": x})
    open("seconds", "w").write(str(time.perf_counter() - start))
"""


def _bare_rpy2() -> float:
    installation = managed.install(managed.DEFAULT_VERSION, ["conda:numpy"]).installation()
    command = [str(installation.python), "-c", _BARE_RPY2]
    return float(json.loads(subprocess.check_output(command, env=installation.environment)))


def _echo(connection: Connection) -> None:
    while True:
        connection.send(connection.recv())


def _pickle_round_trip(x: object) -> float:
    ours, theirs = multiprocessing.Pipe()
    child = multiprocessing.get_context("spawn").Process(target=_echo, args=(theirs,), daemon=True)
    child.start()

    def round_trip() -> object:
        ours.send(x)
        return ours.recv()

    seconds = seconds_per_call(round_trip, 4)
    child.kill()
    return seconds


def _pytest(folder: str, *arguments: str) -> Callable[[], object]:
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *arguments]
    return lambda: subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)


def _show(work: str, ours: float, baseline: str, theirs: float) -> None:
    print(
        f"{work}: {ours * 1e3:.3g} ms; {baseline}: {theirs * 1e3:.3g} ms; ratio {ours / theirs:.2f}"
    )


def main() -> None:
    small, large = np.random.default_rng(0).normal(size=(10, 4)), np.arange(12_500_000.0)
    with rref.Session() as session:
        session.eval("NULL")
        warm = seconds_per_call(lambda: session.eval("cov(x)", {"x": small}), 5)
        crossing = seconds_per_call(lambda: session.eval("x", {"x": large}), 4)
    _show("100 MB to R and back", crossing, "pickle over a pipe", _pickle_round_trip(large))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "test_unused.py").write_text("def test_nothing(): assert 1 + 1 == 2")
        with_plugin = seconds_per_call(_pytest(folder), 15)
        _show(
            "pytest",
            with_plugin,
            "without the plugin",
            seconds_per_call(_pytest(folder, "-p", "no:rref"), 15),
        )
        Path(folder, "test_many.py").write_text(_SUITE)
        taken = []
        for mode in ("live", "record", "replay"):
            _pytest(folder, f"--rref={mode}")()
            taken.append(float(Path(folder, "seconds").read_text()))
        _show("1,000 checks replayed", taken[2], "live", taken[0])
        # numpy is added to an R of its own, to leave the user's as it is.
        os.environ["RREF_CACHE"] = folder
        _show("warm eval of cov, 10 x 4", warm, "bare rpy2", _bare_rpy2())


if __name__ == "__main__":
    main()
