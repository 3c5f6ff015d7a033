"""Python's files in a scratch folder: a path stands for its twin there, as on R's side."""

import builtins
import contextlib
import io
import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest import mock

from pyimpl.base import folders

_open, _chdir, _exists = builtins.open, os.chdir, os.path.exists


class Overlay:
    """While `active`, what Python writes through `open` lands under `scratch`."""

    def __init__(self, scratch: Path, folder: Path) -> None:
        self.scratch = str(scratch.resolve())
        self.folder = self._twin(str(folder))
        os.makedirs(self.folder, exist_ok=True)

    def _real(self, path: Any) -> str:
        full = os.path.abspath(os.path.expanduser(os.fsdecode(path)))
        return (
            full[len(self.scratch) :] if (full + os.sep).startswith(self.scratch + os.sep) else full
        )

    def _twin(self, path: Any) -> str:
        return self.scratch + self._real(path)

    def _open(self, file: Any, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
        if isinstance(file, int) or kwargs.get("opener") or self._real(file).startswith("/dev/"):
            return _open(file, mode, *args, **kwargs)
        real, twin = self._real(file), self._twin(file)
        if not set(mode) & set("wax+"):
            found = next((path for path in (twin, real) if _exists(path)), file)
            return _open(found, mode, *args, **kwargs)
        if os.path.isdir(os.path.dirname(real)):
            Path(twin).parent.mkdir(parents=True, exist_ok=True)
        if "w" not in mode and os.path.isfile(real) and not _exists(twin):
            with _open(real, "rb") as source, _open(twin, "wb") as copy:
                shutil.copyfileobj(source, copy)
        return _open(twin, mode, *args, **kwargs)

    def _chdir(self, path: Any) -> None:
        if os.path.isdir(self._real(path)):
            Path(self._twin(path)).mkdir(parents=True, exist_ok=True)
        _chdir(self._twin(path))

    def _make_folder(self, path: str, recursive: bool) -> None:
        real, twin = self._real(path), self._twin(path)
        if _exists(real):
            raise FileExistsError(path)
        if os.path.isdir(os.path.dirname(real)):
            Path(twin).parent.mkdir(parents=True, exist_ok=True)
        Path(twin).mkdir(parents=recursive)

    def _exists(self, path: Any) -> bool:
        return _exists(path) or (
            not isinstance(path, int) and any(map(_exists, (self._twin(path), self._real(path))))
        )

    def bring(self, name: str) -> None:
        """Copy a file in ahead, for a library that opens it in C."""
        real = os.path.join(self._real(self.folder), name)
        if os.path.isfile(real) and not _exists(twin := self._twin(real)):
            os.makedirs(os.path.dirname(twin), exist_ok=True)
            shutil.copyfile(real, twin)

    @contextlib.contextmanager
    def active(self) -> Iterator[None]:
        with (
            contextlib.chdir(self.folder),
            mock.patch.object(builtins, "open", self._open),
            mock.patch.object(io, "open", self._open),
            mock.patch.object(folders, "make_folder", self._make_folder),
            mock.patch.object(os, "chdir", self._chdir),
            mock.patch.object(os.path, "exists", self._exists),
        ):
            try:
                yield
            finally:
                self.folder = os.getcwd()
