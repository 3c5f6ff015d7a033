"""Graphical parameters: what `par` sets, and the same names given to one call."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from pyimpl.graphics.engine.colours import BLACK, PALETTE, TRANSPARENT, Colour, colours
from pyimpl.graphics.engine.styles import line_types
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_INTEGER
from pyimpl.values.value import Value

POINTS_PER_INCH = 72
LINE_SPACING = 1.2

Sides = tuple[float, float, float, float]


@dataclass(frozen=True)
class Par:
    """The fields have R's names and defaults. `xpd` is None for NA."""

    mar: Sides = (5.1, 4.1, 4.1, 2.1)
    oma: Sides = (0, 0, 0, 0)
    mgp: tuple[float, float, float] = (3, 1, 0)
    pty: str = "m"
    tcl: float = -0.5
    tck: float = math.nan
    ps: float = 12
    cex: float = 1
    palette: tuple[str, ...] = PALETTE
    adj: float = 0.5
    ann: bool = True
    ask: bool = False
    new: bool = False
    xpd: bool | None = False
    bg: Colour = TRANSPARENT
    fg: Colour = BLACK
    col: Colour = BLACK
    font: int = 1
    lty: str = "solid"
    lwd: float = 1
    pch: int | str = 1
    srt: float = 0
    family: str = ""
    lend: str = "round"
    lab: tuple[float, float, float] = (5, 5, 7)
    # Only a call can set these: each new plot works out its own.
    xaxp: tuple[float, float, float] | None = None
    yaxp: tuple[float, float, float] | None = None
    bty: str = "o"
    las: int = 0
    xaxs: str = "r"
    yaxs: str = "r"
    xaxt: str = "s"
    yaxt: str = "s"
    cex_axis: float = 1
    cex_lab: float = 1
    cex_main: float = 1.2
    cex_sub: float = 1
    col_axis: Colour = BLACK
    col_lab: Colour = BLACK
    col_main: Colour = BLACK
    col_sub: Colour = BLACK
    font_axis: int = 1
    font_lab: int = 1
    font_main: int = 2
    font_sub: int = 1

    @property
    def font_size(self) -> float:
        return self.ps * self.cex

    @property
    def line_height(self) -> float:
        """One line of margin, in points."""
        return self.font_size * LINE_SPACING

    def with_inline(self, given: Mapping[str, Input]) -> Self:
        """These parameters with those of one call. NULL leaves a parameter as it is."""
        changed = self
        for name, item in given.items():
            if name in _PASSED_ALONG or (value := as_value(item)).is_null:
                continue
            if name in _WARNED_OF or _is_unknown(name):
                unknown = f'"{name.replace("_", ".")}" is not a graphical parameter'
                warn('graphical parameter "type" is obsolete' if name == "type" else unknown)
                continue
            if name in ("mar", "oma", "pty", "new", "ask"):
                raise Unsupported(f"the graphical parameter '{name}' outside `par`")
            changed = changed.with_setting(name, value)
        return changed

    def with_setting(self, name: str, value: Value) -> Self:
        r_name = name.replace("_", ".")
        if name in FIXED and value.data.tolist() == FIXED[name].data.tolist():
            return self
        if name not in _READERS:
            raise Unsupported(f"setting the graphical parameter '{r_name}'")
        if len(value) != {"mar": 4, "oma": 4, "mgp": 3, "lab": 3, "xaxp": 3, "yaxp": 3}.get(
            name, 1
        ):
            raise RError(f'graphical parameter "{r_name}" has the wrong length')
        setting = _READERS[name](value, self)
        if setting is None and name != "xpd":
            raise RError(f'invalid value specified for graphical parameter "{r_name}"')
        changes = {name: setting}
        if name in ("tck", "tcl") and math.isfinite(setting):
            changes["tcl" if name == "tck" else "tck"] = math.nan
        elif name == "tck" and math.isnan(self.tcl):
            changes["tcl"] = -0.5
        elif name == "tcl" and math.isnan(self.tck):
            changes["tck"] = -0.01
        return replace(self, **changes)


# What R's functions accept from a caller's `...` and make no use of, unless they name it.
_PASSED_ALONG = frozenset(
    ("main", "sub", "xlab", "ylab", "xlim", "ylim", "asp", "log", "cex", "pch", "bg")
)

# Arguments of other functions, which R warns of and survives where they are mere slips.
_WARNED_OF = ("type", "add", "axes")
# The other arguments of R's drawing functions, and the parameters that only `par` sets.
_ACTED_ON = re.findall(
    r"\w+",
    """
    a add angle args_legend arr_mul arrow_len arrow_mul arrows at axis_lty axisnames b beside
    bip_par border boxplots boxwex boxfill boxcol boxlty boxlwd breaks bst_col bst_lty bstick
    cen_par center cex_labels cex_names check choices circles code coef col_ticks con_par const
    correlation data density diag_panel display dLeaf drop droplist edge_root edgePar expand
    fillOddEven font_labels formula frame_plot freq fuzz gap_axis hadj hang head_arrow height hill
    horInd horizontal horOdd inches include_lowest inside label_pos labels leaflab legend_text
    length lex_order line_main lower_panel lwd_ticks na_action names_arg nclass nodePar notch_frac
    npcs offset oldstyle optimize ord outer outline padj panel_first panel_last pars pc_biplot
    plot pos probability ptype range rectangles reg_par right row1attop scale scaling select sep
    show_names side sit_par space spe_par squares stars subset text_panel thermometers tick tidy
    untf upper_panel useRaster var_axes varwidth verbose verInd verOdd vfont warn_unused what
    which width x0 x1 xgap_axis xlabs xleft xright xy y0 y1 ybottom ygap_axis ylabs ytop zero_line
    zlim cin cra csi cxy din fig fin mai mfcol mfg mfrow omd omi page pin plt ps usr xlog ylog ax
    main xlim ylim log asp
    """,
)
_PARTS_OF_A_BOX = ("box", "med", "whisk", "staple", "out")


