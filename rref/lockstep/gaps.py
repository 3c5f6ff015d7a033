"""Telling a difference that comes from what pyimpl lacks from one that is a fault."""

from collections.abc import Mapping

from pyimpl.language.tree import Node, walk
from pyimpl.values.r_facts import BASIC_CLASSES, TAKEN
from pyimpl.values.value import Value
from rref.session import Outcome

# Once one of these is unsupported, R goes on under settings that Python does not have.
_SETTINGS = ("options", "RNGkind", "set.seed", "Sys.setlocale", "Sys.setenv", "sink")
_FOR_PLOTS = (
    "par",
    "layout",
    "palette",
    "split.screen",
    "pdf",
    "png",
    "jpeg",
    "tiff",
    "svg",
    "bmp",
    "cairo_pdf",
    "postscript",
    "dev.new",
)


class Gaps:
    def __init__(self) -> None:
        # The line of each setting that only R has made.
        self._settings: dict[str, int] = {}

    def note_unsupported(self, node: Node) -> None:
        calls = (part.name for part in walk(node) if part.calls(*_SETTINGS, *_FOR_PLOTS))
        self._settings |= dict.fromkeys(calls, node.line)

    def behind(
        self, ours: Outcome, theirs: Outcome, from_r: Mapping[str, Value], draws: bool
    ) -> list[str]:
        """What explains a statement's difference. `from_r` are the values of R's that it used."""
        if theirs.error is None and (ours.error or "").startswith("no applicable method"):
            return [f"pyimpl has {ours.error}"]
        own_classes = BASIC_CLASSES.union(*TAKEN.values())
        methods = [
            f"the methods of the class {x.classes[0]}, which {name} has"
            for name, x in from_r.items()
            if x.classes and x.classes[0] not in own_classes
        ]
        return methods + [
            f"it follows the call of {name} at line {line}, which only R has made"
            for name, line in self._settings.items()
            if draws or name in _SETTINGS
        ]
