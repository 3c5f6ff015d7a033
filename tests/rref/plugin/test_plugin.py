"""The plugin, through real pytest runs."""

import os
import shutil
import subprocess
import sys
from pathlib import Path, PureWindowsPath

import pytest

from rref.recordings.exchange import Question
from rref.recordings.steps import Steps
from rref.recordings.storage import RecordingFile

SUITE = """
import numpy as np, pytest
X = np.random.default_rng(0).normal(size=(300, 3))

def test_noise(r_session):
    r_session.check(np.full(3, 3e-17), "colMeans(scale(x))", {"x": X})

@pytest.mark.parametrize("name", ["a", "A"])
def test_files(r_session, name):
    r_session.source("reference.R")
    r_session.check(6, "twice(read.csv('table.csv')$v)", depends="notes.txt")

def test_clean(r_session):
    assert not r_session.eval("exists('twice')")
    r_session.check(0.2655086631421, "runif(1)")
"""


@pytest.fixture
def suite(pytester, monkeypatch):
    """pytester changes HOME, where R is kept."""
    monkeypatch.setenv("HOME", str(REAL_HOME))
    pytester.makepyfile(test_suite=SUITE)
    (pytester.path / "reference.R").write_text("source('inner.R')")
    (pytester.path / "inner.R").write_text("twice <- function(x) 2 * x")
    (pytester.path / "table.csv").write_text("v\n3\n")
    (pytester.path / "notes.txt").write_text("one")
    return pytester


REAL_HOME = Path.home()


@pytest.fixture(scope="module")
def recordings():
    return {}


@pytest.fixture
def recorded(suite, recordings, tmp_path_factory):
    """The suite with recordings made once, and in another folder."""
    if not recordings:
        run(suite, "--rref=record").assert_outcomes(passed=4)
        recordings["kept"] = shutil.copytree(
            suite.path / "__rref__", tmp_path_factory.mktemp("kept") / "r"
        )
    shutil.copytree(recordings["kept"], suite.path / "__rref__", dirs_exist_ok=True)
    return suite


def run(suite, *arguments):
    return suite.runpytest_subprocess(
        "-p", "no:cacheprovider", "-p", "no:hypothesispytest", *arguments
    )


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def stored(suite):
    return {path.name: path.read_bytes() for path in (suite.path / "__rref__").rglob("*.*")}


def without_r(monkeypatch, tmp_path):
    monkeypatch.setenv("RREF_CACHE", str(tmp_path / "no-r"))
    monkeypatch.setenv("RREF_CHANNEL", (tmp_path / "no-channel").as_uri())
    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("RREF_R", raising=False)


def test_only_record_writes(suite):
    run(suite).assert_outcomes(passed=4)
    assert not (suite.path / "__rref__").exists()


@pytest.mark.parametrize("mode", ["replay", "auto"])
def test_replay_needs_no_r_and_allows_last_bits(recorded, monkeypatch, tmp_path, mode):
    without_r(monkeypatch, tmp_path)
    edit(recorded.path / "test_suite.py", '{"x": X}', '{"x": np.nextafter(X, 9)}')
    run(recorded, f"--rref={mode}").assert_outcomes(passed=4)
    assert not (tmp_path / "no-r").exists()


def test_replay_never_starts_r_and_names_the_command(suite):
    suite.makeini("[pytest]\nrref = replay")
    suite.makepyfile(test_direct="import rref\ndef test_direct(): rref.check(1, '1')")
    result = run(suite)
    result.assert_outcomes(failed=5)
    result.stdout.fnmatch_lines(
        ["*not started under --rref=replay*", "*pytest --rref=record test_suite.py::test_noise*"]
    )


def test_replay_rejects_wrong_python_with_the_comparison_and_a_report(recorded):
    edit(recorded.path / "test_suite.py", "3e-17", "3e-9")
    result = run(recorded, "--rref=replay", "--rref-report", "out", "-n", "2")
    result.assert_outcomes(passed=3, failed=1)
    result.stdout.fnmatch_lines(["*Python has 3e-09, R has *3 of 3 elements differ*"])
    page = (recorded.path / "out" / "index.html").read_text()
    assert "Python has 3e-09" in page
    assert "runif(1)" in page


@pytest.mark.parametrize(
    ("file", "old", "new", "failed", "reason"),
    [
        ("test_suite.py", "scale(x)", "scale(x, FALSE)", 1, "R code has changed"),
        ("test_suite.py", '{"x": X}', '{"x": X * (1 + 1e-11)}', 1, "input 'x' has changed"),
        ("inner.R", "2 *", "3 *", 2, "inner.R has changed"),
        ("table.csv", "3", "4", 2, "table.csv has changed"),
        ("notes.txt", "one", "two", 2, "notes.txt has changed"),
    ],
)
def test_a_change_makes_the_recording_stale(recorded, file, old, new, failed, reason):
    edit(recorded.path / file, old, new)
    result = run(recorded)
    result.assert_outcomes(passed=4 - failed, failed=failed)
    result.stdout.fnmatch_lines([f"*stale*{reason}*"])


def test_a_subset_or_a_failure_loses_nothing_and_xdist_records_the_same(recorded):
    before = stored(recorded)
    edit(recorded.path / "test_suite.py", "assert not", "assert")
    result = run(recorded, "--rref=record", "-k", "clean or noise", "-n", "2")
    result.assert_outcomes(passed=1, failed=1)
    assert "unused" not in result.stdout.str()
    assert stored(recorded) == before


