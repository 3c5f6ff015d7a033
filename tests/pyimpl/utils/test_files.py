"""Reading and writing files: what a conformance case cannot show."""

import os
import random

import pytest

import pyimpl
import rref
from pyimpl import r
from rref.conformance.catalogue import Case
from rref.conformance.runner import CaseRunner

KINDS = [
    ["1", "-20", "007", "+3", "2147483647"],
    ["1.5", "2.0", "1e5", ".5", "-0.125", "Inf", "3"],
    ["T", "F", "TRUE"],
    ["a", "总氮", '"x, y"', '"a b"', "true", '""', '"1"'],
]
ODD = ["NA", "", '"NA"', " 1", "2 ", "NaN", "0x1F", "3000000000", "-2147483648", "1_0", "True", "#c", "'q r'", '"l\nm"', "1 2", "1,2", "2i", "１"]  # fmt: skip
READERS = [
    ("read.csv(text = text)", ","),
    ("read.csv(text = text, fill = FALSE, header = FALSE)", ","),
    ('read.csv(text = text, strip.white = TRUE, comment.char = "#", na.strings = c("", "a"))', ","),
    ("read.delim(text = text, nrows = 7)", "\t"),
    ("read.csv2(text = text)", ";"),
    ("read.table(text = text, header = TRUE)", " "),
    ("read.table(text = text, fill = TRUE)", " \t"),
]


def generated_table(chance, sep):
    kinds = chance.choices(KINDS, k=chance.randint(1, 4))
    oddness = chance.choice([0, 0.03, 0.2])
    lines = [sep.join("abcd"[: len(kinds)])]
    for _ in range(chance.randint(0, 12)):
        fields = [chance.choice(ODD if chance.random() < oddness else kind) for kind in kinds]
        uneven = chance.random() < oddness / 3
        lines.append(sep.join((fields * 2)[: chance.randint(0, 6)] if uneven else fields))
    return "\n".join(lines).replace(".", "," if sep == ";" else ".")


@pytest.mark.parametrize(("code", "sep"), READERS)
def test_generated_text_reads_as_in_r(session, code, sep):
    for seed in range(30 * int(os.environ.get("RREF_TEST_SEEDS", 1))):
        text = generated_table(random.Random(seed), sep)
        result = CaseRunner(session, {"text": text}).run(Case(code)).result
        assert result.ok, f"{text!r}\n{result}"


def test_numbers_are_at_most_one_ulp_from_rs(session, tmp_path):
    path = str(tmp_path / "numbers.csv")
    code = """set.seed(1); x <- rnorm(3000) * 10^runif(3000, -20, 20)
      writeLines(c("a,b", sprintf("%.17g,%.40f", x, x)), path); read.csv(path)"""
    expected = session.eval(code, {"path": path})
    assert rref.compare(r.read_csv(path), expected, rtol=2**-52).ok


@pytest.mark.parametrize("encoding", ["", "GBK", "UTF-16LE"])
def test_a_written_file_has_rs_bytes(session, tmp_path, encoding):
    ours, theirs = tmp_path / "ours.csv", tmp_path / "theirs.csv"
    table = r.data_frame(总氮=[1 / 3, None], b=["甲", 'x"y'])
    r.write_csv(table, ours, fileEncoding=encoding)
    inputs = {"x": table, "path": str(theirs), "encoding": encoding}
    session.eval("write.csv(x, path, fileEncoding = encoding)", inputs)
    assert ours.read_bytes() == theirs.read_bytes()


def test_text_that_cannot_be_encoded_leaves_the_old_file(tmp_path):
    path = tmp_path / "kept.csv"
    r.cat("a", file=path)
    r.cat("b\n", file=path, append=True)
    with pytest.raises(UnicodeEncodeError):
        r.write_csv("总", path, fileEncoding="latin1")
    assert path.read_text() == "ab\n"


def test_a_wrong_encoding_says_what_to_do(tmp_path):
    (tmp_path / "gbk.csv").write_bytes("总氮\n1\n".encode("gbk"))
    with pytest.raises(pyimpl.RError, match="fileEncoding="):
        r.read_csv(tmp_path / "gbk.csv")


def test_load_returns_the_saved_variables(session, tmp_path):
    path = str(tmp_path / "saved.RData")
    code = "a <- iris; b <- list(x = c(NA, NaN), y = NULL); save(a, b, file = path); list(a = a, b = b)"
    expected = session.eval(code, {"path": path})
    assert rref.compare(r.load(path), expected).verdict == "identical"
    with pytest.raises(pyimpl.RError, match="unknown input format"):
        r.readRDS(path)


@pytest.mark.parametrize("compress", ["FALSE", "'zstd'", "'xz'"])
def test_a_saved_fit_is_read_and_predicts(session, tmp_path, compress):
    path = str(tmp_path / "saved.rds")
    code = f"""fit <- lm(log(mpg) ~ I(wt^2) * factor(am) - 1, mtcars); logistic <- glm(am ~ wt, binomial, mtcars)
      saveRDS(list(fit, logistic, stats::sd, MASS::lda(am ~ wt, mtcars)), path, compress = {compress})
      list(predict(fit, mtcars[1:5, ]), coef(logistic))"""
    predicted, coefficients = session.eval(code, {"path": path})
    fit, logistic, function, _ = r.readRDS(path)
    assert rref.compare(r.predict(fit, r.head(r.data("mtcars"), 5)), predicted).ok
    assert rref.compare(r.coef(logistic), coefficients).verdict == "identical"
    assert function.typeof == "closure"
    with pytest.raises(pyimpl.Unsupported, match="class glm"):
        r.summary(logistic)


def test_a_workspace_of_many_variables_loads(session, tmp_path):
    path = str(tmp_path / "many.RData")
    code = "e <- list2env(setNames(as.list(1:5000), paste0('v', 1:5000))); save(list = paste0('v', 1:5000), file = path, envir = e); mget(paste0('v', 1:5000), e)"
    expected = session.eval(code, {"path": path})
    assert rref.compare(r.load(path), expected).verdict == "identical"


def test_a_file_that_is_cut_short_is_refused(session, tmp_path):
    path = tmp_path / "saved.rds"
    session.eval("saveRDS(runif(100), path, compress = FALSE)", {"path": str(path)})
    path.write_bytes(path.read_bytes()[:-80])
    with pytest.raises(pyimpl.RError):
        r.readRDS(path)
