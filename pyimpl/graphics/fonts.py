"""How text is set: a face like Helvetica, with whatever Chinese font is installed behind it."""

import functools
import math
import unicodedata
from pathlib import Path
from typing import Any, NamedTuple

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

# Layout uses Helvetica's measures, in ems, so that it does not depend on the machine's fonts.
_FACES = ("Helvetica", "Helvetica-Bold", "Helvetica-Oblique", "Helvetica-BoldOblique")
CAPITAL_HEIGHT = 0.718


@functools.cache
def families() -> tuple[str, ...]:
    """Installed families only: matplotlib logs a complaint for each text that names another."""
    from matplotlib import font_manager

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


def set_size(size: float) -> int:
    """R's devices set text in whole points."""
    return math.floor(size + 0.5)


class _Measures(NamedTuple):
    """By character: its width, depth and height. By pair of characters: the kerning."""

    boxes: dict[str, tuple[float, float, float]]
    kerning: dict[str, float]


@functools.cache
def _measures(face: int) -> _Measures:
    """From the Adobe font metrics that come with matplotlib."""
    import matplotlib
    from fontTools.agl import UV2AGL  # type: ignore[import-untyped]

    # R sets a hyphen as a minus sign, and straight quotes as curly ones.
    names = {UV2AGL[code]: chr(code) for code in range(32, 256) if code in UV2AGL}
    names |= {"minus": "-", "hyphen": "\xad", "twosuperior": "²", "threesuperior": "³"}
    file = Path(matplotlib.get_data_path(), "fonts", "pdfcorefonts", f"{_FACES[face - 1]}.afm")
    names |= {"quoteright": "'", "quoteleft": "`", "onesuperior": "¹"}
    del names["quotesingle"], names["grave"]
    kerned = names.keys() - {"space"}
    measures = _Measures({}, {})
    for line in file.read_text("latin-1").splitlines():
        match line.split():
            case ["C", _, _, _, wide, _, _, name, _, _, _, low, _, high, *_] if name in names:
                measures.boxes[names[name]] = int(wide) / 1e3, -int(low) / 1e3, int(high) / 1e3
            case ["KPX", first, second, amount] if {first, second} <= kerned:
                measures.kerning[names[first] + names[second]] = int(amount) / 1e3
    measures.boxes["\xa0"] = measures.boxes[" "]
    # R does not apply the last pair that is listed for each first character.
    for pair in {pair[0]: pair for pair in measures.kerning}.values():
        del measures.kerning[pair]
    return measures


def _box(character: str, face: int) -> tuple[float, float, float]:
    if known := _measures(face).boxes.get(character):
        return known
    return 1.0 if unicodedata.east_asian_width(character) in "WF" else 0.556, 0.019, CAPITAL_HEIGHT


def text_width(text: str, size: float, face: int = 1) -> float:
    """Of the widest line, in points."""
    kerning = _measures(face).kerning
    return set_size(size) * max(
        sum(
            _box(letter, face)[0] + kerning.get(line[i : i + 2], 0) for i, letter in enumerate(line)
        )
        for line in text.split("\n")
    )


def text_height(text: str, size: float) -> float:
    """From the last baseline to the top of a capital in the first line, in points."""
    return CAPITAL_HEIGHT * set_size(size) + text.count("\n") * LINE_SPACING * size


def ink_centre(text: str, size: float, face: int) -> float:
    """How far the middle of one line's ink lies above its baseline, in points."""
    _, depths, heights = zip(*(_box(letter, face) for letter in text), strict=True)
    return float(set_size(size) * (max(heights) - max(depths)) / 2)
