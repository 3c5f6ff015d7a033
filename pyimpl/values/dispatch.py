"""S3 dispatch: a method is chosen by a value's class attribute."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from pyimpl.values import r_methods
from pyimpl.values.conditions import RError

if TYPE_CHECKING:
    from pyimpl.values.value import Value

Returned = TypeVar("Returned")
Method = TypeVar("Method", bound=Callable[..., Any])


class Methods(Generic[Returned]):
    """The methods of one generic. Each class registers its own, in its own file."""

    def __init__(self, generic: str) -> None:
        self.generic = generic
        self.by_class: dict[str, Callable[..., Returned]] = {}

    def register(self, *classes: str) -> Callable[[Method], Method]:
        """Make the decorated function the method for these classes, or for "default"."""

        def add(method: Method) -> Method:
            self.by_class.update(dict.fromkeys(classes, method))
            return method

        return add

    def __call__(self, x: Value, /, *args: Any, **kwargs: Any) -> Returned:
        classes = x.classes or _implicit_classes(x)
        if classes[0] not in self.by_class:
            r_methods.require_method(self.generic, classes)
        for name in (*classes, "default"):
            if name in self.by_class:
                return self.by_class[name](x, *args, **kwargs)
        quoted = ", ".join(f"'{name}'" for name in classes)
        shown = classes[0] if len(classes) == 1 else f"c({quoted})"
        raise RError(
            f"no applicable method for '{self.generic}' applied to an object of class \"{shown}\""
        )


def _implicit_classes(x: Value) -> tuple[str, ...]:
    dim = x.dim
    shape = () if dim is None else ("matrix", "array") if len(dim) == 2 else ("array",)
    return (*shape, x.type, "numeric") if x.type in ("integer", "double") else (*shape, x.type)


# What `print` writes, final newline included. It stands here because `repr` needs it.
PRINT: Methods[str] = Methods("print")
