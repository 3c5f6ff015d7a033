"""Comparing the files that the two sides have written, statement by statement."""

import filecmp
import shutil
from pathlib import Path

from rref.comparison.result import IDENTICAL, Result, different
from rref.comparison.text import compare_text
from rref.sandbox.private_copy import Change, PrivateCopy

# These are judged by what is drawn.
_PICTURES = (".pdf", ".png", ".jpg", ".jpeg", ".tif", ".tiff", ".svg", ".bmp", ".ps", ".eps")


def is_picture(path: Path) -> bool:
    return path.suffix.lower() in _PICTURES


class WrittenFiles:
    """It must live in the process that is confined to Python's copy."""

    def __init__(self, of_r: PrivateCopy, of_python: PrivateCopy) -> None:
        self.of_r, self.of_python = of_r, of_python
        self._theirs: dict[Path, Change] = {}
        self._ours: dict[Path, Change] = {}
        self.latest: list[Path] = []
        # The files that R had made and has just deleted.
        self._gone: set[Path] = set()

    def compare_changes(self) -> list[Result]:
        """A verdict on each file that either side has changed since the last call."""
        theirs, ours = self.of_r.changes(), self.of_python.changes()
        self.latest = [
            path
            for path in self._theirs | self._ours | theirs | ours
            if not is_picture(path)
            and (theirs.get(path), ours.get(path)) != (self._theirs.get(path), self._ours.get(path))
        ]
        self._gone = self._theirs.keys() - theirs.keys()
        self._theirs, self._ours = theirs, ours
        return list(map(self._compare, self.latest))

    def take_from_r(self) -> list[Path]:
        """Give Python R's version of the files that were last compared, and say which."""
        # What Python alone has written stays, since R's version of it is the user's own.
        taken = [p for p in self.latest if p in self._theirs or p in self._gone]
        for path in taken:
            stored, target = _stored(self._theirs, path), self.of_python.seen(path)
            if target.is_dir():
                shutil.rmtree(target)
            target.unlink(missing_ok=True)
            if stored is not None:
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(stored, target)
        self._ours = self.of_python.changes()
        return taken

    def _compare(self, path: Path) -> Result:
        theirs, ours = _stored(self._theirs, path), _stored(self._ours, path)
        where = f"the file {self.of_r.project.shown(path)}"
        if theirs is None and ours is None:
            if (path in self._theirs) == (path in self._ours):
                return IDENTICAL
            return different(where, f"only {'R' if path in self._theirs else 'Python'} deletes it")
        if theirs is None or ours is None:
            return different(where, f"{'R' if theirs is None else 'Python'} does not write it")
        if filecmp.cmp(ours, theirs, shallow=False):
            return IDENTICAL
        python, r = (
            each.read_bytes().decode("utf-8", "backslashreplace") for each in (ours, theirs)
        )
        return compare_text(python, r, where)


def _stored(changes: dict[Path, Change], path: Path) -> Path | None:
    return changes[path].stored if path in changes else None
