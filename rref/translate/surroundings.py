"""What a translation needs from the script's folder."""

import os
from collections.abc import Callable
from pathlib import Path

from pyimpl.language.parser import Program


class Surroundings:
    """Paths start at the script's folder, and follow it when it changes its working folder."""

    def __init__(self, folder: Path, parse: Callable[[Path], Program]) -> None:
        self.folder, self._parse = folder, parse

    def _path(self, name: str) -> Path:
        return self.folder / os.path.expanduser(name)

    def sourced(self, path: str) -> Program | None:
        file = self._path(path)
        return self._parse(file) if os.path.isfile(file) else None

    def enter_folder(self, path: str) -> bool:
        if found := os.path.isdir(self._path(path)):
            self.folder = self._path(path)
        return found
