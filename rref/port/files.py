"""Comparing the files that the two sides have written."""

import filecmp
import os
from pathlib import Path

from rref.comparison.result import IDENTICAL, Result, different
from rref.comparison.text import compare_text

# These are judged by what is drawn.
_PICTURES = (".pdf", ".png", ".jpg", ".jpeg", ".tif", ".tiff", ".svg", ".bmp")


class WrittenFiles:
    """Each scratch folder mirrors the whole file system, from its root."""

    def __init__(self, of_r: Path, of_python: Path) -> None:
        self.roots = of_r, of_python
        self._seen: dict[Path, tuple[int, int]] = {}

    def compare_changes(self) -> list[Result]:
        """A verdict on each file that either side has written since the last call."""
        changed: dict[Path, None] = {}
        for root in self.roots:
            for folder, _, names in os.walk(root):
                for path in (Path(folder, name) for name in sorted(names)):
                    status = path.stat()
                    if self._seen.get(path) != (stamp := (status.st_mtime_ns, status.st_size)):
                        self._seen[path] = stamp
                        changed[path.relative_to(root)] = None
        return [self._compare(name) for name in changed if name.suffix.lower() not in _PICTURES]

    def _compare(self, name: Path) -> Result:
        theirs, ours = (
            root / name if (root / name).exists() else "/" / name for root in self.roots
        )
        where = f"the file {name.name}"
        if not theirs.exists():
            # matplotlib and other libraries keep caches in hidden folders.
            is_cache = any(part.startswith(".") or part == "Caches" for part in name.parts)
            return IDENTICAL if is_cache else different(where, "R does not write it")
        if not ours.exists():
            return different(where, "Python does not write it")
        if filecmp.cmp(ours, theirs, shallow=False):
            return IDENTICAL
        python, r = (
            path.read_bytes().decode("utf-8", "backslashreplace") for path in (ours, theirs)
        )
        return compare_text(python, r, where)
