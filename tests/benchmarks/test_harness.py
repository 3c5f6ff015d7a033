import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
WRONG_ROW = """
import dataclasses, sys
from benchmarks import __main__ as harness
row = next(row for row in harness.all_rows() if row.name == "crossprod")
harness.all_rows = lambda: [dataclasses.replace(row, r_code="crossprod(x) * (1 + 1e-6)")]
sys.exit(harness.main(["--repeats", "1"]))
"""


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], cwd=ROOT, capture_output=True, text=True)


def test_every_function_is_timed_on_swiss_and_agrees():
    done = python("-m", "benchmarks", "--input", "swiss", "--repeats", "1")
    assert done.returncode == 0, done.stdout + done.stderr
    timed = {line.split()[0] for line in done.stdout.splitlines()[2:]}
    assert timed >= {
        "scale",
        "cov",
        "eigen",
        "solve",
        "crossprod",
        "tcrossprod",
        "lower_tri",
        "prcomp",
        "summary",
    }


def test_a_wrong_answer_fails_the_run():
    done = python("-c", WRONG_ROW)
    assert done.returncode == 1
    assert "different" in done.stdout, done.stderr
