"""When a page of plots is complete, so that the report pictures it once."""

from pyimpl.graphics.engine.devices import current_device
from pyimpl.language.tree import walk
from pyimpl.runtime.registry import FUNCTIONS, draws
from rref.translate.translation import Statement

_FILL_A_PANEL = ("plot", "barplot", "hist", "boxplot", "qqnorm", "matplot", "screeplot")
_ADD_TO_A_PLOT = (
    "points",
    "lines",
    "text",
    "abline",
    "legend",
    "title",
    "axis",
    "mtext",
    "box",
    "segments",
    "arrows",
    "polygon",
    "rect",
    "grid",
    "rect.hclust",
    "qqline",
)


def drawing_calls(statements: list[Statement]) -> list[tuple[set[str], set[str]]]:
    """For each statement its calls that may draw, and those of the next one that has any."""
    found, following = [], set[str]()
    for statement in reversed(statements):
        own = {n.name for n in walk(statement.node) if n.kind == "call" and _may_draw(n.name)}
        found.append((own, following))
        following = own or following
    return found[::-1]


def page_goes_on(own: set[str], following: set[str]) -> bool:
    """Whether what is drawn next lands on the same page, which is pictured then."""
    if not following or following <= set(_ADD_TO_A_PLOT):
        return bool(following)
    is_simple = bool(own) and own | following <= {*_ADD_TO_A_PLOT, *_FILL_A_PANEL}
    return is_simple and not current_device().turns_page


def _may_draw(name: str) -> bool:
    if name not in FUNCTIONS:
        return name[:1].isalpha() and name not in ("for", "if")
    return draws(name)
