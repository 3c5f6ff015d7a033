import os
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

from rref.errors import CannotRun

ROOT = Path(__file__).parents[3]


def failures(verification):
    return [
        f"{row.r_code}\n{row.python_code}\n{row.result}"
        for row in verification.judgements
        if not row.result.ok
    ]


def alone(ported, folder):
    (folder / "alone.py").write_text(ported.port.text, "utf-8")
    environment = os.environ | {"MPLBACKEND": "agg"}
    run = subprocess.run(
        [sys.executable, "alone.py"],
        cwd=folder,
        capture_output=True,
        text=True,
        env=environment,
        check=False,
    )
    return run.stdout, run.stderr


LINES = Path(__file__).with_name("semantics.txt").read_text("utf-8").split("\n")
CASES = {number: line for number, line in enumerate(LINES, 1) if line and line[0] != "#"}


@pytest.mark.parametrize("line", CASES)
def test_rs_meaning_is_kept_in_step_and_alone(port, tmp_path, line):
    ported, verification = port(CASES[line].replace("¶", "\n"))
    assert (failures(verification), verification.stop) == ([], None)
    # A statement's warnings follow its output, and the port sends them to stderr.
    printed = (re.split("(?m)^Warning: ", row.r_text)[0] for row in verification.judgements)
    assert alone(ported, tmp_path)[0] == "".join(printed)


def test_a_port_keeps_its_comments_and_draws_to_a_file(port, tmp_path):
    ported, _ = port(
        "total <- 0\nfor (i in 1:2) {\n  total <- total + i  # it stays\n}\nplot(total)"
    )
    assert "total = total + i  # it stays" in ported.port.text
    alone(ported, tmp_path)
    assert (tmp_path / "Rplots.pdf").read_bytes().startswith(b"%PDF")


ATOMS = [
    "0",
    "1",
    "2",
    "3",
    "0.5",
    "2L",
    "n",
    "x",
    "x[2]",
    "m[1, ]",
    "TRUE",
    "NA",
    "1e300",
    "Inf",
    "k",
]
BINARY = ["+", "-", "*", "/", "^", "%%", "%/%", "<", "==", ">=", "&", "|", "%in%"]


def generated(rng, depth):
    """Text with few parentheses, so that precedence decides what it means."""
    choice = rng.random()
    if depth == 0 or choice < 0.15:
        return rng.choice(ATOMS)
    inner = generated(rng, depth - 1)
    if choice < 0.3:
        return rng.choice(
            ["-{}", "(!{})", "({})", "sum({})", "({})[1]", "(n:3 * {})", "(if (n > 1) {} else 0)"]
        ).format(inner)
    operator = rng.choice(BINARY)
    text = f"{inner} {operator} {generated(rng, depth - 1)}"
    return f"({text})" if operator in ("<", "==", ">=") else text


@pytest.mark.parametrize("seed", range(int(os.environ.get("RREF_TEST_SEEDS", 3))))
def test_generated_expressions(port, seed):
    rng = random.Random(seed)
    setup = "n <- 2; k <- 0; k <- -3; x <- c(a = 1.5, b = -2); m <- matrix(1:4, 2)\n"
    # Where NA meets NaN, the hardware chooses between them.
    lines = (f"y <- {generated(rng, 3)}".replace("NA", "NA" if i % 2 else "1") for i in range(150))
    _, verification = port(setup + "\n".join(lines))
    assert failures(verification) == []


@pytest.mark.parametrize("name", ["swiss", "water_quality", "linear_algebra"])
def test_the_examples_are_current(port, tmp_path, name):
    folder = ROOT / "examples"
    (tmp_path / "water_quality.csv").write_bytes((folder / "water_quality.csv").read_bytes())
    ported, verification = port((folder / f"{name}.R").read_text("utf-8"))
    assert failures(verification) == []
    assert ported.port.text.replace("script.R", f"{name}.R") == (folder / f"{name}.py").read_text(
        "utf-8"
    )


def test_users_text_stays_text(port, tmp_path):
    hostile = (
        r"""`a"); raise SystemExit #` <- '"); import os #\\'; c(`"""
        + r"""'''` = `a"); raise SystemExit #`)  # ''' \ """
    )
    ported, verification = port(hostile)
    assert failures(verification) == []
    assert alone(ported, tmp_path) == ("".join(row.r_text for row in verification.judgements), "")


@pytest.mark.parametrize(
    "code",
    [
        "f <- function() sys.call(-1)",
        "f <- function() match.call(function(a) NULL, quote(f(1)))",
        "f <- function(...) subset(women, ...)",
        "f <- function() pi <<- 3",
        "f <- function(a) missing(b)",
        "besselJ(1, 0)",
        "sapply(list(women), with, mean(weight))",
        "f <- function(x, ...) replicate(2, mean(x, ...))",
        "print((function(model, k) lm(model, mtcars, subset = cyl > k))(mpg ~ wt, 4))",
    ],
)
def test_what_cannot_be_ported_faithfully_is_refused(port, code):
    ported, verification = port(code)
    assert [row.verdict for row in verification.judgements] == ["unsupported"]
    assert "raise r.Unsupported" in ported.port.text


@pytest.mark.parametrize(("code", "message"), [("x <- (", "cannot parse"), ("1" + " + 1" * 400, "nested more than"), ("#" * 1_000_001, "larger than")], ids=["syntax", "nesting", "size"])  # fmt: skip
def test_bad_scripts_are_refused(port, code, message):
    with pytest.raises(CannotRun, match=message):
        port(code)
