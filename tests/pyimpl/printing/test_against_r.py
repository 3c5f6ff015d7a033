"""The printer on generated values, widths and digits."""

import os

import pytest

from pyimpl import r
from pyimpl.values.dispatch import PRINT
from rref.comparison.text import compare_text

GENERATE = """
numbers <- function(n) {
  x <- signif(rnorm(n) * 10^sample(c(0, 0, sample(-9:9, 2), sample(-120:120, 1, prob = dnorm(-120:120, 0, 40))), 1) *
              10^sample(-2:2, n, TRUE), sample(1:16, 1))
  odd <- runif(n) < 0.1
  replace(x, odd, sample(c(NA, NaN, Inf, -Inf, 0, 99999.5, 0.99995, 1e5), sum(odd), TRUE))
}
words <- function(n) sample(c("a", "总氮", "a b", "", "long.name", "é", NA, "x\\ty"), n, TRUE)
atoms <- function(n) switch(sample(7, 1), numbers(n), numbers(n), numbers(n), sample(c(NA, -9:2000), n, TRUE),
  sample(c(TRUE, FALSE, NA), n, TRUE), words(n), complex(real = numbers(n), imaginary = numbers(n)))
labels <- function(n) if (n && runif(1) < 0.5) words(n)
value <- function(depth = 0) {
  n <- sample(0:12, 1); p <- sample(0:7, 1)
  switch(sample(7 - (depth > 1), 1),
    setNames(atoms(n), labels(n)), numbers(1),
    matrix(atoms(n * p), n, p, dimnames = list(labels(n), labels(p))),
    factor(words(n)), summary(numbers(n)),
    as.data.frame(setNames(lapply(seq_len(p), function(j) atoms(n)), letters[seq_len(p)])),
    setNames(lapply(seq_len(p %/% 2), function(i) value(depth + 1)), labels(p %/% 2)))
}
"""


@pytest.mark.parametrize("seed", range(int(os.environ.get("RREF_TEST_SEEDS", 8))))
def test_generated_values_print_as_in_r(session, seed):
    session.eval(f"{GENERATE}set.seed({seed})")
    old = r.options("digits", "width")
    try:
        for _ in range(50):
            shown = session.run(
                "options(digits = sample(1:14, 1), width = sample(20:100, 1)); print(x <- value())"
            )
            r.options(session.eval("options('digits', 'width')"))
            result = compare_text(PRINT(shown.unwrap()), shown.output, "text")
            assert result.ok, str(result)
    finally:
        r.options(old)
        session.eval("options(old)", {"old": old})
