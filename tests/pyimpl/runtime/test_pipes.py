"""magrittr's pipes in pyimpl, against what R gives for the same code without them."""

import pytest

import rref
from pyimpl import r
from pyimpl.language.parser import parse_program
from pyimpl.runtime.state import STATE, isolated
from rref.translate.emit import draft
from rref.translate.stages import translate
from rref.translate.surroundings import Surroundings

SAME = [
    ("1:3 %>% rev", "rev(1:3)"),
    ("1:3 %>% rev() %>% head(2)", "head(rev(1:3), 2)"),
    ("1:3 %>% base::rev()", "rev(1:3)"),
    ("2 %>% rep(1, times = .)", "rep(1, times = 2)"),
    ("1:3 %>% c(., .)", "c(1:3, 1:3)"),
    ("1:3 %>% c(max(.))", "c(1:3, 3L)"),
    ("1:3 %>% { c(min(.), max(.)) }", "c(1L, 3L)"),
    ("2 %>% (function(x) x + 1)", "3"),
    ("1:3 %>% .[2]", "2L"),
    ("list(a = 1) %>% .$a", "1"),
    ("1:3 %>% `+`(1)", "1:3 + 1"),
    ("1 + 4 %>% sqrt", "1 + sqrt(4)"),
    ("women %>% subset(height > 70) %>% nrow", "nrow(subset(women, height > 70))"),
    ("women %>% lm(weight ~ ., data = .) %>% coef", "coef(lm(weight ~ ., women))"),
    ("women %$% cor(height, weight)", "with(women, cor(height, weight))"),
    ("{ n <- 0; 1:3 %T>% { n <<- 1 } %>% sum + n }", "7"),
    ("{ x <- c(4, 1); x %<>% sqrt %>% sort; x }", "c(1, 2)"),
    ("{ x <- list(a = 4); x$a %<>% sqrt; x }", "list(a = 2)"),
    ("{ f <- . %>% sum %>% sqrt; f(c(1, 3)) }", "2"),
    ("{ n <- 0; (n <- n + 1) %>% c(., .); n }", "1"),
    ("{ a <- 1; a %>% (function(x) deparse(substitute(x))) }", "'.'"),
    ("{ `%>%` <- function(a, b) 'own'; 1 %>% 2 }", "'own'"),
]


@pytest.mark.parametrize(("piped", "plain"), SAME)
def test_a_pipe_means_what_the_plain_code_does(session, piped, plain):
    with isolated():
        STATE.workspace = None
        ours = r.eval(r.quote(piped))
    assert rref.compare(ours, session.run(plain).unwrap()).ok


@pytest.mark.parametrize(("piped", "plain"), SAME)
def test_the_port_of_a_pipe_does_too(session, tmp_path, piped, plain):
    translation = translate(parse_program(f"result <- {piped}"), Surroundings(tmp_path, None))
    variables = {}
    with isolated():
        exec("\n".join(draft(translation, "pipe.R")), variables)
    assert rref.compare(r.force(variables["result"]), session.run(plain).unwrap()).ok
