"""Porting a program without its data, and running the port alone against R on several inputs."""

import contextlib
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pyimpl import r
from pyimpl.language.parser import parse_program
from pyimpl.language.promises import RESTARTING
from rref.conformance.outcomes import transcript
from rref.conformance.python_side import run_python
from rref.session import Outcome, Session
from rref.translate.emit import draft
from rref.translate.stages import translate
from rref.translate.surroundings import Surroundings

# Synthetic tables: a clean one, one with NA, and a short one in which `z` only begins a name.
INPUTS = (
    "x,y,z,g\n1,2,3,u\n2,1.5,4,v\n3,4,5,w\n",
    "x,y,z,g\n3,NA,1,v\n1,2,NA,u\n2,NA,2,t\n4,0,3,u\n",
    "x,y,zz,g\n2,0,7,t\n50,NA,8,w\n",
)
# R compiles a function after a few calls, and then words some errors differently.
_RUN = """function(code) {
  compiler::enableJIT(0L)
  rm(list = ls(globalenv(), all.names = TRUE), envir = globalenv())
  set.seed(1L)
  for (statement in parse(text = code, keep.source = FALSE)) {
    result <- withVisible(eval(statement, globalenv()))
    if (result$visible) eval(as.call(list(base::print, call("quote", result$value))), globalenv())
  }
}"""

Verdict = Literal["agrees", "both stop", "refused", "differs"]


@dataclass(frozen=True)
class Trial:
    """The verdict for each input. The texts are those of the first on which the two differ."""

    r_code: str
    python_code: str
    verdicts: list[Verdict]
    data: str = ""
    r_text: str = ""
    python_text: str = ""

    @property
    def differs(self) -> bool:
        return "differs" in self.verdicts


def _warnings(outcome: Outcome) -> list[str]:
    """R repeats one warning for each call that a failed argument has been passed through."""
    others = [text for text in outcome.warnings if text != RESTARTING]
    return sorted([*others, *{RESTARTING}.intersection(outcome.warnings)])


def verdict_of(ours: Outcome, theirs: Outcome) -> Verdict:
    """Where R ends in an error that nothing catches, the port need only end in one too."""
    if ours.error is not None and ".Unsupported: " in ours.error:
        return "refused"
    if theirs.error is not None:
        return "both stop" if ours.error is not None else "differs"
    said = [(each.output, _warnings(each), each.error) for each in (ours, theirs)]
    return "agrees" if said[0] == said[1] else "differs"


class Bench:
    """Holds a folder for each input."""

    def __init__(self, session: Session, folder: Path) -> None:
        self.session, self.folder = session, folder
        for number, text in enumerate(INPUTS):
            (folder / str(number)).mkdir()
            (folder / str(number) / "d.csv").write_text(text, "utf-8")

    def ported(self, code: str) -> str:
        surroundings = Surroundings(
            self.folder, lambda path: parse_program(path.read_text("utf-8"))
        )
        return "\n".join(draft(translate(parse_program(code), surroundings), "program.R"))

    def trial(self, code: str) -> Trial:
        text = self.ported(code)
        compiled, verdicts = compile(text, "program.py", "exec"), list[Verdict]()
        for number, data in enumerate(INPUTS):
            with contextlib.chdir(self.folder / str(number)), r.isolated():
                theirs = self.session.call(_RUN, code)
                r.set_seed(1)
                ours = run_python(lambda: exec(compiled, {}))
            verdicts.append(verdict_of(ours, theirs))
            if verdicts[-1] == "differs":
                return Trial(
                    code, text, verdicts, data, transcript(theirs, ""), transcript(ours, "")
                )
        return Trial(code, text, verdicts)


@contextlib.contextmanager
def bench(session: Session) -> Iterator[Bench]:
    with tempfile.TemporaryDirectory() as folder:
        yield Bench(session, Path(folder))
