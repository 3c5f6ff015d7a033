"""A recording on disk: one JSON file for a test, and `.npy` files for its large arrays."""

import glob
import hashlib
import io
import json
import os
import re
from pathlib import Path
from typing import Any

import numpy as np

from pyimpl.values.na import Array
from rref.errors import CannotRun

FORMAT = 1
INLINE_LIMIT = 400
_SIDE_FILE = re.compile(r"[0-9a-f]{16}")
_LINE_WIDTH = 100


class BadRecording(CannotRun):
    """A recording is damaged, or of a newer format."""


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _checksum(body: dict[str, Any]) -> str:
    """Of the content and not its layout, so that line endings and formatters do no harm."""
    return _digest(json.dumps(body, sort_keys=True).encode())


class RecordingFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._arrays: dict[str, bytes] = {}

    def _side_file(self, key: str) -> Path:
        return self.path.with_name(f"{self.path.stem}.{key}.npy")

    def damaged(self, cause: object) -> BadRecording:
        advice = "Restore it from version control, or record it again with --rref=record."
        return BadRecording(f"the recording {self.path} is damaged ({cause}). {advice}")

    def read(self) -> dict[str, Any]:
        try:
            body = json.loads(self.path.read_bytes())
        except (ValueError, RecursionError) as error:
            raise self.damaged(error) from None
        if not isinstance(body, dict) or not isinstance(body.get("rref_format"), int):
            raise self.damaged("it names no format")
        if body["rref_format"] > FORMAT:
            raise BadRecording(
                f"the recording {self.path} has format {body['rref_format']}, and this rref reads "
                f"formats up to {FORMAT}. Upgrade pyimpl-rref."
            )
        if body.pop("checksum", None) != _checksum(body):
            raise self.damaged("its content is not what was recorded")
        return body

    def load_array(self, key: str) -> Array:
        if not _SIDE_FILE.fullmatch(key) or not self._side_file(key).is_file():
            raise self.damaged(f"{self._side_file(key[:16]).name} is missing")
        content = self._side_file(key).read_bytes()
        if _digest(content) != key:
            raise self.damaged(f"{self._side_file(key).name} is not what was recorded")
        array: Array = np.load(io.BytesIO(content), allow_pickle=False)
        return array

    def store_array(self, array: Array) -> str | None:
        """The key of the side file that `write` will make, if the array is large."""
        if len(array) <= INLINE_LIMIT:
            return None
        buffer = io.BytesIO()
        np.save(buffer, array, allow_pickle=False)
        key = _digest(buffer.getvalue())
        self._arrays[key] = buffer.getvalue()
        return key

    def write(self, content: dict[str, Any]) -> None:
        """Side files first and old ones last, so that a killed run leaves a whole recording."""
        body = {"rref_format": FORMAT, **content}
        text = _laid_out({**body, "checksum": _checksum(body)}) + "\n"
        self.path.parent.mkdir(parents=True, exist_ok=True)
        for key, array in self._arrays.items():
            _replace(self._side_file(key), array)
        _replace(self.path, text.encode("utf-8", "backslashreplace"))
        for old in self.path.parent.glob(f"{glob.escape(self.path.stem)}.{'[0-9a-f]' * 16}.npy"):
            if old.suffixes[-2][1:] not in self._arrays:
                old.unlink(missing_ok=True)


def _replace(path: Path, content: bytes) -> None:
    draft = path.with_name(f".{os.getpid()}.tmp")
    draft.write_bytes(content)
    os.replace(draft, path)


def _laid_out(item: Any, indent: str = "") -> str:
    """JSON with whatever fits on one line, and long vectors four elements to a line."""
    flat = json.dumps(item, ensure_ascii=False, allow_nan=False)
    if len(indent) + len(flat) <= _LINE_WIDTH or not isinstance(item, dict | list):
        return flat
    inner = indent + " "
    if isinstance(item, dict):
        lines = [f"{_laid_out(key)}: {_laid_out(value, inner)}" for key, value in item.items()]
    elif any(isinstance(value, dict | list | str) for value in item):
        lines = [_laid_out(value, inner) for value in item]
    else:
        lines = [json.dumps(item[start : start + 4])[1:-1] for start in range(0, len(item), 4)]
    return f"{flat[0]}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{flat[-1]}"
