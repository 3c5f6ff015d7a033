"""A running port's variables by their R names."""

from collections.abc import Iterator, Mapping, MutableMapping
from typing import Any

from pyimpl.language.environments import Environment


class PortVariables(MutableMapping[str, Any]):
    """Where the port has R's global environment, that also holds those with computed names."""

    def __init__(self, python: dict[str, Any], names: Mapping[str, str]) -> None:
        self.python, self.python_names = python, names
        self.r_names = {spelled: name for name, spelled in names.items()}
        script = python.get("script")
        self.environment = script if isinstance(script, Environment) else None

    def __getitem__(self, name: str) -> Any:
        if self.environment is not None:
            return self.environment.variables[name]
        return self.python[self.python_names[name]]

    def __setitem__(self, name: str, value: Any) -> None:
        if self.environment is not None:
            self.environment.variables[name] = value
        elif name in self.python_names:
            self.python[self.python_names[name]] = value

    def __delitem__(self, name: str) -> None:
        del self.python[self.python_names[name]]

    def __iter__(self) -> Iterator[str]:
        if self.environment is not None:
            return iter(self.environment.variables)
        return (name for name in self.python_names if name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)
