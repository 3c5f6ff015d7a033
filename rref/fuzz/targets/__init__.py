"""What is fuzzed. Each file here lists some calls as `TARGETS`."""

import importlib
import pkgutil
from typing import Any

from hypothesis import strategies as st

from rref import strategies

FLAGS = st.booleans()
TABLES = strategies.matrices() | strategies.frames()
VECTORS = strategies.matrices(max_columns=1).map(lambda x: x[:, 0])


class Target:
    """A conformance case whose variables are drawn. A Python value crosses as `as_value` says."""

    def __init__(self, code: str, /, **variables: st.SearchStrategy[Any]) -> None:
        self.code = code
        self.variables = variables


def all_targets() -> list[Target]:
    files = pkgutil.iter_modules(__path__, f"{__name__}.")
    return [target for file in files for target in importlib.import_module(file.name).TARGETS]
