"""R's environments."""

from collections.abc import Iterator, MutableMapping
from typing import Any

from pyimpl.values.conditions import Unsupported
from pyimpl.values.value import Opaque, Value


class Environment(Opaque):
    """Variables by R's names, and the environment in which the search goes on.

    Unlike any other value, it is shared and never copied. A variable holds a value, a Python
    scalar, a function or a promise. `call` is the call whose frame this is, if it is one.
    """

    __slots__ = ("call", "name", "parent", "variables")

    def __init__(
        self,
        parent: "Environment | None",
        variables: MutableMapping[str, Any] | None = None,
        name: str = "",
    ) -> None:
        super().__init__("environment", f"<environment: {name}>" if name else "<environment>")
        self.parent = parent
        self.variables = {} if variables is None else variables
        self.name = name
        self.call: Any = None

    def copy(self) -> "Environment":
        return self

    def __deepcopy__(self, memo: object) -> "Environment":
        return self

    def become(self, other: Value) -> None:
        if other is not self:
            raise Unsupported("an assignment that turns an environment into another value")

    def __bool__(self) -> bool:
        return True

    def size(self) -> int:
        return len(self.variables)

    def ancestry(self) -> Iterator["Environment"]:
        """This environment, and then each one that encloses it."""
        env: Environment | None = self
        while env is not None:
            yield env
            env = env.parent

    def holder(self, name: str) -> "Environment | None":
        """The nearest environment that has such a variable."""
        return next((env for env in self.ancestry() if name in env.variables), None)
