"""Making, signalling and reading conditions."""

import sys
from typing import Annotated, Any

from pyimpl.language.code import code_lines
from pyimpl.language.deparse import deparse_lines
from pyimpl.language.tree import Node, symbol
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.handlers import is_muffled, signal, simple_condition
from pyimpl.runtime.matching import pairs_of
from pyimpl.runtime.registry import FUNCTIONS
from pyimpl.runtime.roles import Deferred
from pyimpl.runtime.state import announcement_for
from pyimpl.runtime.traits import ANY, LIST, PURE, Effects
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, dots, flag
from pyimpl.values.conditions import RError, inform, show_warning, warn
from pyimpl.values.dispatch import AS_CHARACTER, PRINT, reached_method
from pyimpl.values.extract import dollar
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.value import NULL, Value


def _strings(x: Value) -> Value:
    method = reached_method("as.character", x)
    return AS_CHARACTER(x if method is None else as_value(method(x)))


def _joined(args: tuple[Input, ...]) -> str:
    parts = (_strings(x).data for _, x in dots(args, {}))
    return "".join("NA" if text is None else text for part in parts for text in part)


def _given_condition(args: tuple[Input, ...]) -> Value | None:
    first = as_value(args[0]) if len(args) == 1 else NULL
    return first if first.inherits("condition") else None


def _text_of(condition: Value) -> str:
    return _joined((conditionMessage(condition),))


@r_function("stop", refused=("domain",), invisible=True, effects=Effects.STOPS)
def stop(*args: Input, call: Input = True) -> Value:
    """Raise `RError` for a condition, or with the arguments as its message."""
    condition = _given_condition(args)
    error = RError(_joined(args) if condition is None else _text_of(condition))
    error.condition = simple_condition("error", str(error)) if condition is None else condition
    signal(error.condition)
    if not error.condition.inherits("error"):
        error.condition = None
    raise error


@r_function(
    "warning",
    refused=("immediate.", "noBreaks.", "domain"),
    invisible=True,
    effects=Effects.PRINTS,
    dispatches=("as.character",),
)
def warning(*args: Input, call: Input = True) -> Value:
    """Give an `RWarning` for a condition, or with the arguments as its message."""
    if (condition := _given_condition(args)) is None:
        warn(text := _joined(args))
    elif (text := _text_of(condition)) is not None and not is_muffled("warning", condition):
        show_warning(text)
    return build.character(text)


@r_function(
    "message",
    refused=("domain",),
    invisible=True,
    effects=Effects.PRINTS,
    dispatches=("as.character",),
)
def message(*args: Input, appendLF: Input = True) -> Value:
    """Write a condition's message, or the arguments joined, to standard error."""
    if (condition := _given_condition(args)) is None:
        inform(_joined(args) + ("\n" if flag(appendLF, "appendLF") else ""))
    elif not is_muffled("message", condition):
        sys.stderr.write(_text_of(condition))
    return NULL


@r_function("signalCondition")
def signalCondition(cond: Input, call: Input = None) -> Value:
    """Tell the handlers of a condition, and go on if none of them leaves."""
    signal(as_value(cond))
    return NULL


@r_function(
    "stopifnot",
    refused=("exprs", "exprObject", "local"),
    invisible=True,
    effects=Effects.QUOTES_ITSELF,
)
def stopifnot(
    *args: Annotated[Input, Deferred(always=False, runs="surely")],
    **kwargs: Annotated[Input, Deferred(always=False, runs="surely")],
) -> Value:
    """Raise unless each argument is all TRUE. An argument's name is its message."""
    known = announcement_for(FUNCTIONS["stopifnot"].function)
    codes = known and known.site and known.site.arguments
    for number, (name, item) in enumerate(pairs_of(args, kwargs)):
        x = as_value(item() if callable(item) else item)
        if x.type != "logical" or not (x.data == 1).all():
            if name or not codes:
                raise RError(name or f"condition {number + 1} is not TRUE")
            passed_on = known.site.from_dots if known and known.site else range(0)
            code = codes[number].node
            if number in passed_on:
                code = symbol(f"..{passed_on.index(number) + 1}")
            raise RError(_complaint(code, x))
    return NULL


def _first_line(code: Node) -> str:
    first, *more = deparse_lines(code)
    return f"{first} ...." if more else first


def _complaint(code: Node, x: Value) -> str:
    if code.calls("all.equal") and x.type == "character":
        compared = " and ".join(map(_first_line, code.operands[:2]))
        findings = [*x.data[:3], "...."] if len(x) > 3 else x.data
        return f"{compared} are not equal:\n  " + "\n  ".join(findings)
    verdict = "are not all TRUE" if len(x) != 1 and x.type != "opaque" else "is not TRUE"
    return f"{_first_line(code)} {verdict}"


@r_function("conditionMessage", effects=PURE)
def conditionMessage(c: Input) -> Value:
    """The message of a condition."""
    return dollar(as_value(c), "message")


@r_function("conditionCall", effects=PURE, result=ANY)
def conditionCall(c: Input) -> Value:
    """The call that a condition was made with. Those that pyimpl signals have none."""
    return dollar(as_value(c), "call")


def _simple(kind: str, *classes: str) -> Any:
    def make(message: Input, call: Input = None) -> Value:
        """A condition with this message."""
        fields = {"message": as_value(message), "call": as_value(call)}
        return build.record(fields, f"simple{kind}", *classes, "condition")

    return r_function(f"simple{kind}", effects=PURE, result=LIST)(make)


simpleCondition = _simple("Condition")
simpleError = _simple("Error", "error")
simpleWarning = _simple("Warning", "warning")
simpleMessage = _simple("Message", "message")


def _classed(kind: str) -> Any:
    def make(
        message: Input, *args: Input, class_: Input = MISSING, call: Input = None, **kwargs: Input
    ) -> Value:
        """A condition with further fields, and these classes before R's own."""
        fields = [("message", as_value(message)), ("call", as_value(call)), *dots(args, kwargs)]
        classes = build.character(
            [*(() if class_ is MISSING else as_value(class_).data), kind, "condition"]
        )
        made = build.list_of((x for _, x in fields), (name for name, _ in fields))
        return made.with_attrs({"class": classes})

    return r_function(f"{kind}Condition", effects=PURE, result=LIST, unused="named")(make)


errorCondition, warningCondition = _classed("error"), _classed("warning")


def _described(x: Value, heading: str) -> str:
    call = conditionCall(x)
    where = "" if call.is_null else f" in {code_lines(call)[0]}"
    return f"{heading}{where}: {_text_of(x)}"


@PRINT.register("condition")
def _print(x: Value, **settings: Any) -> str:
    return f"<{_described(x, x.classes[0])}>\n"


@AS_CHARACTER.register("condition")
def _as_character(x: Value) -> Value:
    return build.character(_described(x, "Error" if x.inherits("error") else x.classes[0]) + "\n")
