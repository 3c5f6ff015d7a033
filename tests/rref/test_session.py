import os
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

import rref
from pyimpl.values.conditions import RError, RWarning


@pytest.fixture(scope="module")
def own():
    with rref.Session() as started:
        yield started


@pytest.fixture
def r(own):
    own.reset()
    return own


def test_effects_are_data_and_reach_no_stream(r, capfd):
    outcome = r.run(
        "print(1); message('m'); system('echo out; echo err >&2'); warning('w'); stop('e')"
    )
    assert (outcome.output, outcome.messages) == ("[1] 1\nout\n", "m\nerr\n")
    assert (outcome.warnings, outcome.error, outcome.error_stage) == (("w",), "e", "run")
    after = r.run("invisible(2)")
    assert (after.output, after.messages, after.warnings, after.visible) == ("", "", (), False)
    assert capfd.readouterr() == ("", "")


def test_eval_raises_and_warns(r):
    with pytest.warns(RWarning, match="NaNs produced"), pytest.raises(RError, match="出错"):
        r.eval("sqrt(-1); stop('出错')")


def test_code_that_does_not_parse_runs_not_at_all(r):
    assert r.run("x <- 1; (", {"y": 1}).error_stage == "parse"
    assert len(r.eval("ls()")) == 0


def test_text_that_is_not_utf8_keeps_its_bytes(r):
    outcome = r.run(
        r"s <- 'a\xffb'; cat(s); cat(s, file = stderr()); warning(simpleWarning(s)); stop(simpleError(s))"
    )
    assert {outcome.output, outcome.messages, *outcome.warnings, outcome.error} == {"a\udcffb"}


def test_a_sink_diverts_output_as_in_r(r):
    assert r.run("file <- tempfile(); sink(file); cat('hidden\n')").output == ""
    outcome = r.run("cat('too\n'); sink(); cat('shown'); readLines(file)")
    assert (outcome.output, outcome.value.data.tolist()) == ("shown", ["hidden", "too"])


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("f <- function() f(); f()", "infinite recursion|C stack"),
        ("options(expressions = 5e5); f <- function(x) lapply(1, f); f()", "stack"),
        ("stop(simpleCondition('odd'))", "odd"),
        ("stop(simpleWarning('odd'))", "odd"),
        ("invokeRestart('abort')", "abandoned"),
        ("options(warn = 2); as.integer('a')", "converted from warning"),
        ("withCallingHandlers(warning('w'), warning = function(w) stop('inner'))", "inner"),
    ],
)
def test_unusual_errors_lose_no_variables(r, code, words):
    with pytest.raises(RError, match=words):
        r.eval(f"kept <- 7; {code}")
    assert r.eval("kept").data[0] == 7


def test_an_error_passed_on_as_a_warning_or_message_stops_nothing(r):
    outcome = r.run(
        "e <- simpleError('e'); warning(e); message(e); warning(simpleCondition('c')); 3"
    )
    assert (outcome.warnings, outcome.messages, outcome.error) == (("e", "c"), "e", None)


@pytest.mark.parametrize("signal", ["warning", "message"])
@pytest.mark.parametrize("depth", range(5))
def test_an_error_in_making_a_warning_or_message_is_only_an_error(r, signal, depth):
    outcome = r.run(f"f <- function(n) if (n) f(n - 1) else stop('e'); {signal}(f({depth}))")
    assert (outcome.warnings, outcome.messages, outcome.error) == ((), "", "e")


def test_huge_output_arrives_whole(r):
    outcome = r.run("cat(strrep('é', 1e7)); for (i in 1:3000) warning(i)")
    assert outcome.output == "é" * 10**7
    assert outcome.warnings == tuple(str(i) for i in range(1, 3001))


def test_reading_the_console_does_not_wait(r):
    assert r.eval("c(readline('?'), readLines('stdin'), readLines(n = 1))").data.tolist() == [""]


def test_the_workspace_cannot_change_the_machinery(r):
    r.eval("serialize <- eval <- list <- c <- sum <- function(...) stop('masked'); NULL")
    assert r.eval("x + 1", {"x": 1}).data[0] == 2
    assert r.call("function(x) sum(x)", [1, 2]).unwrap().data[0] == 3


