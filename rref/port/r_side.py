"""Running a script in R, one statement at a time."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from pyimpl.base.combine import named_elements
from pyimpl.values import build
from pyimpl.values.value import Opaque, Value
from rref.errors import CannotRun
from rref.port.choices import KEPT_FUNCTIONS
from rref.port.r_program import PROGRAM
from rref.port.syntax import Program, walk
from rref.session import Outcome, Session


@dataclass(frozen=True)
class RStep:
    """What one statement did. `kept` holds the results of the calls that Python may go on from."""

    outcome: Outcome
    changed: dict[str, Value]
    kept: list[tuple[str, Value]]
    seed: Value
    options: Value


def is_function(x: Value) -> bool:
    """A function crosses only as this marker."""
    return isinstance(x, Opaque) and x.typeof == "symbol" and x.text == "function"


class RSide:
    """Starts with `set.seed(1)` in the script's folder. No file of the user's is changed."""

    def __init__(self, session: Session, program: Program, folder: Path) -> None:
        self.session = session
        texts = {
            node.name
            for statement in program.statements
            for node in walk(statement)
            if node.kind == "string"
        }
        literals = sorted(text for text in texts if 0 < len(text) < 200 and text.isprintable())
        given = (
            build.character(each)
            for each in (program.sources, str(folder), literals, KEPT_FUNCTIONS)
        )
        self.scratch = Path(self._do("begin", *given).data[0])

    def _do(self, action: str, *arguments: object) -> Value:
        outcome = self.session.call(PROGRAM, action, *arguments)
        if outcome.error is not None:
            raise CannotRun(f"R cannot follow the script: {outcome.error}")
        return outcome.value

    def run(self, index: int) -> RStep:
        """Run the statement of this index, from 0."""
        outcome = self.session.call(PROGRAM, "run", index + 1)
        changed, kept, seed, options = self._do("changes", index + 1).data
        calls = [(call.data[0].data[0], call.data[1]) for call in kept.data]
        return RStep(outcome, dict(named_elements(changed)), calls, seed, options)

    def look_up(self, names: list[str]) -> dict[str, Value]:
        return dict(named_elements(self._do("look_up", build.character(names)))) if names else {}

    def inputs(self, index: int) -> dict[str, Value]:
        """The variables that a statement names, as they were before it."""
        found = named_elements(self._do("inputs", index + 1))
        return {name: value for name, value in found if not is_function(value)}

    def again(self, index: int, name: str, inputs: Mapping[str, Value]) -> Value | None:
        """What the statement leaves in a variable when it runs on other inputs."""
        outcome = self.session.call(PROGRAM, "again", index + 1, name, inputs)
        return outcome.value if outcome.error is None else None

    def end(self) -> list[str]:
        """Put R's own functions back, and say which of the user's files the script opened."""
        return list(self._do("end").data)
