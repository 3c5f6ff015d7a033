"""The cases: one line of R each, in the files of `cases/`."""

import re
from dataclasses import dataclass
from importlib import resources

_SETUP = re.compile(r"([\w.]+ <- [^;]*|library\(\w+\))")
_BIT_FOR_BIT = re.compile(r"\s+# identical$")


@dataclass(frozen=True)
class Case:
    """`setup` holds the lines above it that only define a variable or load a package."""

    code: str
    family: str = ""
    line: int = 0
    setup: tuple[str, ...] = ()
    bit_for_bit: bool = False
    # What the first line of its file says that it belongs to.
    group: str = ""


def load_cases() -> list[Case]:
    cases = []
    files = resources.files("rref.conformance").joinpath("cases").iterdir()
    for file in sorted(files, key=lambda file: file.name):
        setup: tuple[str, ...] = ()
        lines = file.read_text("utf-8").split("\n")
        stem, group = file.name.removesuffix(".txt"), lines[0].removeprefix("# family: ")
        for number, line in enumerate(lines, start=1):
            if not line or line.startswith("#"):
                continue
            if _SETUP.fullmatch(_outermost(line)):
                setup += (line,)
            else:
                code, marks = _BIT_FOR_BIT.subn("", line)
                cases.append(Case(code, stem, number, setup, marks > 0, group))
    return cases


def _outermost(line: str) -> str:
    """The line without its strings and braces, where a `;` ends no top-level statement."""
    line = re.sub(r""""(\\.|[^"\\])*"|'(\\.|[^'\\])*'""", "", line)
    while (shorter := re.sub(r"\{[^{}]*\}", "", line)) != line:
        line = shorter
    return line
