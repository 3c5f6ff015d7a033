"""What a declaration may say of a function's effects and of its result."""

import enum
from dataclasses import dataclass


class Effects(enum.Flag):
    """What a call may do, apart from failing and from calling the functions that it is given."""

    PRINTS = enum.auto()
    RANDOM = enum.auto()
    DRAWS = enum.auto()
    # It may do anything, such as write a file or change a setting.
    IMPURE = enum.auto()
    # It never returns.
    STOPS = enum.auto()
    # It runs code under handlers of conditions.
    CATCHES = enum.auto()
    # It changes variables, or hands out an environment through which they can be changed.
    REACHES_VARIABLES = enum.auto()
    READS_VARIABLES = enum.auto()
    # It puts variables behind those of the script.
    ADDS_VARIABLES = enum.auto()
    # It hands out the environment in which a function was defined.
    READS_DEFINITION = enum.auto()
    # It may run any code.
    EVALUATES = enum.auto()
    # It acts on the call of the function in which it stands.
    USES_CALL = enum.auto()
    # It also needs that call's code, or the environment that it was made from.
    READS_CODE = enum.auto()
    READS_CALLER = enum.auto()
    # It calls its function on arguments that are only known as it runs, which may be code.
    SPREADS = enum.auto()
    # Its own error quotes its call, if it is told that.
    QUOTES_ITSELF = enum.auto()


PURE = Effects(0)


class Shape(enum.Flag):
    """What is sure of a value."""

    # It is no function.
    DATA = enum.auto()
    # It is no data frame.
    NO_FRAME = enum.auto()
    # It is atomic, and has no dimensions.
    FLAT = enum.auto()
    # It is a data frame whose columns are flat.
    FLAT_COLUMNS = enum.auto()
    LIST = enum.auto()
    LOGICAL = enum.auto()
    # It has one element, which is not NA.
    KNOWN = enum.auto()
    # None of its elements is NA.
    COMPLETE = enum.auto()


_NOTHING = Shape(0)


@dataclass(frozen=True)
class Result:
    """`inherits` holds as well where it holds of every argument.

    `fields` are the names that a list surely has, unless an argument of `unless` is given, and
    `sometimes` those that it may have too. With `names_arguments`, the arguments are its fields.
    """

    shape: Shape = _NOTHING
    inherits: Shape = _NOTHING
    fields: tuple[str, ...] = ()
    sometimes: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    names_arguments: bool = False
    # It is matplotlib's Axes, where R gives NULL.
    is_axes: bool = False
    # No arguments make the call fail or warn.
    is_certain: bool = False
    # It may be code, which a later call could evaluate.
    is_code: bool = False


ANY = Result()
DATA = Result(Shape.DATA)
ARRAY = Result(Shape.DATA | Shape.NO_FRAME)
VECTOR = Result(ARRAY.shape | Shape.FLAT)
SEQUENCE = Result(VECTOR.shape | Shape.COMPLETE)
COUNT = Result(VECTOR.shape | Shape.KNOWN)
FLAG = Result(COUNT.shape | Shape.LOGICAL)
LOGICALS = Result(ARRAY.shape | Shape.LOGICAL, inherits=Shape.FLAT | Shape.KNOWN)
LIKE_ARGUMENTS = Result(Shape.DATA, inherits=Shape.NO_FRAME | Shape.FLAT)
TABLE = Result(Shape.DATA | Shape.LIST | Shape.FLAT_COLUMNS)
CODE = Result(Shape.DATA, is_code=True)
LIST = Result(Shape.DATA | Shape.LIST)
AXES = Result(Shape.DATA, is_axes=True)


def has_fields(always: str, sometimes: str = "", unless: str = "") -> Result:
    """A list with these elements. Each argument holds names with blanks between them."""
    names = [tuple(text.split()) for text in (always, sometimes, unless)]
    return Result(LIST.shape, fields=names[0], sometimes=names[1], unless=names[2])
