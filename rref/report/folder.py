"""Writing a report's files without harming any that are not its own.

The page's first lines say that rref wrote it, and list its pictures with their digests. A picture
is replaced or removed only while it still has the listed digest.
"""

import hashlib
import itertools
import os
import re
import uuid
from pathlib import Path

from rref.errors import CannotRun

PAGE = "index.html"
_SIGNATURE = b'<!doctype html>\n<meta charset="utf-8">\n<meta name="generator" content="rref">\n'
_LISTED = re.compile(rb'<meta name="rref-picture" content="([a-z0-9-]+\.png) ([0-9a-f]{64})">\n')


class ReportRefused(CannotRun):
    """Writing the report there would destroy something."""


class ReportFolder:
    """A place for a report. Creating one writes nothing, so it can check a place early."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self.page = self.path / PAGE
        existing = next(p for p in (self.path, *self.path.absolute().parents) if p.exists())
        if not existing.is_dir():
            raise ReportRefused(f"cannot write the report in {self.path}: {existing} is a file")
        self._old = self._own_pictures()
        self._new: dict[str, bytes] = {}

    def add_picture(self, words: str, png: bytes) -> str:
        """Choose a free file name for a picture, which `write` will save."""
        stem = "-".join(re.findall("[a-z0-9]+", words.lower()))
        names = (f"{stem}{f'-{n}' if n > 1 else ''}.png" for n in itertools.count(1))
        name = next(filter(self._is_free, names))
        self._new[name] = png
        return name

    def write(self, html: str) -> Path:
        """Save the pictures and the page, given from after its doctype and charset."""
        self.path.mkdir(parents=True, exist_ok=True)
        listing = "".join(
            f'<meta name="rref-picture" content="{name} {_digest(png)}">\n'
            for name, png in self._new.items()
        )
        for name, png in self._new.items():
            _replace(self.path / name, png)
        # R's output may hold bytes that are not UTF-8, carried as lone surrogates.
        _replace(self.page, _SIGNATURE + (listing + html).encode("utf-8", "backslashreplace"))
        for name in self._old - self._new.keys():
            (self.path / name).unlink(missing_ok=True)
        return self.page

    def _is_free(self, name: str) -> bool:
        taken = name not in self._old and os.path.lexists(self.path / name)
        return name not in self._new and not taken

    def _own_pictures(self) -> set[str]:
        if not os.path.lexists(self.page):
            return set()
        page = self.page.read_bytes() if self.page.is_file() else b""
        if not page.startswith(_SIGNATURE):
            raise ReportRefused(
                f"{self.page} was not written by rref, so it was left alone; "
                "move it, or choose another folder for the report"
            )
        listed = {self.path / name.decode(): d.decode() for name, d in _LISTED.findall(page)}
        return {p.name for p, d in listed.items() if p.is_file() and _digest(p.read_bytes()) == d}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _replace(path: Path, content: bytes) -> None:
    """An interrupted write must not leave a stump that the next run takes for a stranger's."""
    draft = path.with_name(f".rref-{uuid.uuid4().hex}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
