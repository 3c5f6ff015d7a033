"""The table of S3 methods: pyimpl's own, and those of the user's program."""

import contextlib
import io
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from pyimpl.values import r_facts
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.value import Opaque, Value

Returned = TypeVar("Returned")
Method = TypeVar("Method", bound=Callable[..., Any])

# By generic, and then by class.
OWN_METHODS: dict[str, dict[str, Callable[..., Any]]] = {}
USER_METHODS: dict[str, dict[str, Callable[..., Any]]] = {}
_CLASS_OF_TYPE = dict.fromkeys(("closure", "builtin", "special"), "function") | {"symbol": "name"}


class Methods(Generic[Returned]):
    """pyimpl's methods of one generic. Each class registers its own, in its own file."""

    def __init__(self, generic: str) -> None:
        self.generic = generic
        self.by_class: dict[str, Callable[..., Returned]] = OWN_METHODS.setdefault(generic, {})

    def register(self, *classes: str) -> Callable[[Method], Method]:
        """Make the decorated function the method for these classes, or for "default"."""

        def add(method: Method) -> Method:
            self.by_class.update(dict.fromkeys(classes, method))
            r_facts.TAKEN[self.generic].update(classes)
            return method

        return add

    def __call__(self, x: Value, /, *args: Any, **kwargs: Any) -> Returned:
        classes = dispatch_classes(x)
        if classes[0] not in self.by_class:
            r_facts.require_method(self.generic, classes)
        for name in (*classes, "default"):
            if name in self.by_class:
                return self.by_class[name](x, *args, **kwargs)
        raise no_method(self.generic, classes)


def no_method(generic: str, classes: Sequence[str]) -> RError:
    quoted = ", ".join(f"'{name}'" for name in classes)
    shown = classes[0] if len(classes) == 1 else f"c({quoted})"
    return RError(f"no applicable method for '{generic}' applied to an object of class \"{shown}\"")


def dispatch_classes(x: Value) -> tuple[str, ...]:
    """The class attribute, or else the classes that shape and type imply."""
    if classes := x.classes:
        return classes
    if isinstance(x, Opaque):
        return (
            x.call_class() if x.typeof == "language" else _CLASS_OF_TYPE.get(x.typeof, x.typeof),
        )
    dim = x.dim
    shape = () if dim is None else ("matrix", "array") if len(dim) == 2 else ("array",)
    return (*shape, x.type, "numeric") if x.type in ("integer", "double") else (*shape, x.type)


def users_method(
    generics: Sequence[str], classes: Sequence[str], is_inside: Callable[[], bool] = lambda: False
) -> tuple[str, int] | None:
    """The name under which the user's method stands, and the position of its class.

    `generics` are a generic and its group. None where one of R's own methods comes first.
    For a call inside one of R's packages, R's own comes before the user's of the same name.
    """
    facts = r_facts.facts_of(generics[0])
    for position, name in enumerate(classes):
        r_has_one = facts.has_default if name == "default" else name in facts.methods
        for generic in generics:
            if name not in USER_METHODS.get(generic, ()):
                continue
            if not (r_has_one and is_inside()):
                return generic, position
            if name in facts.optional_methods:
                raise Unsupported(f"your `{generic}.{name}`, which a package has too, called by R")
        if r_has_one:
            return None
    return None


def reached_method(generic: str, x: Value) -> Callable[..., Any] | None:
    """The user's method that one of R's own functions reaches when it calls the generic on `x`."""
    if generic not in USER_METHODS:
        return None
    found = users_method((generic,), x.classes, lambda: True)
    return None if found is None else USER_METHODS[generic][x.classes[found[1]]]


def refuse_methods(function: str, generics: Sequence[str], x: Value) -> None:
    """R's function would call these generics on `x`, and pyimpl's does not."""
    for generic in generics:
        if reached_method(generic, x) is not None:
            raise Unsupported(f"`{function}` of an object with a method of `{generic}`")


# What `print` writes, final newline included. These stand here because values need them.
PRINT: Methods[str] = Methods("print")
AS_MATRIX: Methods[Value] = Methods("as.matrix")
AS_CHARACTER: Methods[Value] = Methods("as.character")


def printed(x: Value, is_part: bool = False, **settings: Any) -> str:
    """What `print` writes, through the user's method if there is one.

    It is R itself that calls `print` on a part of another value.
    """
    found = users_method(("print",), x.classes, lambda: is_part) if USER_METHODS else None
    if found is None:
        return PRINT(x, **settings)
    with contextlib.redirect_stdout(io.StringIO()) as written:
        USER_METHODS["print"][x.classes[found[1]]](x, **settings)
    return written.getvalue()
