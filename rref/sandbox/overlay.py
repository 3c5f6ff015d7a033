"""A private copy that costs nothing to make: Linux lays a writable layer over each folder.

The files keep their paths, so an absolute path, a symbolic link and a child process all lead to
the copy. Every other part of the file system is mounted read-only.
"""

import itertools
import os
import re
import stat
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from rref.sandbox.private_copy import (
    SHARED_MEMORY,
    Change,
    PrivateCopy,
    Project,
    files_under,
    stamp_of,
)

_ENTRIES_LOOKED_AT = 2000


class Overlay(PrivateCopy):
    def __init__(self, project: Project, home: Path) -> None:
        super().__init__(project, home)
        self._layers: dict[Path, Path] = {}

    def prepare(self) -> bool:
        """Whether the system allows it. Containers and some distributions do not."""
        if sys.platform != "linux" or _holds_foreign_files(self.project):
            return False
        for number, folder in enumerate(_folders_to_cover(self.project)):
            self._layers[folder] = layer = self.home / f"layer-{number}"
            for part in ("changes", "work"):
                (layer / part).mkdir(parents=True)
        covered = (any(map(folder.is_relative_to, self._layers)) for folder in self.project.folders)
        return all(covered) and self._confine(self._layers)

    def _changes(self) -> Iterator[tuple[Path, Change]]:
        for folder, layer in self._layers.items():
            for name, status in files_under(layer / "changes"):
                # The layer marks a deletion with a device of the same name.
                if stat.S_ISCHR(status.st_mode):
                    yield folder / name, Change(None)
                elif stat.S_ISREG(status.st_mode):
                    yield folder / name, Change(layer / "changes" / name, stamp_of(status))


def _folders_to_cover(project: Project) -> list[Path]:
    """The widest folders that can take a layer, around each place that a script may write to."""
    mounts = _mount_points()
    named = (project.working_folder / os.path.expanduser(text) for text in project.named)
    usual = Path.home(), Path(tempfile.gettempdir()), SHARED_MEMORY
    found = set()
    for place in {Path(os.path.realpath(path)) for path in (*project.folders, *usual, *named)}:
        widest = None
        for folder in filter(os.path.isdir, (place, *place.parents)):
            if folder.parts[1:2] in (("proc",), ("sys",)) or any(
                folder in mount.parents for mount in mounts
            ):
                break
            if os.access(folder, os.W_OK):
                widest = folder
            # A layer cannot stand in for another user's folder, except for the one at its top.
            if not _is_own(folder):
                break
        found.add(widest)
    covered = sorted(folder for folder in found if folder is not None)
    return [folder for folder in covered if not any(_reaches(top, folder) for top in covered)]


def _is_own(path: Path) -> bool:
    """Without root, a layer can take a change only to what has the user's own user and group."""
    status = path.lstat()
    return not os.geteuid() or (status.st_uid, status.st_gid) == (os.geteuid(), os.getegid())


def _reaches(top: Path, folder: Path) -> bool:
    between = (each for each in (folder, *folder.parents) if top in each.parents)
    return top in folder.parents and all(map(_is_own, between))


def _holds_foreign_files(project: Project) -> bool:
    """As a folder that a group shares does. Only the first entries are looked at."""
    entries = (
        Path(parent, name)
        for folder in project.folders
        for parent, folders, files in os.walk(folder)
        for name in (*folders, *files)
    )
    looked_at = itertools.islice(entries, _ENTRIES_LOOKED_AT if os.geteuid() else 0)
    return any(os.access(path, os.W_OK) and not _is_own(path) for path in looked_at)


def _mount_points() -> list[Path]:
    lines = Path("/proc/self/mountinfo").read_bytes().splitlines()
    names = (
        re.sub(rb"\\(\d{3})", lambda code: bytes([int(code[1], 8)]), line.split()[4])
        for line in lines
    )
    return [Path(os.fsdecode(name)) for name in names]
