"""Substituting R's result after an equivalent call, so that a sign flip is reported once.

An eigenvector's sign, or the last bits of a product, are R's to choose. So R keeps the results of
such calls, and when Python makes the same call and its result is judged to agree, Python goes on
with R's numbers. The freedom is then reported once, where it arose, and all that follows can be
held to R's text.
"""

import contextlib
import functools
import inspect
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from pyimpl import r
from pyimpl.runtime.binding import bind, parameter_named
from pyimpl.runtime.matching import packed, pairs_of
from pyimpl.runtime.registry import FUNCTIONS, Entry
from pyimpl.values import build
from pyimpl.values.from_python import as_value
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
    is_count = ours.type == theirs.type == "integer" and len(ours) == len(theirs) == 1
    if is_count or (ours.type in numeric and theirs.type in numeric):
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

    def __init__(self) -> None:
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
            positional, keywords = bind(entry.function, pairs_of(args, kwargs))
            taken = {name: x for name, x in keywords.items() if parameter_named(entry, name)}
            given = signature.bind_partial(*packed(positional), **taken).arguments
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

        # It is still that function, to whatever looks at its declaration.
        functools.update_wrapper(call, entry.function)
        return call

    def product(self, left: Any, right: Any) -> Any:
        """What the script's own `left @ right` is run as. pyimpl's inner products are not."""
        is_r = isinstance(left, Value) or isinstance(right, Value)
        return vars(self)["matmul"](left, right) if is_r else left @ right

    @contextlib.contextmanager
    def following(self, kept: Iterable[tuple[str, Value]]) -> Iterator[None]:
        """Within this, calls are set against these results of R's, in order."""
        self._queues.clear()
        self.verdicts = []
        for name, value in kept:
            self._queues[name].append(value)
        yield
