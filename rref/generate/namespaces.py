"""The source of `pyimpl.r` and of the plain namespace."""

import importlib
import pkgutil
import sys

import pyimpl
from pyimpl import support
from pyimpl.runtime.registry import FUNCTIONS, Entry
from pyimpl.values.dispatch import OWN_METHODS

_NOTICE = "Written by `python -m rref.generate`, from the functions' declarations."


def import_library() -> None:
    """A new module's declarations are only entered once it has been imported."""
    for module in pkgutil.walk_packages(pyimpl.__path__, "pyimpl."):
        if not module.name.startswith(("pyimpl.kernels", "pyimpl.graphics.engine")):
            importlib.import_module(module.name)


def _import_of(entry: Entry) -> str:
    module = entry.function.__module__
    name = next(name for name, x in vars(sys.modules[module]).items() if x is entry.function)
    alias = "" if name == entry.python_name else f" as {entry.python_name}"
    return f"from {module} import {name}{alias}"


def r_source() -> str:
    entries = [entry for entry in FUNCTIONS.values() if entry.python_name]
    with_methods = {f.__module__ for methods in OWN_METHODS.values() for f in methods.values()}
    only_methods = with_methods - {entry.function.__module__ for entry in entries}
    names = [*support.__all__, *(entry.python_name for entry in entries)]
    return "\n".join(
        [
            '"""R\'s functions for ported scripts: R values or any Python input in, R values out.',
            f'\n{_NOTICE}\n"""\n',
            "# The modules imported whole register methods, or give values their operators.",
            *(f"import {module}" for module in sorted(only_methods)),
            "import pyimpl.runtime.protocols",
            *map(_import_of, entries),
            f"from pyimpl.support import {', '.join(support.__all__)}",
            f"\n__all__ = {sorted(names)!r}\n",
        ]
    )


def plain_source() -> str:
    found = [(entry.python_name, entry.plain) for entry in FUNCTIONS.values() if entry.plain]
    kinds = dict(sorted([*found, ("data", True)]))
    return "\n".join(
        [
            f'"""The functions of the plain namespace.\n\n{_NOTICE}\n"""\n',
            "from pyimpl import r",
            "from pyimpl.plain.conversion import plain",
            f"\n__all__ = {list(kinds)!r}\n",
            *(
                f"{n} = r.{n}" if kind == "as is" else f"{n} = plain(r.{n})"
                for n, kind in kinds.items()
            ),
            "",
        ]
    )
