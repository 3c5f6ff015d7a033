"""Finding the variables that a name may mean, from its own scope outward."""

from typing import NamedTuple

from pyimpl.language.tree import DOTS, Node
from rref.translate.flow import Reaching, flattened
from rref.translate.ir import UNBOUND, Candidate, Definition, Read, Scope, Variable


class Sighting(NamedTuple):
    """A name with what reaches it in its own scope, or None if any definition may."""

    read: Read
    reaching: tuple[Definition, ...] | None


class Lookup:
    """`entries` holds, for each inner scope, what reaches it in its parent before it can run."""

    def __init__(self) -> None:
        self.entries: dict[Scope, Reaching] = {}

    def candidates(self, sighting: Sighting) -> list[Candidate]:
        read, reaching = sighting.read, sighting.reaching
        found: list[Candidate] = []
        scope: Scope | None = read.scope
        is_exact = reaching is not None
        if reaching is None:
            is_formal = read.name in read.scope.formal_names
            reaching = (
                tuple(read.scope.variables[read.name].definitions[:1]) if is_formal else (UNBOUND,)
            )
        while scope is not None:
            if not (read.skips_own and scope is read.scope):
                candidate = self._in_scope(scope, read, flattened(reaching), is_exact)
                found += filter(None, [candidate])
                if candidate is not None and candidate.is_bound and not read.wants_function:
                    break
            reaching = self.entries.get(scope, {}).get(read.name, (UNBOUND,))
            is_exact, scope = False, scope.parent
        return found

    def _in_scope(
        self, scope: Scope, read: Read, reaching: list[Definition], is_exact: bool
    ) -> Candidate | None:
        if (
            scope.kind == "mask"
            and UNBOUND in reaching
            and read.name != DOTS
            and not read.wants_function
        ):
            column = self.column(scope, read.name, read.node).definitions[0]
            reaching = [column if each is UNBOUND else each for each in reaching]
        if (variable := scope.variables.get(read.name)) is None:
            return None
        definitions = [each for each in reaching if each is not UNBOUND]
        if variable.is_volatile or not is_exact:
            definitions = list(variable.definitions)
        return Candidate(variable, definitions, UNBOUND not in reaching) if definitions else None

    def column(self, mask: Scope, name: str, node: Node) -> Variable:
        """Any name in a mask may be a column. If it is not, it means what it means outside."""
        variable = mask.variable(name)
        if variable not in mask.formals and mask.parent is not None:
            mask.formals.append(variable)
            variable.definitions.insert(0, Definition("parameter"))
            outside = Read(node, mask.parent, [], name, index=mask.index)
            reaching = self.entries[mask].get(name, (UNBOUND,))
            outside.candidates = self.candidates(Sighting(outside, reaching))
            variable.default = outside if outside.candidates else None
        return variable

    def outer_variable(self, scope: Scope, name: str) -> Variable | None:
        """What `<<-` assigns, or None if that depends on when the function runs."""
        while scope.parent is not None:
            reaching = flattened(self.entries[scope].get(name, (UNBOUND,)))
            scope = scope.parent
            if scope.kind == "function" and name in scope.variables:
                has_rival = any(name in outer.variables for outer in list(scope.ancestry())[1:])
                return None if has_rival and UNBOUND in reaching else scope.variables[name]
        return scope.variable(name)
