"""The answers that a translation needs from R and from the script's folder."""

import os
from pathlib import Path

from pyimpl.runtime.registry import Entry
from pyimpl.values.value import Opaque
from rref.conformance.matched_call import matched_call
from rref.port.parse import parse
from rref.port.script import read_script
from rref.port.syntax import Program
from rref.session import Session

_NAMES_IN_FILE = "function(path) load(path, new.env())"


class ScriptSurroundings:
    """Paths start at the script's folder, and follow its `setwd`."""

    def __init__(self, session: Session, folder: Path) -> None:
        self.session = session
        self.folder = folder

    def _path(self, name: str) -> Path:
        return self.folder / os.path.expanduser(name)

    def matched_call(self, entry: Entry, text: str) -> str:
        call = matched_call(self.session, entry, Opaque("language", text))
        return call.text if isinstance(call, Opaque) else text

    def sourced(self, path: str) -> Program | None:
        file = self._path(path)
        return parse(self.session, read_script(file)) if os.path.isfile(file) else None

    def loaded_names(self, path: str) -> list[str] | None:
        outcome = self.session.call(_NAMES_IN_FILE, str(self._path(path)))
        return outcome.value.data.tolist() if outcome.error is None else None

    def enter_folder(self, path: str) -> bool:
        if found := os.path.isdir(self._path(path)):
            self.folder = self._path(path)
        return found
