"""A function's result for each group of a data frame's rows."""

from typing import Any

import numpy as np

from pyimpl.base.apply.split import tapply
from pyimpl.base.frames.data_frame import as_data_frame
from pyimpl.language.code import Language
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.registry import labelled
from pyimpl.runtime.roles import Function, OwnCall
from pyimpl.runtime.traits import PURE
from pyimpl.values import build
from pyimpl.values.arguments import text
from pyimpl.values.dispatch import PRINT
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.options import OPTIONS
from pyimpl.values.value import Opaque, Value


@r_function("by", effects=PURE, labels=labelled(name="INDICES"))
def by(
    data: Input,
    INDICES: Input,
    FUN: Function,
    *args: Input,
    simplify: Input = True,
    name: Input = "INDICES",
    call: OwnCall = None,
    **kwargs: Input,
) -> Value:
    """As `tapply`, printed group by group. `name` and `call` stand for what R takes from code."""
    value, groups = as_value(data), as_value(INDICES)
    is_matrix = len(value.dim or ()) > 1
    if groups.type != "list":
        groups = build.record({"INDICES" if is_matrix else text(name, "name"): groups})
    table = as_data_frame(value) if is_matrix else value
    method = "by.data.frame" if table.inherits("data.frame") else "by.default"
    code = call.text if isinstance(call, Opaque) else "by()" if call is None else text(call, "call")
    if is_matrix:
        code = "by(data = dd, INDICES = INDICES, FUN = FUN, simplify = simplify)"
    made_by = Language("language", method + code[code.index("(") :])
    results = tapply(table, groups, FUN, *args, simplify=simplify, **kwargs)
    return results.with_attrs({"call": made_by, "class": build.character("by")})


@PRINT.register("by")
def _print_by(x: Value, **settings: Any) -> str:
    levels = x.attrs["dimnames"]
    titles = levels.attrs["names"].data if "names" in levels.attrs else [""] * len(levels)
    sections = []
    for i in range(len(x)):
        cell = np.unravel_index(i, x.dim or (), order="F")
        places = zip(titles, levels.data, cell, strict=True)
        heading = "".join(f"{title}: {axis.data[at]}\n" for title, axis, at in places)
        result = x.data[i] if x.type == "list" else Value(x.type, x.data[i : i + 1])
        sections.append(heading + PRINT(result, **settings))
    return f"{'-' * (OPTIONS.width * 3 // 4)} \n".join(sections)
