"""`check`: one line from a Python result to a verdict."""

import functools
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from pyimpl.values.from_python import Input, as_value
from pyimpl.values.value import Value
from rref.checking.failures import accidental_null, are_related, is_refusal, require_sound_code
from rref.checking.live import LiveR
from rref.comparison.carried import reduce_to_carried
from rref.comparison.declared import declared_freedoms
from rref.comparison.numbers import DEFAULT_RTOL, Tolerance
from rref.comparison.parts import parts_of
from rref.comparison.result import Result, different
from rref.comparison.verdict import explained, judge_up_to
from rref.recordings.exchange import Answer, Ask, Question
from rref.session import Outcome, Session

SEED = 1
_ONE_AT_A_TIME = threading.RLock()


class Mismatch(AssertionError):
    """Python and R disagree. `result` says how."""

    def __init__(self, code: str, result: Result) -> None:
        super().__init__(code, result)
        self.code = code
        self.result = result

    def __str__(self) -> str:
        return f"Python against R's `{self.code}`: {self.result}"


@dataclass(frozen=True)
class Checked:
    """A verdict with both sides' answers. `actual` is Python's value or its error."""

    code: str
    result: Result
    actual: object
    outcome: Outcome

    def require(self) -> Result:
        __tracebackhide__ = True
        if not self.result.ok:
            cause = self.actual if isinstance(self.actual, Exception) else None
            raise Mismatch(self.code, self.result) from cause
        return self.result


@functools.cache
def _shared_session() -> Session:
    return Session()


def check(
    actual: object,
    code: str,
    inputs: Mapping[str, Input] | None = None,
    *,
    rtol: float = DEFAULT_RTOL,
    atol: float = 0.0,
    up_to: str | Sequence[str] = (),
    session: Session | None = None,
) -> Result:
    """Judge `actual` against the value of the R `code`, and raise `Mismatch` if they differ.

    `actual` is a value, or a callable that is given the inputs as keywords; then a refusal of the
    input on both sides agrees too. The options are those of `compare`, and rounding noise is told
    from error by asking R. Without a `session`, R starts clean, with `set.seed(1)`.

    >>> import numpy as np
    >>> check(lambda x: np.var(x, ddof=1), "var(x)", {"x": [1, 2, 6]}).verdict
    'identical'
    """
    __tracebackhide__ = True

    def ask(question: Question) -> Answer:
        if session is None:
            _shared_session().reset(SEED)
        return LiveR(session or _shared_session())(question)

    with _ONE_AT_A_TIME:
        return run_check(ask, actual, code, inputs, Tolerance(rtol, atol), up_to).require()


def as_inputs(inputs: Mapping[str, Input] | None) -> dict[str, Value]:
    return {name: as_value(item) for name, item in ({} if inputs is None else inputs).items()}


def run_check(
    ask: Ask,
    actual: object,
    code: str,
    inputs: Mapping[str, Input] | None,
    tolerance: Tolerance,
    up_to: str | Sequence[str],
    depends: tuple[str, ...] = (),
) -> Checked:
    __tracebackhide__ = True
    freedoms = declared_freedoms(up_to)
    # Before the callable runs, since it may change its arguments.
    values = as_inputs(inputs)
    refusal, function = None, actual if callable(actual) else None
    if function is not None:
        try:
            actual = function(**(inputs or {}))
        except Exception as error:
            if not is_refusal(error, function):
                raise
            actual = refusal = error
    answer = ask(Question("check", code, values, depends))
    outcome = answer.outcome
    require_sound_code(code, outcome)
    if refusal is not None or outcome.error is not None:
        return Checked(code, _of_errors(refusal, outcome.error, function), actual, outcome)
    ours, theirs = reduce_to_carried(actual, outcome.value)
    is_plain = not isinstance(actual, Value) and not hasattr(actual, "__r_value__")
    nulls = ({place.path for place, part in parts_of(x) if part.is_null} for x in (ours, theirs))
    # R's own objects have elements that are NULL on purpose.
    if (
        is_plain
        and not theirs.classes
        and set.intersection(*nulls)
        and (why := accidental_null(code, function))
    ):
        return Checked(code, different("", why), actual, outcome)
    tolerance = tolerance.following(values.values())
    result = judge_up_to(ours, theirs, tolerance, freedoms)
    if not result.ok and (noise := answer.noise()):
        tolerance = tolerance.widened(noise)
        result = judge_up_to(ours, theirs, tolerance, freedoms)
    result = explained(result, ours, theirs, tolerance, values.values())
    warned = (f"R warned: {message}" for message in dict.fromkeys(outcome.warnings))
    return Checked(code, replace(result, notes=(*result.notes, *warned)), actual, outcome)


def _of_errors(
    ours: Exception | None, theirs: str | None, function: Callable[..., object] | None
) -> Result:
    python = "Python gives a value" if ours is None else f"Python raises {ours!r}"
    r = "R gives a value" if theirs is None else f"R stops: {theirs}"
    if ours is None or theirs is None:
        return different("", f"{python}, and {r}")
    if function is None or not are_related(ours, theirs, function):
        return different("", f"they fail for different reasons: {python}, and {r}")
    return Result("equivalent", notes=(f"both refuse the input: {python}, and {r}",))
