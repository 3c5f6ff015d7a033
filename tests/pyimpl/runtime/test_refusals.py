"""What pyimpl cannot do as R does, it refuses, and no handler of errors hides that."""

import pytest

from pyimpl import r
from pyimpl.runtime.state import STATE, isolated
from pyimpl.values.conditions import Unsupported

REFUSED = """\
absent(1)
1 %absent% 2
x <- 1; absent(x) <- 2
do.call("absent", list())
match.fun("absent")
h <- function(FUN) match.fun(FUN)(2); k <- function() { own <- function(x) x; h("own") }; k()
match.call(function(a) NULL, quote(f(1)))
f <- function() sys.call(-1); f()
sapply(1, function(i) parent.frame())
get("x", envir = 1)
eval(quote(x), -1)
formals(function(a) 1)
body(function(a) 1)
deparse(function(a) 1)
deparse(list(function(a) 1))
format(function(a) 1)
as.list(function(a) 1)
deparse(globalenv())
deparse(quote(a), backtick = TRUE)
quote(function(a) a)[[3]]
is.function(`if`)
names(list2env(list(a = 1, b = 2)))
as.list(new.env(), sorted = TRUE)
ls(pattern = "a")
within(list(a = 1), b <- a)
summary.m <- function(object, ...) c(k = 1); d <- data.frame(i = 1:2); d$v <- structure(c(3, 4), class = "m"); summary(d)
as.character.m <- function(x, ...) "ac"; d <- data.frame(i = 1:2); d$v <- structure(c(3, 4), class = "m"); write.csv(d)
as.character.m <- function(x, ...) "ac"; match(1, structure(1, class = "m"))
Ops.m <- function(e1, e2) 0; d <- data.frame(i = 1:2); d$v <- structure(c(3, 4), class = "m"); d * 2
format.m <- function(x, ...) "a"; d <- data.frame(i = 1:2); d$v <- structure(c(3, 4), class = "m"); print(d)
xtfrm.m <- function(x) -unclass(x); median(structure(c(1, 3, 2), class = "m"))
print.lda <- function(x, ...) cat("own"); print(list(structure(1, class = "lda")))
cbind(data.frame(a = 1), 2, deparse.level = 2)
print.data.frame(list(a = 1))
`*.m` <- function(e1, e2) 0; d <- data.frame(i = 1:2); d$v <- structure(c(3, 4), class = "m"); d * 2
as.list.st <- function(x, ...) list(7, 8); Reduce(`+`, structure(list(1), class = "st"))
nchar("a", "chars", FALSE, NA, 5)
unique(expression(a, a))
rep(quote(a), 2)
g <- function(x) UseMethod("g"); (function() { g.numeric <- function(x) 1; g(1) })()
(function() { print.a <- function(x) 1; print(structure(1, class = "a")) })()
g <- function(x) UseMethod("g"); g.default <- function(x, k) sys.call(); g.numeric <- function(x) NextMethod(k = 1); g(1)
print.b <- function(x) 2; (function() { print.a <- function(x) 1; print(structure(1, class = "a")) })()
terms(y ~ a + b)[1]
terms(y ~ a:b + a, keep.order = TRUE)
tt <- terms(weight ~ height); attr(tt, "response") <- 0; model.frame(tt, women)
model.frame(terms(lm(weight ~ poly(height, 2), women)), women)
update(lm(weight ~ height, women), . ~ ., women)
"""


@pytest.mark.parametrize("code", REFUSED.splitlines())
def test_it_is_refused(code):
    with isolated(), pytest.raises(Unsupported):
        STATE.workspace = None
        r.eval(r.quote(f"try({{ {code} }}, silent = TRUE)"))


def test_a_fit_that_does_not_know_its_call_is_not_updated():
    fit = r.lm("weight ~ height", r.data("women"), weights=range(1, 16))
    with pytest.raises(Unsupported, match="text of its call"):
        r.update(fit, ". ~ 1")


def test_a_fit_that_knows_its_call_is_updated():
    fit = r.lm("mpg ~ wt + hp", r.data("mtcars"), call="lm(formula = mpg ~ wt + hp, data = mtcars)")
    changed = r.update(fit, ". ~ . - hp", subset="cyl > 4")
    assert changed.call.text == "lm(formula = mpg ~ wt, data = mtcars, subset = cyl > 4)"
    assert len(changed.residuals) == 21
