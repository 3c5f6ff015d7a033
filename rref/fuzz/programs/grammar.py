"""Writing a small R program at random, from the rules of `grammar.txt`."""

import random
import re
from collections import defaultdict
from pathlib import Path

_DEEPEST = 5
_STARTS = (
    "a <- 1",
    "b <- d$y",
    "x <- d$x",
    "y <- c(4, 5)",
    "n <- 2",
    "a.b <- 3",
    "a_b <- 4",
    "c <- 5",
    "sum <- 6",
)


def _rows(name: str, separator: str) -> list[list[str]]:
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    return [line.split(separator, 1) for line in lines if line and not line.startswith("#")]


HELPERS = dict(_rows("helpers.txt", "\t"))
_RULES: dict[str, list[str]] = defaultdict(list)
for _name, _text in _rows("grammar.txt", ": "):
    _RULES[_name].append(_text)


def program(seed: int | str) -> str:
    """It reads its data from `d.csv`. One program in three runs each statement under a handler."""
    chance = random.Random(seed)
    functions = ["first"]

    def expanded(text: str, depth: int) -> str:
        def choice(found: re.Match[str]) -> str:
            rules = functions if found[1] == "f" else _RULES[found[1]]
            # The deeper the code is, the likelier is a rule that ends it.
            is_leaf = found[1] not in ("v", "k", "f") and chance.random() < depth / _DEEPEST - 0.3
            leaf = chance.choice(("<k>", "<v>", "<v>")) if found[1] == "e" else rules[0]
            return expanded(leaf if is_leaf else chance.choice(rules), depth + 1)

        return re.sub(r"<(\w+)>", choice, text)

    lines = ["first <- function(x = 0, y = 1, n = 2) c(x, y)"]
    for number in range(chance.randint(1, 3)):
        lines.append(expanded(f"f{number} <- function(<formals>) <body>", 0))
        functions = [*functions[functions[0] == "first" :], f"f{number}"]
    statements = [expanded("<top>", 0) for _ in range(chance.randint(2, 5))]
    statements.append("print(list(a, b, x, y, n, l)); sample(99, 1)")
    if chance.random() < 1 / 3:
        handler = 'error = function(e) cat("failed:", conditionMessage(e), "\\n")'
        statements = [f"tryCatch({{ {each} }}, {handler})" for each in statements]
    body = "\n".join([*lines, *statements])
    helpers = [code for name, code in HELPERS.items() if name in body]
    return "\n".join(
        ['d <- read.csv("d.csv"); l <- list(k = 1, key = 2)', *_STARTS, *helpers, body]
    )
