"""Python names for a script's variables, and for what only the port has."""

import keyword
import re
import unicodedata

from pyimpl.runtime.scopes import RESERVED
from pyimpl.values.names import python_name
from rref.translate import ir
from rref.translate.ir import Module, Scope, Variable

# Linters refuse these, which look like digits.
_AMBIGUOUS = frozenset("lIO")


def _spelling(name: str) -> str:
    if name.endswith("<-"):
        name = f"set_{name[:-2]}"
    elif name.startswith("%"):
        name = f"operator_{name.strip('%')}"
    elif name == ".":
        name = "dot"
    text = unicodedata.normalize("NFKC", python_name(name))
    text = re.sub(r"^_+", "_", "".join(c if f"a{c}".isidentifier() else "_" for c in text))
    return text if text.isidentifier() else f"_{text}"


class Names:
    """Each R name gets a Python name of its own: `a.b` yields to an `a_b` in the same script."""

    def __init__(self, module: Module) -> None:
        self._taken = {*RESERVED, *_AMBIGUOUS}
        self._numbers: dict[str, int] = {}
        variables = [each for scope in module.scopes for each in scope.variables.values()]
        reads = [expr for expr in module.expressions if isinstance(expr, ir.Read)]
        wanted = [
            *(v.name for v in variables if not v.is_temporary),
            *(read.name for read in reads if not read.name.startswith("<")),
        ]
        self.usual = {"...": "args"}
        for name in sorted(dict.fromkeys(wanted), key=lambda name: _spelling(name) != name):
            if name not in self.usual:
                self.usual[name] = self.fresh(name)
        self._own: dict[Variable, str] = {}
        for read in reads:
            for candidate in read.candidates:
                self._keep_in_sight(candidate.variable, read.scope)
        for expr in module.expressions:
            if isinstance(expr, ir.Assign):
                self._keep_in_sight(expr.variable, expr.scope)

    def _keep_in_sight(self, variable: Variable, user: Scope) -> None:
        """R reads an outer variable until a local one is assigned, which Python cannot."""
        for scope in user.ancestry():
            if scope is variable.scope:
                return
            if (local := scope.variables.get(variable.name)) is not None and local not in self._own:
                self._own[local] = self.fresh(f"local_{local.name}")

    def of(self, variable: Variable) -> str:
        if variable not in self._own:
            if variable.is_temporary:
                self._own[variable] = self.helper(variable.name.strip("<").split()[0])
            elif _is_never_read(variable):
                self._own[variable] = self.helper(variable.name)
            elif variable.name not in self.usual:
                self.usual[variable.name] = self.fresh(variable.name)
        return self._own.get(variable) or self.usual[variable.name]

    def fresh(self, wish: str) -> str:
        """A name that nothing else has."""
        stem = name = _spelling(wish)
        while name in self._taken or keyword.iskeyword(name):
            # A helper's name is numbered at once, and any other first gains an underscore.
            number = self._numbers[stem] = self._numbers.get(stem, int(stem.startswith("_"))) + 1
            name = f"{stem}_" if number == 1 else f"{stem}_{number}"
        self._taken.add(name)
        return name

    def helper(self, hint: str) -> str:
        """A name for something that is no variable of the script."""
        return self.fresh(f"_{hint}")


def _is_never_read(variable: Variable) -> bool:
    scope = variable.scope
    is_local = scope.kind == "function" and not scope.is_open and variable not in scope.formals
    is_function = any(isinstance(each.value, ir.Function) for each in variable.definitions)
    return is_local and not is_function and not any(each.reads for each in variable.definitions)