def test_a_killed_run_loses_nothing(recorded):
    before = stored(recorded)
    edit(
        recorded.path / "test_suite.py",
        '"runif(1)")',
        '"runif(1) + 0"); import os; os.kill(os.getpid(), 9)',
    )
    assert run(recorded, "--rref=record", "-k", "clean").ret != 0
    assert stored(recorded) == before


@pytest.mark.parametrize("workers", ["0", "2"])
def test_unused_recordings_are_reported(recorded, workers):
    edit(recorded.path / "test_suite.py", "def test_clean", "def helper")
    run(recorded, "-n", workers).stdout.fnmatch_lines(
        ["*unused rref recordings*", "*test_clean.json"]
    )


def test_damaged_and_newer_files_get_clear_errors(recorded):
    folder = recorded.path / "__rref__" / "test_suite"
    edit(folder / "test_clean.json", "0.2655", "0.2656")
    first, second = folder.glob("test_files*.json")
    edit(first, '"rref_format": 1', '"rref_format": 99')
    second.write_bytes(second.read_bytes()[:100])
    next(folder.glob("*.npy")).write_bytes(b"")
    result = run(recorded)
    result.assert_outcomes(failed=4)
    result.stdout.fnmatch_lines_random(
        ["*has format 99*Upgrade*", "*damaged (its content*", "*npy is not what*"]
    )


def test_format_1_still_replays(pytester):
    shutil.copytree(Path(__file__).with_name("format_1"), pytester.path, dirs_exist_ok=True)
    run(pytester, "--rref=replay", "kept_suite.py", "kept_guard.py").assert_outcomes(passed=2)
    edit(pytester.path / "guarded.py", "d.std()", "d.std(ddof=0)")
    run(pytester, "--rref=replay", "kept_guard.py").assert_outcomes(failed=1)


def test_a_guard_of_variables_alone_still_passes_against_r(suite):
    shutil.copytree(Path(__file__).with_name("format_1"), suite.path, dirs_exist_ok=True)
    run(suite, "--rref=live", "kept_guard.py").assert_outcomes(passed=1)


def test_a_checkout_with_other_line_ends_replays(pytester):
    shutil.copytree(Path(__file__).with_name("format_1"), pytester.path, dirs_exist_ok=True)
    for file in pytester.path.rglob("*"):
        if file.suffix in (".R", ".py", ".csv", ".json"):
            file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    run(pytester, "--rref=replay", "kept_suite.py", "kept_guard.py").assert_outcomes(passed=2)


def test_a_recording_answers_questions_that_have_windows_paths():
    kept = Path(__file__).with_name("format_1") / "__rref__"
    root = PureWindowsPath("C:/Users/someone/project")
    for name, kind, code in [
        ("kept_suite/test_every_feature", "source", f"source(\"{root.as_posix()}/reference.R\", encoding = 'UTF-8')"),
        ("kept_guard/test_guarded_agrees_with_r", "script", str(root / "guarded.R")),
    ]:  # fmt: skip
        file = RecordingFile(kept / f"{name}.json")
        steps = Steps(file, {"<tests>": root})
        step = next(step for step in file.read()["steps"] if step["kind"] == kind)
        inputs = {
            name: steps.answer({"value": x}).outcome.value
            for name, x in step.get("inputs", {}).items()
        }
        script = str(root / ("guarded.R" if kind == "script" else "reference.R"))
        # All matches up to the file itself, which is not on this machine.
        assert steps.what_changed(step, Question(kind, code, inputs, (script,))).startswith(
            "the file C:"
        )


def test_an_unused_plugin_imports_nothing_slow():
    code = "import sys, rref.plugin; sys.exit(any(m in sys.modules for m in ('numpy', 'pyimpl')))"
    assert subprocess.run([sys.executable, "-c", code], env=os.environ, check=False).returncode == 0


HABITS = """
def test_appending(r_session):
    r_session.check(1, "v <- scan('log.txt', quiet = TRUE); cat('', file = 'log.txt', append = TRUE); v")

def test_whole_folder(r_session):
    r_session.check(1, "1", depends=".")

def test_port(r_session):
    r_session.check_port("script.R", "port.py", variables=["a", "b"])
"""


def test_a_file_read_then_written_and_a_dropped_variable_both_count(suite):
    suite.makepyfile(test_suite=HABITS, port="a = 1\nb = 2")
    (suite.path / "script.R").write_text("a <- 1\nb <- 2\n")
    (suite.path / "log.txt").write_text("1\n")
    # A folder of its own, since pytester keeps the output of each run in the top one.
    inner = suite.mkdir("inner")
    for name in ("test_suite.py", "port.py", "script.R", "log.txt"):
        (suite.path / name).rename(inner / name)
    run(suite, "--rref=record").assert_outcomes(passed=3)
    run(suite, "--rref=replay").assert_outcomes(passed=3)
    edit(inner / "log.txt", "1", "2")
    edit(inner / "port.py", "b = 2", "c = 3")
    result = run(suite, "--rref=replay")
    result.assert_outcomes(failed=3)
    result.stdout.fnmatch_lines(["*log.txt has changed*", "*b (no partner)*"])
