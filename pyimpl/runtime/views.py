"""Parts of values that can be assigned into, so that `x.a.r[1] = 0` changes `x`."""

from collections.abc import Callable

from pyimpl.language.code import Language
from pyimpl.values import build
from pyimpl.values.assign import assign_element, owns_element
from pyimpl.values.indexing import replace_element
from pyimpl.values.scalars import Scalar
from pyimpl.values.value import Constant, Value


class Part(Value):
    """An element taken from a list. Assigning into it changes the list, as Python users expect."""

    __slots__ = ("container", "position")

    def __init__(self, container: Value, position: int) -> None:
        held = container.data[position]
        super().__init__(held.type, held.data, held.attrs)
        self.container = container
        self.position = position


class _Detached(Value):
    """A part that is not stored in its container as it is, such as an element that is not there.

    A change starts from `start`, and `write_back` gets the result.
    """

    __slots__ = ("start", "write_back")

    def __init__(self, found: Value, write_back: Callable[[Value], None], start: Value) -> None:
        super().__init__(found.type, found.data, found.attrs)
        self.write_back, self.start = write_back, start


def detached(
    found: Value, write_back: Callable[[Value], None], start: Value | None = None
) -> Value:
    """What was found, as a value whose changes are written back."""
    if isinstance(found, Language):
        twin = found.copy()
        twin.write_back = write_back
        return twin
    if found.type == "opaque":
        return found.copy()
    return _Detached(found, write_back, found if start is None else start)


def stored_part(container: Value, found: Value) -> Value | None:
    """What was found, as the element of the list that it is, if it is one."""
    if container.type == "list" and found.type not in ("NULL", "opaque"):
        for position, held in enumerate(container.data):
            if held is found:
                return Part(container, position)
    return None


def update(target: Value, change: Callable[[Value], Value]) -> None:
    """Make `target` what `change` returns for it, and so too the lists that it was taken from."""
    if isinstance(target, Scalar):
        target.make_general()
    if isinstance(target, Constant):
        raise TypeError("a constant of pyimpl.r cannot be changed: assign into its .copy()")
    if not (isinstance(target, Part) and _still_held(target)):
        changed = change(target.start.copy() if isinstance(target, _Detached) else target)
        if isinstance(target, _Detached):
            target.start = changed
        if isinstance(target, _Detached | Language) and target.write_back is not None:
            target.write_back(changed.copy())
        target.become(changed)
        return
    position = target.position

    def change_inside(container: Value) -> Value:
        owned = owns_element(container, position)
        held = container.data[position]
        if owned:
            # Let go of the second hold on the storage, so that it can be written in place.
            target.data = held.data[:0].copy()
        try:
            changed = change(held if owned else held.copy())
        finally:
            target.data = held.data
        if container.inherits("data.frame") and len(changed) != len(held):
            container = replace_element(container, (build.integer(position + 1),), changed)
        else:
            container = assign_element(container, (build.integer(position + 1),), changed, True)
        target.become(changed)
        return container

    update(target.container, change_inside)


def _still_held(part: Part) -> bool:
    siblings = part.container.data
    in_range = part.container.type == "list" and part.position < len(siblings)
    return in_range and siblings[part.position].data is part.data
