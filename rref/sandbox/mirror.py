"""A private copy made file by file, for systems that have no layers.

The copy mirrors the file system from its root, so that `..` leads where it should. It holds the
files that the scripts name, and what else fits the limits, nearest first. Where Landlock forbids
writes outside it, the rest is linked; otherwise the rest is left out, since a link could be
written through.
"""

import contextlib
import os
import shutil
import sys
from collections import deque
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

MOST_BYTES, MOST_ENTRIES = 100_000_000, 2000
_SYSTEM_FOLDERS = ("/dev", "/proc", "/sys", "/usr", "/bin", "/etc", "/lib", sys.prefix)
_UNGUARDED = (
    "This system has no barrier against writes, so the scripts ran in a copy of their folder "
    "only. Unguarded: a path outside the copy that a script computes, or gives to a child process."
)


class Mirror(PrivateCopy):
    def __init__(self, project: Project, home: Path) -> None:
        super().__init__(project, home)
        self.root = home / "files"
        self.prefix = str(self.root)
        self._folders: dict[Path, None] = {}
        self._copied: dict[Path, tuple[int, ...]] = {}

    def seen(self, path: Path) -> Path:
        return self.root.joinpath(path.drive.strip(":\\/"), *path.parts[1:])

    def real(self, seen: Path) -> Path:
        if not seen.is_relative_to(self.root):
            return seen
        parts = seen.relative_to(self.root).parts
        return Path(f"{parts[0]}:/", *parts[1:]) if self.root.drive else Path("/", *parts)

    def redirections(self) -> dict[str, str]:
        return {
            text: self.seen(path).as_posix() + "/" * text.endswith("/")
            for text, path in self._absolute_paths()
        }

    def _absolute_paths(self) -> Iterator[tuple[str, Path]]:
        for text in self.project.named:
            path = Path(os.path.expanduser(text) if text.startswith("~/") else text)
            if path.is_absolute() and len(path.parts) > 1 and os.path.isdir(Path(*path.parts[:2])):
                is_own = any(map(path.is_relative_to, self.project.folders))
                if is_own or not any(map(path.is_relative_to, _SYSTEM_FOLDERS)):
                    yield text, Path(os.path.realpath(path))

    def prepare(self) -> None:
        project = self.project
        # Worker processes need shared memory for their locks.
        uses_it = any(folder.is_relative_to(SHARED_MEMORY) for folder in project.folders)
        shared = [SHARED_MEMORY] if SHARED_MEMORY.is_dir() and not uses_it else []
        is_guarded = self._confine({}, shared)
        relative = (t for t in project.named if not os.path.isabs(t) and t.strip("./"))
        named = [Path(os.path.abspath(project.working_folder / text)) for text in relative]
        named += [path for _, path in self._absolute_paths()]
        for path in named:
            self._make_folder(next(filter(os.path.isdir, path.parents), project.working_folder))
            if os.path.isfile(path):
                self._copy(path)
        self._copy_nearest([*project.folders, *filter(os.path.isdir, named)])
        if is_guarded:
            for path in self._absent(list(self._folders)):
                self.seen(path).symlink_to(path)
        else:
            near = [f for f in self._folders if any(map(f.is_relative_to, project.folders))]
            left = [project.shown(path) for path in self._absent(near)]
            listed = ", ".join(left[:5]) + f" and {len(left) - 5:,} more" * (len(left) > 5)
            self.caveats = [_UNGUARDED, *[f"Too large for the copy: {listed}."] * bool(left)]
        self._copied = {name: stamp_of(status) for name, status in files_under(self.root)}

    def _make_folder(self, folder: Path) -> None:
        self.seen(folder).mkdir(parents=True, exist_ok=True)
        self._folders |= dict.fromkeys((*folder.parents[::-1], folder))

    def _copy(self, path: Path) -> None:
        with contextlib.suppress(PermissionError, FileNotFoundError):
            shutil.copy2(path, self.seen(path))

    def _absent(self, folders: list[Path]) -> Iterator[Path]:
        for folder in folders:
            for path in _entries(folder):
                if not os.path.lexists(self.seen(path)):
                    yield path

    def _copy_nearest(self, tops: list[Path]) -> None:
        room, entries = MOST_BYTES, MOST_ENTRIES
        pending, visited = deque(tops), {os.fspath(self.home.parent)}
        for folder in tops:
            self._make_folder(folder)
        while pending and entries > 0:
            folder = pending.popleft()
            if os.path.realpath(folder) in visited:
                continue
            visited.add(os.path.realpath(folder))
            self._make_folder(folder)
            found = _entries(folder)[:entries]
            entries -= len(found)
            for path in found:
                if os.path.isdir(path):
                    if path.name != ".git" and not os.path.exists(path / "pyvenv.cfg"):
                        pending.append(path)
                elif os.path.isfile(path) and (size := path.stat().st_size) <= room:
                    room -= size
                    if not self.seen(path).exists():
                        self._copy(path)

    def _changes(self) -> Iterator[tuple[Path, Change]]:
        now = {name: stamp_of(status) for name, status in files_under(self.root)}
        for name in self._copied | now:
            if name not in now:
                yield self.real(self.root / name), Change(None)
            elif now[name] != self._copied.get(name):
                yield self.real(self.root / name), Change(self.root / name, now[name])


def _entries(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError:
        return []
