"""R's matching of arguments to formals, by section 4.3.2 of the R Language Definition."""

from collections.abc import Mapping, Sequence
from typing import Any

from pyimpl.language.deparse import deparse
from pyimpl.language.literals import deparse_value
from pyimpl.language.tree import DOTS
from pyimpl.values.arguments import Named
from pyimpl.values.conditions import RError
from pyimpl.values.from_python import as_value
from pyimpl.values.names import python_name

UNUSED = -1


class ArgumentError(RError, TypeError):
    """A call whose arguments do not fit the function."""


def pairs_of(args: Sequence[Any], kwargs: Mapping[str, Any]) -> list[tuple[str, Any]]:
    """A Python call's arguments with their names; "" is no name."""
    return [*(item if type(item) is Named else ("", item) for item in args), *kwargs.items()]


def packed(pairs: Sequence[tuple[str, Any]]) -> list[Any]:
    """The inverse of `pairs_of`, as positional arguments alone."""
    return [Named(name, item) if name else item for name, item in pairs]


def match(formals: Sequence[str], names: Sequence[str], spelled: Sequence[str] = ()) -> list[int]:
    """For each argument, the position of its formal or `UNUSED`.

    Exact names go first, then the starts of names, then positions. `spelled` holds Python's
    spelling of the formals, by which they can be named too.
    """
    dots = formals.index(DOTS) if DOTS in formals else len(formals)
    places = [_exact(name, formals, spelled) if name else UNUSED for name in names]
    exact = set(places)
    for number, name in enumerate(names):
        if name and places[number] == UNUSED:
            starts = (name, name.replace(".", "_")) if spelled else (name,)
            begun = [i for i in range(dots) if i not in exact and formals[i].startswith(starts)]
            if len(begun) > 1:
                raise ArgumentError(f"argument {number + 1} matches multiple formal arguments")
            places[number] = begun[0] if begun else UNUSED
    for place in set(places) - {UNUSED}:
        if places.count(place) > 1:
            what = f'formal argument "{formals[place]}"'
            raise ArgumentError(f"{what} matched by multiple actual arguments")
    free = iter([i for i in range(dots) if i not in places])
    rest = dots if dots < len(formals) else UNUSED
    return [
        place if place != UNUSED else rest if name else next(free, rest)
        for name, place in zip(names, places, strict=True)
    ]


def _exact(name: str, formals: Sequence[str], spelled: Sequence[str]) -> int:
    if name in formals:
        return formals.index(name)
    for spelling in (python_name(name), f"{python_name(name)}_") if spelled else ():
        # A formal whose R name is known is not another name that Python spells alike.
        if spelling in spelled and (name == spelling or spelling in formals):
            return spelled.index(spelling)
    return UNUSED


def unused_error(unused: Sequence[tuple[str, Any]], are_code: bool) -> ArgumentError:
    def spell(x: Any) -> str:
        return deparse(x, mark_integers=False) if are_code else deparse_value(as_value(x))

    listed = ", ".join(f"{name} = {spell(x)}" if name else spell(x) for name, x in unused)
    return ArgumentError(f"unused argument{'s' if len(unused) > 1 else ''} ({listed})")
