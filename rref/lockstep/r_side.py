"""Running a script in R, one statement at a time."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from pyimpl.base.vectors.combine import named_elements
from pyimpl.language.parser import Program
from pyimpl.values import build
from pyimpl.values.value import Opaque, Value
from rref.comparison.parts import with_texts
from rref.errors import CannotRun
from rref.lockstep.choices import KEPT_FUNCTIONS
from rref.sandbox.private_copy import PrivateCopy
from rref.session import Outcome, Session

_PROGRAM = Path(__file__).with_suffix(".R").read_text("utf-8")


@dataclass(frozen=True)
class RStep:
    """What one statement did. `kept` holds the results of the calls that Python may go on from.

    `read` and `printed` are filled only where the side was given a mark.
    """

    outcome: Outcome
    changed: dict[str, Value]
    kept: list[tuple[str, Value]]
    seed: Value
    options: Value
    folder: Path
    read: list[str]
    removed: list[str]
    # For each call that printed: its kind, its values and the labels in its code.
    printed: list[Value]


def is_function(x: Value) -> bool:
    """A function crosses only as this marker."""
    return isinstance(x, Opaque) and x.typeof == "symbol" and x.text == "function"


class RSide:
    """Starts with `set.seed(1)` in the working folder of the copy to which R is confined.

    With a `mark`, the text of each call that prints stands between two of those in the output.
    Where R's paths have the copy's prefix, they come back with `prefix` in its place.
    """

    def __init__(
        self,
        session: Session,
        program: Program,
        copy: PrivateCopy,
        mark: str = "",
        prefix: str = "",
    ) -> None:
        self.session, self.copy, self._prefix = session, copy, prefix
        sources, kept = build.character(program.sources), build.character(KEPT_FUNCTIONS)
        folder = str(copy.seen(copy.project.working_folder))
        self._do("begin", sources, folder, copy.redirections(), kept, mark)

    def _do(self, action: str, *arguments: object) -> Value:
        outcome = self.session.call(_PROGRAM, action, *arguments)
        if outcome.error is not None:
            raise CannotRun(f"R cannot follow the script: {outcome.error}")
        return with_texts(outcome.value, self._respelled) if self.copy.prefix else outcome.value

    def _respelled(self, text: str) -> str:
        return text.replace(self.copy.prefix, self._prefix) if self.copy.prefix else text

    def run(self, index: int) -> RStep:
        """Run the statement of this index, from 0."""
        outcome = self.session.call(_PROGRAM, "run", index + 1)
        output, messages = map(self._respelled, (outcome.output, outcome.messages))
        warnings = tuple(map(self._respelled, outcome.warnings))
        outcome = replace(outcome, output=output, messages=messages, warnings=warnings)
        changed, kept, seed, options, folder, read, removed, printed = self._do("changes").data
        return RStep(
            outcome,
            dict(named_elements(changed)),
            [(call.data[0].data[0], call.data[1]) for call in kept.data],
            seed,
            options,
            Path("".join(folder.data).removeprefix(self._prefix)),
            read.data.tolist(),
            removed.data.tolist(),
            printed.data.tolist(),
        )

    def look_up(self, names: list[str]) -> dict[str, Value]:
        return dict(named_elements(self._do("look_up", build.character(names)))) if names else {}

    def inputs(self, index: int) -> dict[str, Value]:
        """The variables that the last statement names, as they were before it."""
        found = named_elements(self._do("inputs", index + 1))
        return {name: value for name, value in found if not is_function(value)}

    def again(self, index: int, names: list[str], inputs: Mapping[str, Value]) -> Value | None:
        """Those variables, and the values printed, when the statement runs on other inputs."""
        outcome = self.session.call(_PROGRAM, "again", index + 1, build.character(names), inputs)
        return outcome.value if outcome.error is None else None


def stop_text(line: int, error: str) -> str:
    """Why R stopped, with the way to get a package that it lacks."""
    _, lacks, package = error.partition("there is no package called ")
    name = package.strip("‘’'\"\n ")
    advice = (
        f" R lacks the package {name}: add it with `rref r install --with {name}`, "
        "or with install.packages() in an R of your own."
    )
    return f"R stops at line {line}: {error}{'.' + advice if lacks else ''}"
