"""The table of S3 methods: pyimpl's own, and those of the user's program."""

import contextlib
import io
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from pyimpl.values import r_facts
from pyimpl.values.conditions import RError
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


def users_method(generics: Sequence[str], classes: Sequence[str]) -> tuple[str, int] | None:
    """The name under which the user's method stands, and the position of its class.

    `generics` are a generic and its group. None where one of R's own methods comes first.
    """
    of_r = r_facts.facts_of(generics[0]).methods
    for position, name in enumerate(classes):
        for generic in generics:
            if name in USER_METHODS.get(generic, ()):
                return generic, position
        if name in of_r:
            return None
    return None


# What `print` writes, final newline included. These stand here because values need them.
PRINT: Methods[str] = Methods("print")
AS_MATRIX: Methods[Value] = Methods("as.matrix")
AS_CHARACTER: Methods[Value] = Methods("as.character")


def printed(x: Value, **settings: Any) -> str:
    """What `print` writes, through the user's method if there is one."""
    if not USER_METHODS or (found := users_method(("print",), x.classes)) is None:
        return PRINT(x, **settings)
    with contextlib.redirect_stdout(io.StringIO()) as written:
        USER_METHODS["print"][x.classes[found[1]]](x, **settings)
    return written.getvalue()
