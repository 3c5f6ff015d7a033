"""From a script's file to its port: the stages in order."""

import contextlib
import sys
from collections.abc import Iterator
from dataclasses import dataclass

from pyimpl.values.registry import python_name
from rref.port.emit import Port, emit
from rref.port.parse import MAX_NESTING, parse
from rref.port.scope import Scope
from rref.port.script import Script
from rref.port.surroundings import ScriptSurroundings
from rref.port.syntax import Program
from rref.port.translate import Translation, translate
from rref.port.verify import Verification, verify
from rref.session import Session


@dataclass(frozen=True)
class Ported:
    script: Script
    program: Program
    translation: Translation
    port: Port

    def renamed(self) -> dict[str, str]:
        """The variables whose Python name is not the usual spelling of their R name."""
        variables = Scope(self.program.statements).assigned
        names = self.translation.names.items()
        return {
            name: ours for name, ours in names if name in variables and ours != python_name(name)
        }

    def verify(self, session: Session) -> Verification:
        path = self.script.path.resolve()
        return verify(
            session, self.program, self.translation, self.port, path.with_suffix(".py"), path.parent
        )


def port_script(session: Session, script: Script) -> Ported:
    """Translate the script. Nothing of it runs."""
    program = parse(session, script)
    with _deep_recursion():
        translation = translate(program, ScriptSurroundings(session, script.path.resolve().parent))
    return Ported(script, program, translation, emit(translation, script.path.name))


@contextlib.contextmanager
def _deep_recursion() -> Iterator[None]:
    """Each level of the script's nesting takes several of Python's frames."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, 20 * MAX_NESTING))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
