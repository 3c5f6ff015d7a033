"""The plotting symbols 0 to 25, in units of the radius of symbol 1."""

import functools
import math

import numpy as np
from matplotlib.path import Path

# In points, at `cex = 1`.
RADIUS = 2.7
# The character "." is drawn as a small square.
DOT = ord(".")

SOLID = (15, 16, 17, 18, 19, 20, DOT)
WITHOUT_BORDER = (15, 16, 17, 18, DOT)
FILLED_WITH_BG = (21, 22, 23, 24, 25)

# Symbols 2, 6, 17 and 21 to 25 have the area of the circle.
_APEX = math.sqrt(4 * math.pi / (3 * math.sqrt(3)))
_HALF_BASE = _APEX * math.sqrt(3) / 2
_ROOT_TWO = math.sqrt(2)


def _polygon(*corners: tuple[float, float]) -> Path:
    return Path(np.array([*corners, corners[0]]), closed=True)


def _strokes(*ends: tuple[float, float]) -> Path:
    return Path(np.array(ends), [Path.MOVETO, Path.LINETO] * (len(ends) // 2))


def _square(half: float = 1) -> Path:
    return _polygon((-half, -half), (half, -half), (half, half), (-half, half))


def _diamond(half: float) -> Path:
    return _polygon((-half, 0), (0, half), (half, 0), (0, -half))


def _triangle(apex: float, base: float, half_base: float = _HALF_BASE) -> Path:
    return _polygon((0, apex), (half_base, base), (-half_base, base))


def _plus(half: float) -> Path:
    return _strokes((-half, 0), (half, 0), (0, -half), (0, half))


@functools.cache
def outlines() -> dict[int, Path]:
    circle, square = Path.circle(), _square()
    up, down = _triangle(_APEX, -_APEX / 2), _triangle(-_APEX, _APEX / 2)
    cross = _strokes((-1, -1), (1, 1), (-1, 1), (1, -1))
    parts = {
        0: [square],
        1: [circle],
        2: [up],
        3: [_plus(_ROOT_TWO)],
        4: [cross],
        5: [_diamond(_ROOT_TWO)],
        6: [down],
        7: [square, cross],
        8: [cross, _plus(_ROOT_TWO)],
        9: [_plus(_ROOT_TWO), _diamond(_ROOT_TWO)],
        10: [circle, _plus(1)],
        11: [_triangle(-_APEX, 0.75 * _APEX), _triangle(_APEX, -0.75 * _APEX)],
        12: [_plus(1), square],
        13: [circle, cross],
        14: [_triangle(1, -1, 1), square],
        15: [square],
        16: [circle],
        17: [up],
        18: [_diamond(1)],
        19: [circle],
        20: [Path.circle(radius=2 / 3)],
        21: [circle],
        22: [_square(math.sqrt(math.pi / 4))],
        23: [_diamond(math.sqrt(math.pi / 2))],
        24: [up],
        25: [down],
        DOT: [square],
    }
    return {code: Path.make_compound_path(*paths) for code, paths in parts.items()}
