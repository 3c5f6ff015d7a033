"""Putting a question to real R."""

import functools
from collections.abc import Mapping

from pyimpl.values.value import Value
from rref.checking.noise import measure_noise
from rref.checking.watch import Watch
from rref.recordings.exchange import Answer, Noise, Question
from rref.session import Session


class LiveR:
    """Answers questions from a session, whose workspace lasts from one to the next."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._watch = Watch(session)

    def __call__(self, question: Question) -> Answer:
        if question.kind == "check" and question.inputs:
            self._watch.save("before")
        else:
            self._watch.begin()
        outcome = self.session.run(question.code, question.inputs, question.kind != "source")
        effects = self._watch.effects(outcome)
        if question.kind != "check" or outcome.error is not None or effects.acts:
            return Answer(outcome, files_read=effects.files_read)
        noise = functools.cache(lambda: self._noise(question, outcome.value))
        return Answer(outcome, noise, effects.files_read)

    def _noise(self, question: Question, value: Value) -> Noise:
        def rerun(inputs: Mapping[str, Value]) -> Value | None:
            self._watch.restore("before")
            outcome = self.session.run(question.code, inputs)
            return outcome.value if outcome.error is None else None

        self._watch.save("after")
        noise = measure_noise(value, question.inputs, rerun)
        self._watch.restore("after")
        return noise
