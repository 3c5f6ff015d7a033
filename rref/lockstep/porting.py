"""From a script's file to its port: the stages in order."""

import functools
from dataclasses import dataclass
from pathlib import Path

from pyimpl.language.parser import Program
from pyimpl.values.names import python_name
from rref.lockstep.verify import Verification, verify
from rref.sandbox.child import run_confined
from rref.sandbox.workspace import confined_session, private_copies, project_of
from rref.session import Session
from rref.translate.emit import Port, emit
from rref.translate.parsing import deep_recursion, parse
from rref.translate.script import Script
from rref.translate.stages import translated
from rref.translate.translation import Translation


@dataclass(frozen=True)
class Ported:
    script: Script
    program: Program
    translation: Translation
    port: Port
    # Where the script runs, if not in its own folder.
    folder: Path | None = None

    def renamed(self) -> dict[str, str]:
        """The variables whose Python name is not the usual spelling of their R name."""
        names = self.translation.names.items()
        return {name: ours for name, ours in names if ours != python_name(name)}

    def verify(self, session: Session) -> Verification:
        """Run both sides confined. `session` only says which R, and with what timeout."""
        project = project_of([self.script.path], [self.script.text, self.port.text], self.folder)
        output = self.script.path.resolve().with_suffix(".py")
        with private_copies(project, 2) as copies, confined_session(session, copies[0]) as r:
            work = functools.partial(
                verify, self.program, self.translation, self.port, output, copies
            )
            with deep_recursion():
                return run_confined(copies[1], work, r)


def port_script(session: Session, script: Script, folder: Path | None = None) -> Ported:
    """Translate the script. Nothing of it runs."""
    program = parse(session, script)
    translation = translated(session, program, folder or script.path.resolve().parent)
    return Ported(script, program, translation, emit(translation, script.path.name), folder)
