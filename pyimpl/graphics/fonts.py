"""How text is set: a face like Helvetica, with whatever Chinese font is installed behind it."""

import functools
from typing import Any

from matplotlib import font_manager

from pyimpl.graphics.colours import Colour
from pyimpl.graphics.parameters import LINE_SPACING

_LIKE_HELVETICA = ("Arial", "Liberation Sans", "Helvetica", "Nimbus Sans", "Arimo", "FreeSans")
_CJK = (
    "Noto Sans CJK SC",
    "Noto Sans SC",
    "Source Han Sans SC",
    "Microsoft YaHei",
    "PingFang SC",
    "Hiragino Sans GB",
    "SimHei",
    "WenQuanYi Zen Hei",
    "WenQuanYi Micro Hei",
    # Before 3.11, matplotlib sees only this first face of Noto's collection. It has all the glyphs.
    "Noto Sans CJK JP",
    "Arial Unicode MS",
    "Droid Sans Fallback",
)

# Helvetica's widths in ems. Which tick labels fit must not depend on the fonts of the machine.
_NUMERAL_WIDTHS = {".": 0.278, "-": 0.584, "+": 0.584}
_DIGIT_WIDTH = 0.556
M_WIDTH = 0.833
CAPITAL_HEIGHT = 0.718


@functools.cache
def families() -> tuple[str, ...]:
    """Installed families only: matplotlib logs a complaint for each text that names another."""
    installed = {font.name for font in font_manager.fontManager.ttflist}
    latin, cjk = (
        [name for name in names if name in installed] for names in (_LIKE_HELVETICA, _CJK)
    )
    return (*latin[:1], "DejaVu Sans", *cjk[:1])


def text_style(size: float, colour: Colour, face: int = 1) -> dict[str, Any]:
    """Properties of a matplotlib `Text`. `face` is R's `font`. The text is never read as markup."""
    return {
        "fontfamily": list(families()),
        "fontsize": size,
        "fontweight": "bold" if face in (2, 4) else "normal",
        "fontstyle": "italic" if face in (3, 4) else "normal",
        "color": colour,
        "linespacing": LINE_SPACING,
        "rotation_mode": "anchor",
        "parse_math": False,
        "usetex": False,
    }


def numeral_width(text: str) -> float:
    """The width of a formatted number, in ems."""
    return sum(_NUMERAL_WIDTHS.get(character, _DIGIT_WIDTH) for character in text)
