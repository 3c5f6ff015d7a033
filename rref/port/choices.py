"""Going on from R's choices.

An eigenvector's sign, or the last bits of a product, are R's to choose. So R keeps the results of
such calls, and when Python makes the same call and its result is judged to agree, Python goes on
with R's numbers. The freedom is then reported once, where it arose, and all that follows can be
held to R's text.
"""

import contextlib
import inspect
import sys
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any
from unittest import mock

from pyimpl import r
from pyimpl.values import build
from pyimpl.values.from_python import as_value
from pyimpl.runtime.registry import FUNCTIONS, Entry
from pyimpl.values.structure import field, names_of
from pyimpl.values.value import Value
from rref.comparison.result import Result
from rref.conformance.bounds import judge_call, ruled_functions

# Sums of products that no rule of their own covers.
_ALSO_ROUNDED = (
    "cov",
    "cor",
    "var",
    "scale",
    "det",
    "dist",
    "mahalanobis",
    "cov2cor",
    "vegdist",
    "rnorm",
    "lda",
    "hatvalues",
)
KEPT_FUNCTIONS = sorted({*ruled_functions(), *_ALSO_ROUNDED} & FUNCTIONS.keys())


def with_rs_numbers(ours: Value, theirs: Value) -> Value:
    """Python's value with R's numbers in it. It gains nothing that the port alone would lack."""
    numeric = ("double", "complex")
    if ours.type in numeric and theirs.type in numeric:
        ours = Value(theirs.type, theirs.data, ours.attrs) if len(ours) == len(theirs) else theirs
    elif ours.type == theirs.type == "list":
        names = names_of(ours)
        if len(ours) == len(theirs):
            twins: Iterable[Value | None] = theirs.data
        else:
            twins = [None] * len(ours) if names is None else [field(theirs, n) for n in names.data]
        parts = (
            a if b is None else with_rs_numbers(a, b) for a, b in zip(ours.data, twins, strict=True)
        )
        ours = Value("list", build.objects(parts), ours.attrs)
    elif not ours.attrs or ours.type == "opaque":
        return ours
    shared = ours.attrs.keys() & theirs.attrs.keys()
    return ours.with_attrs(
        {name: with_rs_numbers(ours.attrs[name], theirs.attrs[name]) for name in shared}
    )


class Choices:
    """Stands in for `pyimpl.r` in a port that is being verified."""

    def __init__(self, filename: str) -> None:
        self._filename = filename
        self._queues: dict[str, deque[Value]] = defaultdict(deque)
        self.verdicts: list[Result] = []
        following = {id(FUNCTIONS[name].function): FUNCTIONS[name] for name in KEPT_FUNCTIONS}
        for name, item in vars(r).items():
            if not name.startswith("__"):
                setattr(
                    self,
                    name,
                    self._following(following[id(item)]) if id(item) in following else item,
                )

    def _following(self, entry: Entry) -> Callable[..., Value]:
        signature = inspect.signature(entry.function)

        def call(*args: Any, **kwargs: Any) -> Value:
            ours: Value = entry.function(*args, **kwargs)
            if not self._queues[entry.r_name]:
                return ours
            theirs = self._queues[entry.r_name].popleft()
            given = signature.bind(*args, **kwargs).arguments
            arguments = {
                n: as_value(a) if isinstance(a, bool | int | float | str) else a
                for n, a in given.items()
            }
            verdict = judge_call(entry.r_name, arguments, ours, theirs)
            # A result that does not agree stays, and shows in what the statement does with it.
            if not verdict.ok or verdict.verdict == "identical":
                return ours
            self.verdicts.append(
                replace(verdict, notes=tuple(f"{entry.r_name}: {n}" for n in verdict.notes))
            )
            return with_rs_numbers(ours, theirs)

        vars(call)["__signature__"] = signature
        return call

    @contextlib.contextmanager
    def following(self, kept: Iterable[tuple[str, Value]]) -> Iterator[None]:
        """Within this, calls are set against these results of R's, in order."""
        self._queues.clear()
        self.verdicts = []
        for name, value in kept:
            self._queues[name].append(value)
        entry = FUNCTIONS["%*%"]
        followed = self._following(entry)

        def product(*operands: Any) -> Value:
            # Above this frame is `__matmul__`. pyimpl's own products are not the script's.
            in_script = sys._getframe(2).f_code.co_filename == self._filename
            return (
                followed(*operands)
                if in_script and sys._getframe(1).f_code.co_name.endswith("matmul__")
                else entry.function(*operands)
            )

        with mock.patch.dict(FUNCTIONS, {"%*%": entry._replace(function=product)}):
            yield