def _is_unknown(name: str) -> bool:
    """Whether R only warns of this name. It may act on the start of one that it knows."""
    known = (*_ACTED_ON, *_WARNED_OF, *_READERS, *FIXED)
    return not (name.startswith(_PARTS_OF_A_BOX) or any(each.startswith(name) for each in known))


# These can be read, and set only to the value that they have.
FIXED = {
    name: as_value(item)
    for name, item in {
        "crt": 0,
        "lheight": 1,
        "ljoin": "round",
        "lmitre": 10,
        "mex": 1,
        "mkh": 0.001,
        "smo": 1,
        "ylbias": 0.2,
    }.items()
} | {"err": coerce(as_value(0), "integer")}

_FAMILIES = {"Helvetica": "", "sans": "", "Times": "serif", "Courier": "mono"} | {
    name: name for name in ("", "serif", "mono")
}
_MOST_TICKS = 10_000

# Gives None for a value that R rejects.
_Reader = Callable[[Value, Par], Any]


def _one_of(choices: Mapping[Any, Any], refused: tuple[Any, ...] = ()) -> _Reader:
    def read(value: Value, par: Par) -> Any:
        item = value.data[0]
        key = item[:1] if isinstance(item, str) else item
        if key in refused:
            raise Unsupported(f"the value {key} of this graphical parameter")
        return choices.get(key)

    return read


def _numbers(allowed: Callable[[float], bool]) -> _Reader:
    def read(value: Value, par: Par) -> Any:
        found = coerce(value, "double").data.tolist()
        if not all(map(allowed, found)):
            return None
        return found[0] if len(found) == 1 else tuple(found)

    return read


def _colour(value: Value, par: Par) -> tuple[float, ...]:
    return tuple(colours(value, par.palette)[0].tolist())


def _flag(value: Value, par: Par) -> bool | None:
    found = coerce(value, "logical").data[0]
    return None if found == NA_INTEGER else bool(found)


def _family(value: Value, par: Par) -> str:
    name = coerce(value, "character").data[0]
    if name not in _FAMILIES:
        raise Unsupported(f'the font family "{name}": there are "sans", "serif" and "mono"')
    return _FAMILIES[name]


def _line_end(value: Value, par: Par) -> str | None:
    ends, item = ("round", "butt", "square"), value.data[0]
    return item if item in ends else dict(enumerate(ends)).get(item)


def _tick_summary(value: Value, par: Par) -> tuple[float, ...] | None:
    found = tuple(coerce(value, "double").data.tolist())
    return found if all(map(math.isfinite, found)) and 1 <= found[2] <= _MOST_TICKS else None


def _symbol(value: Value, par: Par) -> int | str | None:
    if value.type == "character":
        return (value.data[0] or "")[:1] or None
    code = int(coerce(value, "integer").data[0])
    return None if code == NA_INTEGER else chr(code) if 32 <= code < 128 else code


_TEXT_READERS: dict[str, _Reader] = {
    "cex": _numbers(lambda number: 0 < number < math.inf),
    "col": _colour,
    "font": _one_of({face: face for face in (1, 2, 3, 4)}, refused=(5,)),
}
_READERS: dict[str, _Reader] = {
    "adj": _numbers(lambda number: 0 <= number <= 1),
    "bty": _one_of({letter: letter for letter in "oOlL7cCuUn[]"}),
    "las": _one_of({style: style for style in range(4)}),
    "lty": lambda value, par: line_types(value)[0],
    "pch": _symbol,
    "family": _family,
    "lend": _line_end,
    "lab": _numbers(lambda number: 1 <= number <= _MOST_TICKS),
    **dict.fromkeys(("xaxp", "yaxp"), _tick_summary),
    "pty": _one_of({"m": "m", "s": "s"}),
    **dict.fromkeys(("ann", "ask", "new", "xpd"), _flag),
    **dict.fromkeys(("bg", "fg"), _colour),
    **dict.fromkeys(("lwd", "mar", "oma"), _numbers(lambda number: 0 <= number < math.inf)),
    **dict.fromkeys(("mgp", "srt"), _numbers(math.isfinite)),
    **dict.fromkeys(("tck", "tcl"), _numbers(lambda number: not math.isinf(number))),
    **dict.fromkeys(("xaxs", "yaxs"), _one_of({"r": "r", "i": "i"}, refused=("s", "e", "d"))),
    **dict.fromkeys(("xaxt", "yaxt"), _one_of({letter: letter for letter in "sltn"})),
    **_TEXT_READERS,
    **{
        f"{quality}_{part}": reader
        for quality, reader in _TEXT_READERS.items()
        for part in ("axis", "lab", "main", "sub")
    },
}
