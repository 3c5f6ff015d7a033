"""The data frames that `attach` has put on the search path, the latest first."""

from pyimpl.values.structure import field
from pyimpl.values.value import Value

ATTACHED: list[tuple[str, Value]] = []


def find_attached(name: str) -> Value | None:
    found = (field(table, name) for _, table in ATTACHED)
    return next((column for column in found if column is not None), None)
