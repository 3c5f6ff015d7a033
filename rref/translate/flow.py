"""Which definitions of a scope's variables reach the code at hand, as that is walked in order."""

import contextlib
from collections.abc import Iterable, Iterator

from rref.translate.ir import UNBOUND, Definition

Reaching = dict[str, tuple[Definition, ...]]


def flattened(definitions: Iterable[Definition]) -> list[Definition]:
    """The definitions with each that a loop carries replaced by its sources."""
    seen: dict[Definition, None] = {}
    pending = list(definitions)
    while pending:
        if (definition := pending.pop()) not in seen:
            seen[definition] = None
            pending += definition.sources
    return [definition for definition in seen if definition.kind != "carried"]


class Flow:
    def __init__(self) -> None:
        self.reaching: Reaching = {}
        # Whether the code at hand comes after a jump or an error, and so never runs.
        self.is_dead = False
        self.loops = 0
        self._made: list[tuple[str, Definition]] = []

    def of(self, name: str) -> tuple[Definition, ...]:
        return self.reaching.get(name, (UNBOUND,))

    def define(self, name: str, definition: Definition) -> None:
        self.reaching[name] = (definition,)
        self._made.append((name, definition))

    @contextlib.contextmanager
    def maybe(self) -> Iterator[None]:
        """The code that is walked meanwhile may not run, or may stop anywhere."""
        before, was_dead, start = dict(self.reaching), self.is_dead, len(self._made)
        yield
        self.reaching, self.is_dead = before, was_dead
        for name, definition in self._made[start:]:
            self.reaching[name] = (*self.of(name), definition)

    @contextlib.contextmanager
    def repeatedly(self, assigned: Iterable[str]) -> Iterator[None]:
        """The code that is walked meanwhile may run any number of times."""
        carried = {name: Definition("carried", sources=list(self.of(name))) for name in assigned}
        self.reaching |= {name: (definition,) for name, definition in carried.items()}
        before, was_dead, start = dict(self.reaching), self.is_dead, len(self._made)
        self.loops += 1
        yield
        self.loops -= 1
        self.reaching, self.is_dead = before, was_dead
        for name, definition in self._made[start:]:
            if name in carried:
                carried[name].sources.append(definition)
            else:
                self.reaching[name] = (*self.of(name), definition)

    def branches(self, count: int, is_exhaustive: bool) -> Iterator[int]:
        """The code that is walked for each number is one of several ways."""
        before, was_dead, start = self.reaching, self.is_dead, len(self._made)
        ends = [] if is_exhaustive else [before]
        for number in range(count):
            self.reaching, self.is_dead = dict(before), was_dead
            yield number
            if not self.is_dead:
                ends.append(self.reaching)
        self.reaching, self.is_dead = dict(before), was_dead or not ends
        for name in {name for name, _ in self._made[start:]} if ends else ():
            found = (each for end in ends for each in end.get(name, (UNBOUND,)))
            self.reaching[name] = tuple(dict.fromkeys(found))
