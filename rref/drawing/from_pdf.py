"""The lines, areas and text on a page of R's uncompressed PDF."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pyimpl.graphics.engine.fonts import FONT_NAMES, symbol_font
from pyimpl.graphics.plots.circles import along_curve
from rref.drawing import model
from rref.drawing.model import NO_COLOUR, Lettering, Primitive, Unreadable

_STRING = r"\((?:\\.|[^\\)])*\)"
_TOKEN = re.compile(rf"{_STRING}|[\[\]]|[^\s\[\]()]+", re.S)
_ESCAPE = re.compile(r"\\([0-7]{3}|.)", re.S)
# How the R side writes a character that is beyond Latin-1.
_TAGGED = re.compile("[Æ£]([\x80-\x8f]{6})")
_FACES = {
    font: (face, family)
    for family, fonts in FONT_NAMES.items()
    for face, font in enumerate(fonts, 1)
} | {"Symbol": (1, "")}
_NO_EFFECT = frozenset(("BT", "ET", "q", "CS", "cs", "j", "M", "Tr", "n"))
_Opacities = dict[str, tuple[str, int]]


@dataclass
class _State:
    clip: list[float]
    stroke: str = "#000000"
    fill: str = "#000000"
    stroke_opacity: int = 255
    fill_opacity: int = 255
    width: float = 1
    dashes: tuple[float, ...] = ()
    cap: str = "round"
    font: str = ""


def read_pdf(pdf: bytes, size: list[float], marker: str) -> list[list[Primitive]]:
    """The page in parts, each ending with a piece of text that reads `marker`."""
    source = pdf.decode("latin-1")
    streams = re.findall(r">>\nstream\r?\n(1 J 1 j q\n.*?)endstream", source, re.S)
    if len(streams) > 1:
        raise Unreadable("a page that does not fit one sheet")
    steps: list[list[Primitive]] = [[]]
    fonts = dict(re.findall(r"/Name (/F\d+) /BaseFont /(\S+)", source))
    for item in _painted("".join(streams), _opacities(source), fonts, size):
        steps[-1].append(item)
        if item.traits.get("text") == [marker]:
            steps.append([])
    return steps[:-1]


def _opacities(source: str) -> _Opacities:
    """For each named graphics state, whether it is of strokes ("CA") or fills, and its value."""
    objects = re.findall(r"(\d+) 0 obj\s*<<[^>]*?/(CA|ca) ([\d.]+)", source)
    values = {number: (kind, round(float(share) * 255)) for number, kind, share in objects}
    names = re.findall(r"(/GS\d+) (\d+) 0 R", source)
    return {name: values[number] for name, number in names if number in values}


def _colour(code: str, opacity: int) -> str:
    return f"{code}{opacity:02x}" if opacity else NO_COLOUR


def _character(escape: re.Match[str]) -> str:
    code = escape[1]
    return chr(int(code, 8)) if len(code) == 3 else {"n": "\n", "t": "\t"}.get(code, code)


def _tagged(found: re.Match[str]) -> str:
    return chr(int("".join(f"{ord(digit) - 128:x}" for digit in found[1]), 16))


def _from_symbol_font(words: str) -> str:
    if not symbol_font().keys() >= set(map(ord, words)):
        raise Unreadable("a character that the Symbol font does not have")
    return "".join(symbol_font()[ord(code)][0] for code in words)


def _operations(stream: str) -> Iterator[tuple[str, list[float], str, str]]:
    """Each operator, with the numbers, the name and the text that stand before it."""
    numbers: list[float] = []
    name = words = ""
    for token in _TOKEN.findall(stream):
        if token[0] in "-.0123456789":
            numbers.append(float(token))
        elif token[0] == "(":
            words += _ESCAPE.sub(_character, token[1:-1])
        elif token[0] == "/":
            name = token
        elif token not in "[]":
            yield token, numbers, name, words
            numbers, words = [], ""


def _restyle(
    state: _State, operator: str, numbers: list[float], name: str, opacities: _Opacities
) -> None:
    match operator:
        case "SCN" | "scn":
            code = "#" + "".join(f"{round(part * 255):02x}" for part in numbers)
            setattr(state, "stroke" if operator == "SCN" else "fill", code)
        case "gs":
            kind, opacity = opacities[name]
            setattr(state, "stroke_opacity" if kind == "CA" else "fill_opacity", opacity)
        case "w":
            state.width = numbers[0]
        case "d":
            state.dashes = tuple(numbers[:-1])
        case "J":
            state.cap = ("butt", "round", "projecting")[int(numbers[0])]
        case "Tf":
            state.font = name
        case _ if operator not in _NO_EFFECT:
            raise Unreadable(f"the PDF operator {operator}")


def _painted(
    stream: str, opacities: _Opacities, fonts: dict[str, str], size: list[float]
) -> Iterator[Primitive]:
    blank = _State([0, size[0], 0, size[1]])
    state = replace(blank)
    path: list[list[float]] = []
    matrix: list[float] = []
    closed = False
    for operator, numbers, name, words in _operations(stream):
        fill = _colour(state.fill, state.fill_opacity)
        match operator:
            case "Q":
                state = replace(blank)
            case "m":
                path, closed = [numbers], False
            case "l":
                path.append(numbers)
            case "c":
                path += along_curve(np.reshape([*path[-1], *numbers], (4, 2))).tolist()
                closed = path[-1] == path[0]
                path = path[: len(path) - closed]
            case "h":
                closed = True
            case "re":
                x, y, wide, high = numbers
                path, closed = [[x, y], [x + wide, y], [x + wide, y + high], [x, y + high]], True
            case "W":
                state.clip = np.sort(np.array(path)[[0, 2]], axis=0).T.ravel().tolist()
            case "S" | "s" | "f" | "B" | "b":
                if operator in "fBb":
                    yield from model.area(np.array(path), fill, state.clip, size)
                if operator != "f":
                    line = np.array([*path, path[0]] if closed or operator in "sb" else path)
                    ink = _colour(state.stroke, state.stroke_opacity)
                    stroke = model.Stroke(ink, state.width, state.dashes, state.cap)
                    yield from model.edges(line, stroke, state.clip, size)
            case "Tm":
                matrix = numbers
            case "Tj" | "TJ":
                yield from _written(words, matrix, fonts.get(state.font), fill, state.clip)
            case _:
                _restyle(state, operator, numbers, name, opacities)


def _written(
    words: str, matrix: list[float], font: str | None, colour: str, clip: list[float]
) -> list[Primitive]:
    if font not in _FACES:
        raise Unreadable(f"text in the font {font}")
    words = _from_symbol_font(words) if font == "Symbol" else _TAGGED.sub(_tagged, words)
    along, (face, family) = complex(*matrix[:2]), _FACES[font]
    style = Lettering(abs(along), colour, face, float(np.angle(along, deg=True)), family)
    return model.writing(words, matrix[4:], style, clip)
