"""What R code does outside its workspace: the files that it reads, and whether it acts."""

import os
from dataclasses import dataclass
from pathlib import Path

from rref.session import Outcome, Session

_PROGRAM = Path(__file__).with_suffix(".R").read_text("utf-8")


@dataclass(frozen=True)
class Effects:
    """Code that `acts` has written a file or started a program, so it must not run again."""

    files_read: tuple[str, ...]
    acts: bool


class Watch:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._written: set[str] = set()

    def begin(self) -> None:
        self.session.call(_PROGRAM, "begin").unwrap()

    def save(self, slot: str) -> None:
        """Keep the workspace, and begin."""
        self.session.call(_PROGRAM, "save", slot).unwrap()

    def restore(self, slot: str) -> None:
        self.session.call(_PROGRAM, "restore", slot).unwrap()

    def effects(self, outcome: Outcome) -> Effects:
        """Those since the beginning. A file that R has written itself does not count as read."""
        paths, written, acted, size = self.session.call(_PROGRAM, "report").unwrap().data
        read = []
        for path, is_written in zip(map(os.path.abspath, paths.data), written.data, strict=True):
            if is_written:
                self._written.add(path)
            elif path not in self._written:
                read.append(path)
        printed = len((outcome.output + outcome.messages).encode("utf-8", "surrogateescape"))
        acts = written.data.any() or acted.data[0] or size.data[0] > printed
        return Effects(tuple(dict.fromkeys(read)), bool(acts))
