"""`load`, which returns the variables where R assigns them and returns their names."""

from collections.abc import Mapping
from typing import Any

from pyimpl.values.value import NULL, Value
from rref.comparison.result import Result
from rref.conformance.bounds import Rule, within


def _load(arguments: Mapping[str, Any], actual: Value, expected: Value) -> Result:
    return within(0.0, actual.attrs.get("names", NULL), expected)


RULES: dict[str, Rule] = {"load": _load}
