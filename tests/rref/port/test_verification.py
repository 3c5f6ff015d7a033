"""A wrong port is never reported as agreeing, and one fault is reported once."""

import pytest

from pyimpl.base import eigen

SCRIPT = """x <- as.matrix(swiss[1:3])
v <- eigen(cov(x))$vectors
untouched <- 1:3
w <- sqrt(-1)
cat("total", sum(v), "\\n")
plot(x[, 1], x[, 2], pch = 19)
write.csv(v, "v.csv")
invisible(runif(1))
after <- x %*% v
"""


def verdicts(verification):
    return [row.verdict for row in verification.judgements]


@pytest.mark.parametrize(
    ("line", "old", "new"),
    [
        (2, "r.cov(x)", "r.cor(x)"),
        (2, ".vectors", ".vectors * (1 + 1e-6)"),
        (2, ".vectors", ".vectors; x.r[1] = 0"),
        (3, "untouched =", "other ="),
        (3, "r.seq(1, 3)", "r.c(1, 2, 3)"),
        (4, "r.sqrt(-1)", "r.NaN"),
        (5, "'total'", "'sum'"),
        (5, "r.sum(v)", "r.sum(undefined)"),
        (6, "pch=19", "pch=17"),
        (6, "r.plot(", "dict.fromkeys([]) and r.plot("),
        (7, "r.write_csv(v,", "r.write_csv(-v,"),
        (7, "'v.csv'", "'other.csv'"),
        (8, "r.runif(1)", "r.runif(2)"),
    ],
)
def test_a_planted_fault_shows_on_its_line_alone(port, line, old, new):
    _, verification = port(SCRIPT, old, new)
    assert [i for i, verdict in enumerate(verdicts(verification), 1) if verdict == "different"] == [
        line
    ]


def test_a_flipped_vector_is_reported_once_even_inside_a_function(port, monkeypatch):
    def flipped(*arguments):
        found = unflipped(*arguments)
        return found._replace(vectors=-found.vectors)

    unflipped = eigen.symmetric_eigen
    monkeypatch.setattr(eigen, "symmetric_eigen", flipped)
    code = "axis <- function(x) eigen(cov(x))$vectors[, 1]\ns <- as.matrix(cars) %*% axis(cars)\nhead(s)\nplot(s)"
    _, verification = port(code)
    assert verdicts(verification) == ["identical", "equivalent", "identical", "identical"]
    assert "sign of column" in str(verification.judgements[1].result)


def test_the_rest_is_verified_from_rs_values(port):
    code = "m <- sum(fft(1:9), nextn(1:9))\nm + 1\nstars(swiss)\ntitle('a')\nplot(1:3)\nf <- function() fft(1)\nf()"
    ported, verification = port(code)
    assert verdicts(verification) == [
        "unsupported",
        "identical",
        "unsupported",
        "unsupported",
        "identical",
        "unsupported",
        "unsupported",
    ]
    assert [remark.column for remark in ported.translation.statements[0].refusals] == [10, 20]


def test_where_r_stops_the_report_stops(port):
    _, verification = port("x <- 1\nsolve(matrix(0))\ny <- 2")
    assert verdicts(verification) == ["identical", "identical", "not run"]
    assert "line 2" in verification.stop
    _, verification = port("x <- 1\nquit()\ny <- 2")
    assert verdicts(verification) == ["identical", "unsupported", "not run"]


def test_no_file_of_the_users_changes(port, tmp_path):
    (tmp_path / "sub").mkdir()
    kept = {
        "table.csv": "a\n1\n",
        "sub/helper.R": "twice <- function(x) 2 * x\n'not shown'",
        "sub/out.txt": "mine\n",
    }
    for name, text in kept.items():
        (tmp_path / name).write_text(text)
    code = f"""setwd("C:/Users/someone")
    if (!"vegan" %in% rownames(installed.packages())) install.packages("vegan")
    d <- read.csv("table.csv"); View(d)
    write.csv(d * 2, "table.csv"); read.csv("table.csv")
    write.csv(d, "{tmp_path}/absolute.csv")
    setwd("sub"); source("helper.R")
    cat(twice(2), "\\n", file = "out.txt", append = TRUE); readLines("../sub/out.txt")
    png("{tmp_path}/plot.png"); plot(1:2); dev.off(); pdf("left_open.pdf"); plot(2:1)
    unlink("{tmp_path}/table.csv"); file.remove("out.txt")
    """
    _, verification = port(code)
    assert [v for v in verdicts(verification) if v != "identical"] == ["dropped"] * 3 + [
        "unsupported"
    ] * 2
    found = {
        str(p.relative_to(tmp_path)): p.read_text() for p in tmp_path.rglob("*") if p.is_file()
    }
    assert found == kept | {"script.R": code}


def test_a_try_or_a_variable_named_data_hides_no_message(port):
    _, verification = port("try(log('a'))\ndata <- 1\nmessage('kept', data)", "kept", "lost")
    assert verdicts(verification) == ["identical", "identical", "different"]


def test_an_option_that_only_r_sets_is_a_difference(port):
    _, verification = port("options(digits = 3)", "digits=3", "digits=4")
    assert verdicts(verification) == ["different"]


def test_work_beside_a_library_call_is_not_dropped(port, tmp_path):
    (tmp_path / "tools.R").write_text("library(MASS)\ntwice <- function(x) 2 * x")
    _, verification = port("source('tools.R')\ntwice(2)")
    assert verdicts(verification) == ["identical", "identical"]


def test_a_page_is_pictured_when_complete_and_where_it_differs(port):
    code = "par(mfrow = 1:2)\nplot(1:3)\nabline(h = 2)\nplot(1:4)\nplot(1:5)\ntitle('a')"

    def pictured(verification):
        return [bool(row.r_picture and row.python_picture) for row in verification.judgements[1:]]

    assert pictured(port(code)[1]) == [False, False, True, False, True]
    assert pictured(port(code, "h=2", "h=3")[1])[:2] == [False, True]


@pytest.mark.parametrize("plot", ["barplot(1:3, las = 2)", "biplot(prcomp(swiss))"])
def test_an_unsupported_plot_does_not_spoil_the_next(port, plot):
    _, verification = port(f"stars(swiss)\n{plot}")
    assert verdicts(verification)[0] == "unsupported"
    assert verification.judgements[1].result.ok


@pytest.mark.parametrize(
    "code", ["plot(function(x) x^2)", "str(as.dendrogram(hclust(dist(cars))))"]
)
def test_what_pyimpl_refuses_as_it_runs_is_unsupported(port, code):
    assert verdicts(port(code)[1]) == ["unsupported"]
