"""A wrong port is never reported as agreeing, and one fault is reported once."""

import pytest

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
        (3, "r.span(1, 3)", "r.c(1, 2, 3)"),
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


def test_a_flipped_vector_is_reported_once_even_inside_a_function(port):
    flipping = """from pyimpl.base.linalg import eigen as module
unflipped = module.symmetric_eigen
module.symmetric_eigen = lambda *given: (found := unflipped(*given))._replace(vectors=-found.vectors)
"""
    code = "axis <- function(x) eigen(cov(x))$vectors[, 1]\ns <- as.matrix(cars) %*% axis(cars)\nhead(s)\nplot(s)"
    _, verification = port(code, "s = r.as_matrix", f"exec({flipping!r}, {{}}); s = r.as_matrix")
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
    "code",
    [
        "plot(function(x) x^2)",
        "str(as.dendrogram(hclust(dist(cars))))",
        "str(model.frame(dist ~ speed, cars))",
    ],
)
def test_what_pyimpl_refuses_as_it_runs_is_unsupported(port, code):
    assert verdicts(port(code)[1]) == ["unsupported"]


def test_what_never_ran_is_not_claimed(port):
    code = """used <- function(x) {
      if (x > 0) {
        "positive"
      } else {
        "negative"
      }
    }
    unused <- function(x) x + 1
    used(1)
    for (i in integer(0))
      print(i)
    tryCatch(1, error = function(e) 2)
    """
    _, verification = port(code)
    assert verdicts(verification) == ["identical", "not exercised", *["identical"] * 3]
    assert verification.untaken == [[5], [], [], [11], [12]]
    assert verification.status == 3
    assert port(code.replace("used(1)", "used(unused(1))"))[1].status == 0


def test_a_statement_says_when_it_stands_on_rs_values(port):
    code = """p <- Re(fft(1:4))
    twice <- function() 2 * p
    q <- twice()
    write.csv(q, "q.csv")
    back <- read.csv("q.csv")
    p <- 1
    p + 1
    """
    _, verification = port(code)
    assert verification.borrowed == [[], [], [1], [1], [1], [], []]
    assert "stands on R's values: p" in str(verification.judgements[2].result)
    assert verification.status == 3


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ('z <- nlm(function(p) stop("boom"), 1)\nz$estimate', "line 1: boom"),
        ("library(notAPackage)\nmutate(cars)", "--with notAPackage"),
    ],
)
def test_an_error_in_r_is_reported_on_its_own_line(port, code, said):
    _, verification = port(code)
    assert (verdicts(verification)[0], verification.status) == ("unsupported", 2)
    assert said in verification.stop


def test_what_only_lays_out_a_document_is_dropped(port):
    _, verification = port("library(knitr)\nopts_chunk$set(echo = TRUE)\ndata()\nx <- 1")
    assert verdicts(verification) == ["dropped"] * 3 + ["identical"]


def test_what_is_not_implemented_is_never_called_different(port):
    made = """library(vegan); data(dune); data(dune.env); m <- rda(dune ~ A1, dune.env)
    fa <- factanal(mtcars[, 1:6], 2); k <- capscale(dune ~ A1, dune.env, distance = "bray")
    """
    calls = ["fa", "anova(m)", "predict(m)", "model.frame(m)", "RsquareAdj(k)", "summary(k)"]
    _, verification = port(made + "\n".join(calls))
    assert verdicts(verification)[-len(calls) :] == ["unsupported"] * len(calls)


def test_a_short_cut_and_an_early_return_are_branches(port):
    code = "x <- 1\nok <- x > 0 || is.na(x)\nf <- function(x) {\n  if (x > 0) return(1)\n  x * 99\n}\nf(1)"
    _, verification = port(code)
    assert (verification.status, verification.untaken) == (0, [[], [2], [5], []])


def test_a_device_that_only_r_opened_is_not_blamed_on_closing_it(port):
    _, verification = port('plot(1:2); cairo_pdf("b.pdf"); plot(1:3); dev.off()')
    assert "different" not in verdicts(verification)


def test_a_change_through_another_name_or_in_a_function_is_seen(port):
    _, verification = port("a <- c(1, 2)\nb <- a\nb[1] <- 0\nk <- 1", "b = a.copy()", "b = a")
    assert verdicts(verification) == ["identical", "identical", "different", "identical"]
    code = "a <- c(1, 2)\nf <- function() 1\nf()"
    _, verification = port(code, "return 1", "a.r[1] = 0; return 1")
    assert verdicts(verification) == ["identical", "identical", "different"]
