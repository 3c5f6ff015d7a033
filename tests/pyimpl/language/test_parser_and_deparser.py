"""The parser and the deparser against R's, on code that is gathered or made as the test runs."""

import random

import pytest

from pyimpl.language.deparse import deparse_lines
from pyimpl.language.parser import parse, parse_program
from pyimpl.values.conditions import RError

# The examples on a package's help pages, each page as one text.
EXAMPLES = """function(package) {
  pages <- vapply(tools::Rd_db(package), function(page) {
    file <- tempfile()
    on.exit(unlink(file))
    tools::Rd2ex(page, file, outputEncoding = "UTF-8")
    if (file.exists(file)) paste(readLines(file, encoding = "UTF-8"), collapse = "\\n") else ""
  }, "")
  unname(pages[nzchar(pages)])
}"""
# For each text, its statements as R deparses them, or NULL if R cannot parse it.
DEPARSED = """function(texts, width) lapply(texts, function(text) tryCatch(
  vapply(suppressWarnings(parse(text = text, keep.source = FALSE, encoding = "UTF-8")),
    function(e) paste(deparse(e, width, backtick = TRUE), collapse = "\\n"), ""),
  error = function(e) NULL))"""
# With every call written as `f(...)`, the text shows how the operators were grouped.
GROUPED = """function(texts) {
  spell <- function(e) if (!is.call(e)) deparse(e) else
    paste0(as.character(e[[1L]]), "<", paste(vapply(as.list(e)[-1L], spell, ""), collapse = ","), ">")
  vapply(texts, function(text) tryCatch(spell(str2lang(text)), error = function(e) "error"), "")
}"""
INFIX = [
    "+",
    "-",
    "*",
    "/",
    "^",
    ":",
    "%%",
    "%in%",
    "<",
    "==",
    "&",
    "&&",
    "|",
    "||",
    "~",
    "<-",
    "<<-",
    "->",
    "=",
    "?",
]


def differences(session, texts, width):
    found = []
    for text, expected in zip(
        texts, session.call(DEPARSED, texts, width).unwrap().data, strict=True
    ):
        try:
            statements = parse_program(text).statements
        except RError as error:
            found += [] if expected.is_null else [(str(error), text)]
            continue
        ours = ["\n".join(deparse_lines(node, width)) for node in statements]
        assert len(ours) == len(expected), text
        found += [pair for pair in zip(ours, expected.data, strict=True) if pair[0] != pair[1]]
    return found


@pytest.mark.parametrize("package", ["base", "stats", "graphics", "utils"])
def test_the_examples_of_a_package_are_deparsed_as_in_r(session, package):
    texts = session.call(EXAMPLES, package).unwrap().data.tolist()
    assert len(texts) > 30
    assert differences(session, texts, 60) == []
    assert differences(session, texts, 20) == []


def operations(chance, depth):
    if depth == 0:
        return chance.choice("abd")
    left, right = operations(chance, depth - 1), operations(chance, chance.randrange(depth))
    plain = f"{left} {chance.choice(INFIX)} {right}"
    others = [f"{chance.choice('-+!~')}{left}", f"({left})", f"{left}[{right}]", f"{left}$k"]
    others += [f"if (a) {left}", f"if (a) {left} else {right}", f"while (a) {left}"]
    return plain if chance.random() < 0.6 else chance.choice(others)


def grouped(text):
    def spell(node):
        if node.kind != "call":
            return node.name
        return f"{node.name}<{','.join(map(spell, node.operands))}>"

    try:
        return spell(parse(text))
    except RError:
        return "error"


def test_operators_are_grouped_and_deparsed_as_in_r(session):
    chance = random.Random(1)
    texts = [operations(chance, 4) for _ in range(2000)]
    expected = session.call(GROUPED, texts).unwrap().data
    assert [text for text, r in zip(texts, expected, strict=True) if grouped(text) != r] == []
    valid = [text for text, r in zip(texts, expected, strict=True) if r != "error"]
    assert differences(session, valid, 60) == []
