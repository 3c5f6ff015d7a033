"""The tables of `pyimpl.values.r_facts`, as R gives them."""

import json
from pathlib import Path

from pyimpl.base.vectors.combine import named_elements
from pyimpl.runtime.registry import FUNCTIONS
from pyimpl.runtime.traits import Effects
from pyimpl.values.r_facts import BASIC_CLASSES
from rref.session import Session

_NAMES = """function() {
  packages <- paste0("package:", c("base", "stats", "graphics", "utils", "grDevices",
                                   "datasets", "methods"))
  sort(unique(unlist(lapply(packages, ls))), method = "radix")
}"""


def facts_text(session: Session) -> str:
    entries = [FUNCTIONS[name] for name in sorted(FUNCTIONS)]
    found = session.call(
        Path(__file__).with_suffix(".R").read_text("utf-8"),
        [entry.r_name for entry in entries],
        [entry.package for entry in entries],
        [entry.effects in Effects.PRINTS | Effects.RANDOM for entry in entries],
        sorted(BASIC_CLASSES),
    ).unwrap()
    lines = []
    for name, facts in named_elements(found):
        row = {
            key: bool(x.data[0]) if x.type == "logical" else x.data.tolist()
            for key, x in named_elements(facts)
        }
        lines.append(f"{json.dumps(name)}: {json.dumps({k: x for k, x in row.items() if x})}")
    return "{\n" + ",\n".join(lines) + "\n}\n"


def names_text(session: Session) -> str:
    return "\n".join(session.call(_NAMES).unwrap().data) + "\n"
