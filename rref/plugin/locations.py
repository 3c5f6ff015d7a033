"""Where a test's recording lies."""

import hashlib
import re
from pathlib import Path

import pytest

FOLDER = "__rref__"


def recording_path(item: pytest.Item) -> Path:
    """`__rref__/MODULE/TEST.json` beside the test's file."""
    name = item.nodeid.partition("::")[2]
    safe = re.sub(r"[^a-z0-9_-]+", "-", name.lower())[:80].strip("-")
    # Names that differ only in case or punctuation must not share a file.
    if safe != name:
        safe += "-" + hashlib.sha256(name.encode("utf-8", "backslashreplace")).hexdigest()[:8]
    return item.path.parent / FOLDER / item.path.stem / f"{safe}.json"
