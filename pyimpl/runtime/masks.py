"""Running code among the columns of a table."""

from collections.abc import Callable, Mapping
from typing import Any

from pyimpl.language.environments import Environment
from pyimpl.language.promises import Promise, by_value, failing
from pyimpl.runtime.binding import parameters_of
from pyimpl.runtime.registry import Entry
from pyimpl.runtime.roles import Masked
from pyimpl.runtime.search_path import global_environment
from pyimpl.runtime.state import Announcement, announced_call
from pyimpl.runtime.visibility import outcome
from pyimpl.values import build
from pyimpl.values.conditions import Unsupported
from pyimpl.values.from_python import as_value
from pyimpl.values.names import python_name
from pyimpl.values.structure import axis_labels, names_of
from pyimpl.values.value import Value


class MaskedCode:
    """The evaluator's form of such code: a function of all the columns, by R's names."""

    def __init__(self, run: Callable[[Mapping[str, Any]], Any]) -> None:
        self.run = run

    def __call__(self, columns: Mapping[str, Any]) -> Any:
        return self.run(columns)


def columns_in(table: Value, view: str = "columns") -> Mapping[str, Any]:
    """The first column of each name, or its number."""
    if isinstance(table, Environment):
        return table.variables
    names = axis_labels(table, 1) if view == "numbers" and table.dim else names_of(table)
    if names is None or (view != "numbers" and table.type != "list"):
        return {}
    items = [build.integer(j + 1) for j in range(len(names))] if view == "numbers" else table.data
    columns: dict[str, Any] = {}
    for name, item in zip(names.data, items, strict=True):
        columns.setdefault(name or "", item)
    return columns


def in_table(code: Callable[..., Any], table: Value, view: str = "columns") -> Any:
    """Call a function whose parameters are columns. A default serves where there is none."""
    columns = columns_in(table, view)
    if isinstance(code, MaskedCode):
        return code(columns)
    definition = getattr(code, "definition", None)
    body: Any = code if definition is None else definition.body
    spelled = body.__code__.co_varnames[: body.__code__.co_argcount]
    defaults = dict(zip(spelled[::-1], (body.__defaults__ or ())[::-1], strict=False))
    given = []
    for position, parameter in enumerate(spelled):
        name = parameter if definition is None else definition.formals[position]
        found = _column(columns, name, is_exact=name != parameter)
        if found is None:
            found = defaults[parameter] if parameter in defaults else _outside(name)
        is_promise = type(found) is Promise
        given.append(Promise(found.force, "variable") if is_promise else by_value(found))
    return outcome(announced_call(Announcement(code, columns=columns), given, {}))


def _column(columns: Mapping[str, Any], name: str, is_exact: bool) -> Any:
    if is_exact or "_" not in name:
        return columns.get(name)
    alike = [key for key in columns if name in (python_name(key), f"{python_name(key)}_")]
    if len(alike) > 1:
        raise Unsupported(f"the columns {' and '.join(alike)}, which Python spells alike")
    return columns[alike[0]] if alike else None


def _outside(name: str) -> Any:
    for spelling in (name, name.removesuffix("_").replace("_", ".")):
        if (holder := global_environment().holder(spelling)) is not None:
            return holder.variables[spelling]
    return failing(f"object '{name}' not found")


def with_masks_resolved(entry: Entry, bound: dict[str, Any]) -> None:
    """Replace each masked argument that is a function by its result, among bound arguments."""
    parameters = parameters_of(entry.function)
    given = bound | bound.get(parameters.other, {})
    if given.get(parameters.rest):
        given[parameters.rest] = given[parameters.rest][0]
    for name, role in entry.roles.items():
        if not isinstance(role, Masked) or name not in bound:
            continue
        table = next((given[each] for each in role.tables if given.get(each) is not None), None)

        def resolved(item: Any, table: Any = table, view: str = role.view) -> Any:
            is_code = callable(item) and not isinstance(item, Value)
            return in_table(item, as_value(table), view) if is_code else item

        if name == parameters.other:
            bound[name] = {key: resolved(item) for key, item in bound[name].items()}
        else:
            bound[name] = resolved(bound[name])
