"""The result of a classical test, and the arguments that such tests share."""

from collections.abc import Callable, Mapping

import numpy as np

from pyimpl.language.code import argument_texts
from pyimpl.stats.models.coefficient_table import formatted, p_value_texts
from pyimpl.stats.models.fit_call import fit_call
from pyimpl.values import build
from pyimpl.values.arguments import match_arg
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError
from pyimpl.values.dispatch import PRINT
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.options import OPTIONS
from pyimpl.values.structure import field, is_numeric
from pyimpl.values.value import NULL, Value

_RELATIONS = {"two.sided": "not equal to", "less": "less than", "greater": "greater than"}


def named_numbers(numbers: Mapping[str, float]) -> Value:
    return build.double(list(numbers.values())).with_attrs({"names": build.character(numbers)})


def data_name(call: Input, *parameters: str) -> str:
    """The code of these arguments in a call that names them all, or else their own names."""
    given = dict(argument_texts(fit_call(call, "test()")))
    return " and ".join(given.get(name, name) for name in parameters)


def side_of(alternative: Input) -> str:
    return match_arg(alternative, tuple(_RELATIONS))


def confidence_level(given: Input) -> float:
    level = as_value(given)
    if not is_numeric(level) or len(level) != 1 or not 0 <= level.data[0] <= 1:
        raise RError("'conf.level' must be a single number between 0 and 1")
    return float(level.data[0])


def p_value(side: str, below: float, above: float) -> Value:
    """From the chances of a statistic at most, and at least, as large as the one seen."""
    both = np.minimum(2 * np.minimum(below, above), 1)
    return build.double({"less": below, "greater": above}.get(side, both))


def interval(side: str, level: float, end: Callable[[float], float]) -> Value:
    """`end` gives the confidence bound that has a certain chance of lying above the truth."""
    tails = {"less": (0, level), "greater": (1 - level, 1)}
    ends = tails.get(side, ((1 - level) / 2, (1 + level) / 2))
    return build.double([end(p) for p in ends]).with_attrs({"conf.level": build.double(level)})


def _wrapped(text: str, prefix: str = "") -> str:
    import textwrap

    width = int(np.ceil(0.9 * OPTIONS.width)) - 1
    lines = textwrap.wrap(text.strip(), width, break_long_words=False, break_on_hyphens=False)
    return "".join(f"{prefix}{line}\n" for line in lines)


@PRINT.register("htest")
def _print(x: Value, digits: int | None = None) -> str:
    digits = OPTIONS.digits if digits is None else digits

    def part(name: str) -> Value:
        found = field(x, name)
        return NULL if found is None else found

    findings = [
        f"{name} = {formatted(number, max(1, digits - 2))[0]}"
        for numbers in (coerce(part(name), "double") for name in ("statistic", "parameter"))
        for name, number in zip(numbers.attrs.get("names", NULL).data, numbers.data, strict=False)
    ]
    for p in p_value_texts(coerce(part("p.value"), "double").data, max(1, digits - 3)):
        findings.append(f"p-value {p}" if p.startswith("<") else f"p-value = {p}")
    text = "\n" + _wrapped(part("method").data[0], "\t")
    text += f"\ndata:  {part('data.name').data[0]}\n{_wrapped(', '.join(findings))}"
    for side in part("alternative").data:
        if len(null := part("null.value")) == 1:
            amount = formatted(null.data, OPTIONS.digits)[0]
            side = f"true {null.attrs['names'].data[0]} is {_RELATIONS[side]} {amount}"
        elif len(null):
            side += "\nnull values:\n" + PRINT(null, digits=digits)[:-1]
        text += f"alternative hypothesis: {side}\n"
    if len(ends := part("conf.int")):
        percent = formatted(100 * ends.attrs["conf.level"].data, OPTIONS.digits)[0]
        text += f"{percent} percent confidence interval:\n"
        text += f" {' '.join(formatted(ends.data, digits))}\n"
    if len(part("estimate")):
        text += "sample estimates:\n" + PRINT(part("estimate"), digits=digits)
    return text + "\n"
