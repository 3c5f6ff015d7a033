"""How text is set: a face like Helvetica, with whatever Chinese font is installed behind it."""

import functools
import math
import unicodedata
from pathlib import Path
from typing import Any, NamedTuple

from pyimpl.graphics.engine.colours import Colour
from pyimpl.graphics.engine.parameters import LINE_SPACING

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
FONT_NAMES = {
    "": ("Helvetica", "Helvetica-Bold", "Helvetica-Oblique", "Helvetica-BoldOblique"),
    "serif": ("Times-Roman", "Times-Bold", "Times-Italic", "Times-BoldItalic"),
    "mono": ("Courier", "Courier-Bold", "Courier-Oblique", "Courier-BoldOblique"),
}
SYMBOL_FACE = 5
# For each of R's families: the fonts that have its measures, and one that matplotlib brings.
_STAND_INS = {
    "": (_LIKE_HELVETICA, "DejaVu Sans"),
    "serif": (("Times New Roman", "Liberation Serif", "Times", "Nimbus Roman"), "STIXGeneral"),
    "mono": (("Courier New", "Liberation Mono", "Courier", "Nimbus Mono PS"), "DejaVu Sans Mono"),
}


@functools.cache
def families(family: str = "") -> tuple[str, ...]:
    """Installed families only: matplotlib logs a complaint for each text that names another."""
    from matplotlib import font_manager

    installed = {font.name for font in font_manager.fontManager.ttflist}
    alike, bundled = _STAND_INS[family]
    latin, cjk = ([name for name in names if name in installed] for names in (alike, _CJK))
    return (*latin[:1], bundled, *cjk[:1])


def text_style(size: float, colour: Colour, face: int = 1, family: str = "") -> dict[str, Any]:
    """Properties of a matplotlib `Text`. `face` is R's `font`. The text is never read as markup."""
    return {
        "fontfamily": list(families(family)),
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


def _metrics(font: str) -> list[list[str]]:
    """The words of each line of the Adobe font metrics that come with matplotlib."""
    import matplotlib

    file = Path(matplotlib.get_data_path(), "fonts", "pdfcorefonts", f"{font}.afm")
    return [line.split() for line in file.read_text("latin-1").splitlines()]


@functools.cache
def symbol_font() -> dict[int, tuple[str, tuple[float, float, float]]]:
    """For each code of the Symbol font, its character and that character's box."""
    from fontTools.agl import toUnicode  # type: ignore[import-untyped]

    # Adobe's list takes these for signs, and not for letters.
    letters = {"Delta": "Δ", "Omega": "Ω", "mu": "μ"}
    found = {}
    for words in _metrics("Symbol"):
        match words:
            case ["C", code, _, _, wide, _, _, name, _, _, _, low, _, high, *_]:
                box = int(wide) / 1e3, -int(low) / 1e3, int(high) / 1e3
                found[int(code)] = letters.get(name) or toUnicode(name), box
    return found


@functools.cache
def _measures(face: int, family: str) -> _Measures:
    from fontTools.agl import UV2AGL

    if face == SYMBOL_FACE:
        return _Measures(dict(symbol_font().values()), {})
    # R sets a hyphen as a minus sign, and straight quotes as curly ones.
    names = {UV2AGL[code]: chr(code) for code in range(32, 256) if code in UV2AGL}
    names |= {"minus": "-", "hyphen": "\xad", "twosuperior": "²", "threesuperior": "³"}
    names |= {"quoteright": "'", "quoteleft": "`", "onesuperior": "¹"}
    del names["quotesingle"], names["grave"]
    kerned = names.keys() - {"space"}
    measures = _Measures({}, {})
    for words in _metrics(FONT_NAMES[family][face - 1]):
        match words:
            case ["C", _, _, _, wide, _, _, name, _, _, _, low, _, high, *_] if name in names:
                measures.boxes[names[name]] = int(wide) / 1e3, -int(low) / 1e3, int(high) / 1e3
            case ["KPX", first, second, amount] if {first, second} <= kerned:
                measures.kerning[names[first] + names[second]] = int(amount) / 1e3
    measures.boxes["\xa0"] = measures.boxes[" "]
    # R does not apply the last pair that is listed for each first character.
    for pair in {pair[0]: pair for pair in measures.kerning}.values():
        del measures.kerning[pair]
    return measures


def character_box(character: str, face: int, family: str = "") -> tuple[float, float, float]:
    if known := _measures(face, family).boxes.get(character):
        return known
    # What the font lacks is measured as a character that it has, of an em or about half of one.
    is_wide = unicodedata.east_asian_width(character) in "WF"
    return character_box("Æ" if is_wide else "£", face % SYMBOL_FACE or 1, family)


def text_width(text: str, size: float, face: int = 1, family: str = "") -> float:
    """Of the widest line, in points."""
    kerning = _measures(face, family).kerning
    return set_size(size) * max(
        sum(
            character_box(letter, face, family)[0] + kerning.get(line[i : i + 2], 0)
            for i, letter in enumerate(line)
        )
        for line in text.split("\n")
    )


def capital_height(size: float, face: int, family: str) -> float:
    return character_box("M", face, family)[2] * set_size(size)


def text_height(text: str, size: float, face: int = 1, family: str = "") -> float:
    """From the last baseline to the top of a capital in the first line, in points."""
    return capital_height(size, face, family) + text.count("\n") * LINE_SPACING * size


def ink_centre(text: str, size: float, face: int, family: str = "") -> float:
    """How far the middle of one line's ink lies above its baseline, in points."""
    _, depths, heights = zip(*(character_box(letter, face, family) for letter in text), strict=True)
    return float(set_size(size) * (max(heights) - max(depths)) / 2)
