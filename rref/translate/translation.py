"""What translating a script gives."""

from dataclasses import dataclass

from pyimpl.language.tree import Node


@dataclass(frozen=True)
class Remark:
    """Something said about a place in the script."""

    line: int
    column: int
    text: str


@dataclass(frozen=True)
class Statement:
    """One top-level statement of the script. `python` includes the comments above it."""

    node: Node
    source: str
    python: str
    # For each line of `python`, the line of the script that it ports, or 0.
    origins: list[int]
    refusals: list[Remark]
    notes: list[Remark]

    @property
    def is_dropped(self) -> bool:
        place = self.node.line, self.node.column
        return any((note.line, note.column) == place for note in self.notes)


@dataclass(frozen=True)
class Translation:
    # What the statements need before them, apart from the import.
    opening: str
    statements: list[Statement]
    closing_comments: str
    # The Python name of each of the script's variables.
    names: dict[str, str]
    draws: bool
