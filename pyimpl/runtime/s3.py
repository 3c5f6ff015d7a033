"""The user's generics and methods: `UseMethod` and `NextMethod`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pyimpl.runtime.declaring import r_function, run_own
from pyimpl.runtime.functions import current_call, definition_of
from pyimpl.runtime.laziness import given
from pyimpl.runtime.match_fun import unwrapped
from pyimpl.runtime.matching import packed, pairs_of
from pyimpl.runtime.methods import call_method, chosen_for
from pyimpl.runtime.registry import FUNCTIONS
from pyimpl.runtime.state import Call, Dispatch
from pyimpl.runtime.traits import ANY, Effects
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, is_absent, text
from pyimpl.values.conditions import RError
from pyimpl.values.dispatch import USER_METHODS, dispatch_classes, no_method
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.r_facts import facts_of
from pyimpl.values.value import Value

_DISPATCHES = Effects.USES_CALL | Effects.IMPURE


def method(generic: str, class_: str) -> Callable[[Any], Any]:
    """Decorate a function so that it is the S3 method of this generic for this class."""

    def register(function: Any) -> Any:
        if not callable(function):
            USER_METHODS.get(generic, {}).pop(class_, None)
            return function
        USER_METHODS.setdefault(generic, {})[class_] = unwrapped(function)
        if (definition := definition_of(function)) is not None:
            definition.method_of = generic, class_
        return function

    return register


def print_method(class_: str, function: Callable[..., Any]) -> None:
    """From now on, values of this class are printed by this function."""
    method("print", class_)(function)


def method_for(x: Input, *classes: str) -> str:
    """The one of these classes whose method S3 would choose for `x`, or "default"."""
    return next((name for name in dispatch_classes(as_value(x)) if name in classes), "default")


def _subject(call: Call) -> Value:
    """The first argument as it was given, whatever the function has since done to it."""
    pairs = pairs_of(call.args, call.kwargs)
    places = call.definition.places([name for name, _ in pairs])
    first = next((x for (_, x), at in zip(pairs, places, strict=True) if at == 0), MISSING)
    if first is MISSING and call.values and call.definition.dots > 0:
        first = call.values[0]
    return as_value(None if (found := given(first)) is MISSING else found)


def _dispatched(
    call: Call, generics: Sequence[str], classes: Sequence[str], pairs: list[tuple[str, Any]]
) -> Any:
    site = call.known.site if len(pairs) == len(call.args) + len(call.kwargs) else None
    if (chosen := chosen_for(generics, (*classes, "default"))) is not None:
        return call_method(chosen, site, packed(pairs), {})
    if generics[0] not in FUNCTIONS:
        raise no_method(generics[0], classes)
    return run_own(FUNCTIONS[generics[0]], packed(pairs), {})


@r_function("UseMethod", invisible=None, effects=_DISPATCHES, result=ANY)
def UseMethod(generic: Input, object: Input = MISSING) -> Any:
    """The result of the method for the class of the function's first argument, or of `object`."""
    call, name = current_call("UseMethod"), text(generic, "generic")
    classes = dispatch_classes(_subject(call) if object is MISSING else as_value(object))
    if chosen_for([name], (*classes, "default")) is None and not facts_of(name).generics:
        raise no_method(name, classes)
    return _dispatched(call, [name], classes, pairs_of(call.args, call.kwargs))


def _dispatch_of(call: Call) -> Dispatch:
    """A method that was called by its name goes on from its own class."""
    if call.known.dispatch is not None:
        return call.known.dispatch
    if call.definition.method_of is None:
        raise RError("generic function not specified")
    generic, class_ = call.definition.method_of
    classes = dispatch_classes(_subject(call))
    later = classes[classes.index(class_) + 1 :] if class_ in classes else classes
    return Dispatch(facts_of(generic).generics or [generic], later)


@r_function("NextMethod", invisible=None, effects=_DISPATCHES, result=ANY, unused="named")
def NextMethod(
    generic: Input = None,
    object: Input = None,
    *args: Input,
    changed_formals: Mapping[str, Input] | None = None,
    **kwargs: Input,
) -> Any:
    """The result of the next class's method, on the arguments that this one was given.

    `changed_formals` has the present value of each parameter that the method has assigned.
    """
    call = current_call("NextMethod")
    # Printing calls a method with neither a site nor a dispatch, and that is no call by name.
    if is_absent(generic) and call.known.dispatch is None and call.known.site is not None:
        raise RError("generic function not specified")
    generics, classes = _dispatch_of(call)
    if not is_absent(generic) and call.known.dispatch is None:
        generics = facts_of(name := text(generic, "generic")).generics or [name]
    extra = pairs_of(args, kwargs)
    replaced = {name: item for name, item in extra if name}
    pairs = pairs_of(call.args, call.kwargs)
    for at, place in enumerate(call.definition.places([name for name, _ in pairs])):
        name, item = pairs[at]
        if changed_formals and item is not MISSING:
            item = changed_formals.get(call.definition.spelled[place], item)
        pairs[at] = name, replaced.pop(name, item)
    pairs += [(name, item) for name, item in extra if not name or name in replaced]
    if generics[0] not in FUNCTIONS and chosen_for(generics, (*classes, "default")) is None:
        raise RError("no method to invoke")
    return _dispatched(call, generics, [name for name in classes if name != "default"], pairs)


def generic() -> Value:
    """R's `.Generic`: the name of the generic through which this method was reached."""
    known = current_call(".Generic").known
    if known.dispatch is None:
        raise RError("object '.Generic' not found")
    return build.character(known.dispatch.generics[0])