def test_an_input_name_is_only_a_name(r):
    assert r.eval("ls()", {"a; stop()": 1}).data.tolist() == ["a; stop()"]
    with pytest.raises(ValueError, match="name"):
        r.eval("1", {"": 1})


def test_text_sorts_as_in_en_us(r):
    assert r.eval("levels(factor(c('High', 'control', 'low')))").data.tolist() == [
        "control",
        "High",
        "low",
    ]


def test_r_follows_python_into_a_folder(r, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    r.eval("plot(1); dev.off(); writeLines('a', 'made')")
    assert os.listdir(tmp_path) == ["made"]


def test_threads_each_get_their_own_answer(r):
    def ask(number):
        outcome = r.run("cat(x); x", {"x": number})
        return outcome.output, outcome.value.data[0]

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(ask, range(400))) == [(str(i), i) for i in range(400)]


STATE = """list(ls(all.names = TRUE), search(), options()[c('digits', 'OutDec', 'mine', 'warn')],
  dev.cur(), sink.number(), sink.number('message'), getAllConnections(), getwd(), RNGkind(),
  Sys.getenv(c('MINE', 'LANGUAGE')), sort(c('B', 'a')), Sys.getlocale(), palette())"""


def test_reset_gives_the_state_of_a_new_r():
    with rref.Session() as fresh:
        before = fresh.eval(STATE)
        process = fresh.eval("Sys.getpid()").data[0]
        fresh.eval("""x <- .hidden <- 1; lockBinding('x', globalenv()); attach(iris); library(splines)
            options(digits = 3, OutDec = ',', mine = 1, warn = 2); plot(1); palette('R3')
            sink(tempfile()); sink(tempfile()); sink(file(tempfile(), 'w'), type = 'message')
            setwd(tempdir()); RNGkind('Wichmann-Hill'); Sys.setenv(MINE = 1, LANGUAGE = 'de')
            Sys.setlocale('LC_ALL', 'C')""")
        fresh.reset()
        after = fresh.eval(STATE)
        assert fresh.call("function(a, b) all.equal(a, b)", before, after).value.data.tolist() == [
            1
        ]
        assert fresh.eval("Sys.getpid()").data[0] == process

        fresh.eval("detach('package:stats'); NULL")
        fresh.reset(seed=7)
        assert fresh.eval("a <- runif(2); set.seed(7); identical(a, runif(2))").data[0] == 1


def test_reset_keeps_the_options_that_a_loaded_package_needs(r):
    r.eval("before <- names(options()); loadNamespace('mgcv'); NULL")
    added = r.eval("setdiff(names(options()), before)")
    assert len(added)
    r.reset()
    assert len(r.eval("setdiff(added, names(options()))", {"added": added})) == 0


def test_versions(r):
    r.eval("loadNamespace('MASS'); NULL")
    versions = r.versions
    assert r.eval("R.version.string").data[0].startswith(f"R version {versions.r} ")
    assert r.eval("packageDescription('MASS')$Version").data[0] == versions.packages["MASS"]
    assert r.eval("sessionInfo()$BLAS").data[0].endswith(versions.blas)
    assert (versions.lapack[:2], versions.collation) == ("3.", "en_US")


def test_a_pickled_session_has_the_same_settings():
    copy = pickle.loads(pickle.dumps(rref.Session("4.4", timeout=5)))
    assert (copy.r, copy.timeout) == ("4.4", 5)


@pytest.mark.parametrize("timeout", [0, -1, float("nan")])
def test_a_senseless_timeout_is_refused(timeout):
    with pytest.raises(ValueError, match="timeout"):
        rref.Session(timeout=timeout)


def test_a_reset_puts_the_library_paths_back(session, tmp_path):
    before = session.eval(".libPaths()").data.tolist()
    session.eval(".libPaths(path)", {"path": str(tmp_path)})
    session.reset()
    assert session.eval(".libPaths()").data.tolist() == before
