"""One question and its answer as they are recorded, and whether they still hold."""

import hashlib
import os
from collections.abc import Mapping
from pathlib import Path, PurePath
from typing import Any

import numpy as np

from pyimpl.language.plain_data import from_plain_data, to_plain_data
from pyimpl.values import build
from pyimpl.values.value import Value
from rref.comparison.numbers import Tolerance
from rref.comparison.parts import ROOT, parts_of, with_texts
from rref.comparison.strict import compare_values
from rref.recordings.exchange import Answer, Question
from rref.recordings.storage import RecordingFile
from rref.session import Outcome

# Another machine's BLAS or libm changes an input by a few hundred units in the last place at most.
_LAST_BITS = Tolerance(rtol=2.0**-43)
_MADE_BY_A_RUN = ("__rref__", "__pycache__", ".pytest_cache")
_EFFECTS = ("output", "messages", "warnings", "error", "error_stage")


def fingerprint(path: str, line_end: bytes | None = b"\n") -> str | None:
    """Of a file's content or of all the files in a folder; None if it is not there.

    Text is taken with this line end, since version control may change that. With None, all is
    taken as it is.
    """
    target = Path(path)
    if target.is_file():
        digest = hashlib.sha256()
        with target.open("rb") as stream:
            # Git tells text from binary data in the same way.
            is_text = line_end is not None and b"\0" not in stream.peek(8000)[:8000]
            while block := stream.read(1 << 20):
                if is_text and line_end:
                    block += stream.read(1) if block.endswith(b"\r") else b""
                    block = block.replace(b"\r\n", b"\n").replace(b"\n", line_end)
                digest.update(block)
        return digest.hexdigest()[:16]
    if not target.is_dir():
        return None
    names = sorted(name for name in os.listdir(target) if name not in _MADE_BY_A_RUN)
    listing = [(name, fingerprint(str(target / name), line_end)) for name in names]
    return hashlib.sha256(repr(listing).encode()).hexdigest()[:16]


class Steps:
    """Writes and reads the steps of one recording.

    `anchors` name the folders that differ between machines, the innermost first. In code, inputs
    and file names they are recorded by those names.
    """

    def __init__(self, file: RecordingFile, anchors: Mapping[str, PurePath]) -> None:
        self.file = file
        self.anchors = {name: str(path) for name, path in anchors.items() if path != path.parent}

    def _portable(self, text: str) -> str:
        for name, folder in self.anchors.items():
            if "\\" in folder and text.startswith(folder + "\\"):
                return name + text.removeprefix(folder).replace("\\", "/")
            # On Windows, R code spells a folder with either kind of slash.
            for spelling in (folder, folder.replace("\\", "/")):
                text = name if text == spelling else text.replace(spelling + "/", name + "/")
        return text

    def _local(self, path: str) -> str:
        anchor, slash, rest = path.partition("/")
        return self.anchors.get(anchor, anchor) + slash + rest

    def _portable_value(self, x: Value) -> Value:
        return with_texts(x, self._portable)

    def _stored(self, x: Value) -> dict[str, Any]:
        return to_plain_data(x, self.file.store_array)

    def _loaded(self, plain: dict[str, Any]) -> Value:
        return from_plain_data(plain, self.file.load_array)

    def record(self, question: Question, answer: Answer) -> dict[str, Any]:
        outcome = answer.outcome
        step = {
            "kind": question.kind,
            "code": self._portable(question.code).split("\n"),
            "inputs": {
                n: self._stored(self._portable_value(x)) for n, x in question.inputs.items()
            },
            "files": {
                self._portable(path): fingerprint(path)
                for path in (*answer.files_read, *question.depends)
            },
            **{name: getattr(outcome, name) for name in _EFFECTS},
            "value": self._stored(outcome.value),
            "noise": [
                {"part": list(path), "bounds": self._stored(build.double(bounds))}
                for path, bounds in answer.noise().items()
            ],
        }
        return {name: item for name, item in step.items() if item or (name, item) == ("error", "")}

    def answer(self, step: dict[str, Any]) -> Answer:
        effects = {name: step[name] for name in _EFFECTS if name in step}
        effects["warnings"] = tuple(step.get("warnings", ()))
        noise = {tuple(n["part"]): self._loaded(n["bounds"]).data for n in step.get("noise", ())}
        return Answer(Outcome(self._loaded(step["value"]), **effects), lambda: noise)

    def what_changed(self, step: dict[str, Any], question: Question) -> str | None:
        """Why this step no longer answers the question, or None if it does."""
        code = "\n".join(step["code"])
        if (step["kind"], code) != (question.kind, self._portable(question.code)):
            return f"the R code has changed: {step['kind']}({code!r}) was recorded"
        recorded = step.get("inputs", {})
        if set(recorded) != set(question.inputs):
            return f"the inputs were {sorted(recorded)} and are now {sorted(question.inputs)}"
        for name, now in question.inputs.items():
            if not _same_input(self._portable_value(now), self._loaded(recorded[name])):
                return f"the input {name!r} has changed"
        files = step.get("files", {})
        for path in map(self._portable, question.depends):
            if path not in files:
                return f"it was recorded without depending on {path}"
        for path, digest in files.items():
            if all(fingerprint(self._local(path), end) != digest for end in (b"\n", None, b"\r\n")):
                return f"the file {self._local(path)} has changed"
        return None


def _same_input(now: Value, then: Value) -> bool:
    result = compare_values(now, then, _LAST_BITS, ROOT)
    if result.verdict != "close":
        return result.ok
    # Whole numbers are exact on every machine, however large.
    for (_, a), (_, b) in zip(parts_of(now), parts_of(then), strict=True):
        if a.type == "double":
            whole = (
                (a.data == np.rint(a.data)) & (b.data == np.rint(b.data)) & (abs(b.data) < 2**53)
            )
            if (whole & (a.data != b.data)).any():
                return False
    return True
