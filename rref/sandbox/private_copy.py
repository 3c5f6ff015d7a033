"""What one side sees of the user's files, and what it has done to them."""

import json
import os
import stat
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from rref.sandbox import launcher

SHARED_MEMORY = Path("/dev/shm")
# Without these, each run would look through all the machine's fonts again.
_FONT_CACHES = ("matplotlib", "fontconfig")
_CACHE_NAMES = frozenset({"fontconfig", "Caches"})


@dataclass(frozen=True)
class Project:
    """`folders` starts with the working folder. `named` holds each string that may be a path."""

    folders: tuple[Path, ...]
    named: tuple[str, ...] = ()

    @property
    def working_folder(self) -> Path:
        return self.folders[0]

    def shown(self, path: Path) -> str:
        """A path as the user would write it in the script."""
        inside = path.is_relative_to(self.working_folder)
        return (path.relative_to(self.working_folder) if inside else path).as_posix()


@dataclass(frozen=True)
class Change:
    """A file as a side has left it. `stored` is None if the side has deleted it."""

    stored: Path | None
    stamp: tuple[int, ...] = ()


class PrivateCopy:
    """`home` is this side's part of the scratch folder. Paths that are kept are the real ones."""

    # What the user must be told about this way of keeping their files, if anything.
    caveats: Sequence[str] = ()
    # The words to put before a command, so that it runs confined.
    launcher: Sequence[str] = ()
    # What stands before each real path, as the side sees it.
    prefix = ""
    # Where a confined process may write.
    writable: Sequence[Path] = ()

    def __init__(self, project: Project, home: Path) -> None:
        self.project, self.home = project, home
        self.temporary = home / "tmp"
        self.temporary.mkdir(parents=True)

    def seen(self, path: Path) -> Path:
        """The path by which the side reaches its copy of a real one."""
        return path

    def real(self, seen: Path) -> Path:
        return seen

    def without_prefix(self, text: str) -> str:
        return text.replace(self.prefix, "") if self.prefix else text

    def redirections(self) -> dict[str, str]:
        """The strings of the scripts that must be replaced for them to lead into the copy."""
        return {}

    def _changes(self) -> Iterator[tuple[Path, Change]]:
        raise NotImplementedError

    def changes(self) -> dict[Path, Change]:
        """Each file that the side has written or deleted so far, apart from libraries' caches."""
        return {path: change for path, change in self._changes() if not self.is_cache(path)}

    def written(self) -> dict[Path, Path]:
        """Where each file that the side has written, and not deleted again, is stored."""
        return {path: change.stored for path, change in self.changes().items() if change.stored}

    def is_cache(self, path: Path) -> bool:
        folder = self.project.working_folder
        own_parts = [part for part in path.parts if part not in folder.parts]
        is_hidden = any(part.startswith(".") for part in own_parts)
        is_outside = not path.is_relative_to(folder)
        return "__pycache__" in own_parts or (
            is_outside and (is_hidden or not _CACHE_NAMES.isdisjoint(own_parts))
        )

    def refuses(self, path: Path) -> bool:
        """Whether the kernel forbids writing to this path, as the side spells it."""
        if not self.launcher or path.is_relative_to("/dev"):
            return False
        return not any(map(Path(os.path.realpath(path)).is_relative_to, self.writable))

    def _confine(self, layers: dict[Path, Path], shared: Sequence[Path] = ()) -> bool:
        """Set `launcher`, if this system can carry out the plan."""
        if sys.platform != "linux":
            return False
        caches = [platformdirs.user_cache_path(name).resolve() for name in _FONT_CACHES]
        shared = [self.home.parent, *filter(Path.is_dir, caches), *shared]
        plan = {
            "layers": {str(folder): str(layer) for folder, layer in layers.items()},
            "shared": list(map(str, shared)),
            "folder": str(self.home),
            "import_path": list(map(os.path.abspath, sys.path)),
        }
        command = [sys.executable, "-I", "-S", launcher.__file__, json.dumps(plan)]
        if subprocess.run(command, capture_output=True, check=False).returncode:
            return False
        self.launcher, self.writable = command, [*layers, *shared]
        return True


def files_under(folder: Path) -> Iterator[tuple[Path, os.stat_result]]:
    """All but folders and symbolic links, by their paths from `folder`."""
    for parent, _, names in os.walk(folder):
        for path in (Path(parent, name) for name in sorted(names)):
            if not stat.S_ISLNK((status := path.lstat()).st_mode):
                yield path.relative_to(folder), status


def stamp_of(status: os.stat_result) -> tuple[int, ...]:
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size
