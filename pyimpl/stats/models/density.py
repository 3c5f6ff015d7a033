"""`density`: kernel density estimates, by Silverman's (1982) binning and Fourier transform."""

import math
from collections.abc import Callable
from typing import Annotated

import numpy as np

from pyimpl.base.frames.data_frame import data_frame
from pyimpl.base.frames.summary import summary
from pyimpl.language.code import Language, code_lines, first_argument
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.roles import CallText
from pyimpl.runtime.traits import PURE
from pyimpl.stats.models.fit_call import fit_call
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, is_absent, match_arg, number
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.dispatch import PRINT
from pyimpl.values.extract import dollar
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array
from pyimpl.values.value import Opaque, Value

# Each kernel on -1 to 1, and how far that reaches when the standard deviation is 1.
_BOUNDED: dict[str, tuple[Callable[[Array], Array], float]] = {
    "epanechnikov": (lambda u: 0.75 * (1 - u**2), math.sqrt(5)),
    "rectangular": (lambda u: np.full(len(u), 0.5), math.sqrt(3)),
    "triangular": (lambda u: 1 - u, math.sqrt(6)),
    "biweight": (lambda u: 15 / 16 * (1 - u**2) ** 2, math.sqrt(7)),
    "cosine": (lambda u: (1 + np.cos(np.pi * u)) / 2, (1 / 3 - 2 / np.pi**2) ** -0.5),
    "optcosine": (lambda u: np.pi / 4 * np.cos(np.pi * u / 2), (1 - 8 / np.pi**2) ** -0.5),
}
_KERNELS = ("gaussian", *_BOUNDED)
_REFUSED = (
    "weights",
    "window",
    "width",
    "give.Rkern",
    "subdensity",
    "warnWbw",
    "ext",
    "old.coords",
)


@r_function("density", package="stats", refused=_REFUSED, effects=PURE)
def density(
    x: Input,
    bw: Input = "nrd0",
    adjust: Input = 1,
    kernel: Input = _KERNELS,
    *,
    n: Input = 512,
    from_: Input = MISSING,
    to: Input = MISSING,
    cut: Input = 3,
    na_rm: Input = False,
    call: Annotated[Input, CallText(("call", "data.name"))] = None,
) -> Value:
    """Estimate the density at `n` points. `bw` is a number, "nrd0" or "nrd".

    >>> round(float(density([1, 2, 4, 8]).bw.data[0]), 3)
    1.654
    """
    sample, shape = as_value(x), match_arg(kernel, _KERNELS)
    if sample.type not in ("integer", "double") or sample.inherits("factor"):
        raise RError("argument 'x' must be numeric")
    numbers = coerce(sample, "double").data
    count = np.count_nonzero(~np.isnan(numbers))
    if count < len(numbers) and not condition(na_rm):
        raise RError("'x' contains missing values")
    finite = numbers[np.isfinite(numbers)]
    width = number(adjust, "adjust") * _bandwidth(as_value(bw), finite)
    if not math.isfinite(width):
        raise RError("non-finite 'bw'")
    if width <= 0:
        raise RError("'bw' is not positive.")
    reach, wanted = number(cut, "cut") * width, int(number(n, "n"))
    start = finite.min(initial=math.inf) - reach if is_absent(from_) else number(from_, "from")
    end = finite.max(initial=-math.inf) + reach if is_absent(to) else number(to, "to")
    for name, limit in (("from", start), ("to", end)):
        if not math.isfinite(limit):
            raise RError(f"non-finite '{name}'")
    if start > end:
        raise Unsupported("a density whose `from` is above its `to`")
    grid = np.linspace(start - 4 * width, end + 4 * width, 1 << (max(wanted, 512) - 1).bit_length())
    places = np.linspace(start, end, wanted)
    heights = np.interp(places, grid, _smoothed(finite, grid, shape, width) / max(count, 1))
    made = fit_call(call, "density(x = x)").text.replace("density(", "density.default(", 1)
    record = Language("language", made.removeprefix("stats::"))
    fields = {
        "x": build.double(places),
        "y": build.double(heights),
        "bw": build.double(width),
        "n": build.integer([count]),
        "old.coords": build.logical(False),
        "call": record,
        "data.name": build.character(first_argument(record)),
        "has.na": build.logical(False),
    }
    return build.record(fields, "density")


def _bandwidth(bw: Value, x: Array) -> float:
    if bw.type != "character":
        return number(bw, "bw")
    if len(x) < 2:
        raise RError("need at least 2 points to select a bandwidth automatically")
    deviation = x.std(ddof=1)
    spread = min(deviation, np.ptp(np.quantile(x, [0.25, 0.75])) / 1.34)
    match str(bw.data[0]).lower():
        case "nrd0":
            return float(0.9 * (spread or deviation or abs(x[0]) or 1) * len(x) ** -0.2)
        case "nrd":
            return float(1.06 * spread * len(x) ** -0.2)
        case "ucv" | "bcv" | "sj" | "sj-ste" | "sj-dpi":
            raise Unsupported(f'the bandwidth rule "{bw.data[0]}"')
    raise RError("unknown bandwidth rule")


def _smoothed(x: Array, grid: Array, shape: str, width: float) -> Array:
    """The sum of the kernels, with each point shared between its two neighbours on the grid."""
    size = len(grid)
    step = (grid[-1] - grid[0]) / (size - 1)
    along = (x - grid[0]) / step + 1
    share, cell = np.modf(along[(along >= 0) & (along < size + 1)])
    below = cell.astype(np.intp)
    mass = np.bincount(below, 1 - share, size + 2) + np.bincount(below + 1, share, size + 2)
    apart = (size - np.abs(np.arange(-size, size))) * step / width
    if shape == "gaussian":
        weights = np.exp(-(apart**2) / 2) / math.sqrt(2 * math.pi)
    else:
        curve, reach = _BOUNDED[shape]
        weights = np.where(apart < reach, curve(apart / reach) / reach, 0)
    total = np.fft.irfft(np.fft.rfft(mass[1:-1], 2 * size) * np.fft.rfft(weights / width))
    smooth: Array = np.maximum(total[:size], 0)
    return smooth


def call_text(x: Value) -> str:
    call = dollar(x, "call")
    return call.text if isinstance(call, Opaque) else "NULL"


@PRINT.register("density")
def _print(x: Value) -> str:
    name, count, width = (dollar(x, part).data[0] for part in ("data.name", "n", "bw"))
    table = data_frame(x=dollar(x, "x"), y=dollar(x, "y"))
    call = "".join(code_lines(dollar(x, "call")))
    data = f"Data: {name} ({count} obs.);\tBandwidth 'bw' = {width:.4g}"
    return f"\nCall:\n\t{call}\n\n{data}\n\n{PRINT(summary(table))}"
