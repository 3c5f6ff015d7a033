"""A question to R, and R's answer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from pyimpl.values.na import Array
from pyimpl.values.value import Value
from rref.comparison.places import Path
from rref.session import Outcome

# For each part of a value, the bound on each element's rounding noise.
Noise: TypeAlias = Mapping[Path, Array]


@dataclass(frozen=True)
class Question:
    kind: Literal["check", "eval", "source", "script"]
    code: str
    inputs: Mapping[str, Value] = field(default_factory=dict)
    # Files that the answer depends on and that R does not open through a connection.
    depends: tuple[str, ...] = ()


@dataclass(frozen=True)
class Answer:
    """`noise` runs R again if it has not yet, so call it before the next question."""

    outcome: Outcome
    noise: Callable[[], Noise] = dict
    files_read: tuple[str, ...] = ()


Ask: TypeAlias = Callable[[Question], Answer]
