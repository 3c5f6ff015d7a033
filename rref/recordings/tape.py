"""Recording a test's questions in order, and answering them again from the recording."""

import contextlib
import json
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from rref.errors import CannotRun
from rref.recordings.exchange import Answer, Ask, Question
from rref.recordings.steps import Steps
from rref.recordings.storage import BadRecording
from rref.session import Versions


class StaleRecording(CannotRun):
    """R was never asked this question, so no recorded answer may be trusted."""


class Recorder:
    def __init__(self, steps: Steps, live: Ask) -> None:
        self.steps = steps
        self.live = live
        self.recorded: list[dict[str, Any]] = []

    def __call__(self, question: Question) -> Answer:
        answer = self.live(question)
        self.recorded.append(self.steps.record(question, answer))
        return answer

    def save(self, test: str, versions: Versions, failed: bool) -> None:
        """A test that failed midway does not cut short a recording that it agrees with so far."""
        file = self.steps.file
        if failed and file.path.exists():
            with contextlib.suppress(BadRecording):
                if file.read()["steps"][: len(self.recorded)] == json.loads(
                    json.dumps(self.recorded)
                ):
                    return
        file.write({"test": test, "made_by": asdict(versions), "steps": self.recorded})


class Replayer:
    """R's state depends on all that came before, so the questions must come in the same order."""

    def __init__(self, steps: Steps, record_command: str) -> None:
        self.steps = steps
        self.record_command = record_command
        self.position = 0
        self._body: dict[str, Any] | None = None
        self._stale: str | None = None

    @property
    def made_by(self) -> Mapping[str, Any]:
        return self._body["made_by"] if self._body else {}

    @property
    def left_over(self) -> int:
        return len(self._body["steps"]) - self.position if self._body else 0

    def __call__(self, question: Question) -> Answer:
        file = self.steps.file
        if self._body is None:
            if not file.path.exists():
                raise StaleRecording(
                    f"there is no recording {file.path}. Make it with:\n    {self.record_command}"
                )
            self._body = file.read()
        try:
            step = self._body["steps"][self.position] if self.left_over else None
            self._stale = self._stale or (
                self.steps.what_changed(step, question)
                if step
                else f"it ends before {question.kind}({question.code!r})"
            )
            if step is not None and self._stale is None:
                self.position += 1
                return self.steps.answer(step)
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            raise file.damaged(repr(error)) from None
        raise StaleRecording(
            f"the recording {file.path} is stale: {self._stale}. "
            f"Record it again with:\n    {self.record_command}"
        )
