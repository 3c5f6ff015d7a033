"""A panel: one plot region with its coordinate system."""

import contextlib
import warnings
from collections.abc import Iterator
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator
from matplotlib.transforms import ScaledTranslation, Transform

from pyimpl.graphics.parameters import POINTS_PER_INCH, Par
from pyimpl.graphics.scales import Scale, scale_for

Limits = tuple[float, float]


class PanelAxes(Axes):
    """Axes that report characters which no font has once, where matplotlib warns for each."""

    _lacks_glyphs = False

    def draw(self, *args: Any, **kwargs: Any) -> None:
        with self._one_glyph_warning():
            super().draw(*args, **kwargs)

    def get_tightbbox(self, *args: Any, **kwargs: Any) -> Any:
        with self._one_glyph_warning():
            return super().get_tightbbox(*args, **kwargs)

    @contextlib.contextmanager
    def _one_glyph_warning(self) -> Iterator[None]:
        with warnings.catch_warnings(record=True) as caught:
            warnings.filterwarnings("always", "Glyph ")
            yield
        for warning in caught:
            if not str(warning.message).startswith("Glyph "):
                warnings.warn(warning.message, stacklevel=1)
            elif not self._lacks_glyphs:
                self._lacks_glyphs = True
                advice = "for Chinese, install one such as Noto Sans CJK"
                warnings.warn(f"No font has some characters of this plot; {advice}", stacklevel=1)


class Panel:
    """Starts blank, as after R's `plot.new`: no ticks, no frame, and both scales from 0 to 1."""

    def __init__(self, axes: Axes) -> None:
        self.axes = axes
        for spine in axes.spines.values():
            spine.set_visible(False)
        for axis in (axes.xaxis, axes.yaxis):
            axis.grid(False, which="both")
        self._set_scales(Scale(), Scale())

    @property
    def size(self) -> tuple[float, float]:
        """The width and height of the plot region, in points."""
        box = self.axes.bbox.transformed(self.axes.figure.dpi_scale_trans.inverted())
        return box.width * POINTS_PER_INCH, box.height * POINTS_PER_INCH

    def shifted(self, right: float, up: float) -> Transform:
        """Coordinates from 0 to 1 across the plot region, moved by so many points."""
        inches = right / POINTS_PER_INCH, up / POINTS_PER_INCH
        return self.axes.transAxes + ScaledTranslation(*inches, self.axes.figure.dpi_scale_trans)

    def set_window(self, xlim: Limits, ylim: Limits, log: str, asp: float, par: Par) -> None:
        """R's `plot.window`. `asp` counts only if it is positive and both scales are linear."""
        keeps_aspect = 0 < asp < float("inf") and not log
        if keeps_aspect:
            xlim, ylim = self._widened(xlim, ylim, asp)
        self._set_scales(
            scale_for(xlim, "x" in log, par.xaxs == "r", side=1),
            scale_for(ylim, "y" in log, par.yaxs == "r", side=2),
        )
        if keeps_aspect and par.xaxs == par.yaxs:
            # Changes nothing now, and holds the ratio when the window is resized.
            self.axes.set_aspect(asp, adjustable="box")

    def _widened(self, xlim: Limits, ylim: Limits, asp: float) -> tuple[Limits, Limits]:
        width, height = self.size
        across, up = abs(xlim[1] - xlim[0]) / asp, abs(ylim[1] - ylim[0])
        if across == up == 0:
            y_room = 0.4 * abs(xlim[0]) or 0.4
            x_room = y_room * asp
        else:
            units_per_point = max(across / width, up / height)
            x_room = (width * units_per_point - across) * asp / 2
            y_room = (height * units_per_point - up) / 2
        return _padded(xlim, x_room), _padded(ylim, y_room)

    def _set_scales(self, x: Scale, y: Scale) -> None:
        self.x, self.y = x, y
        axes = self.axes
        for scale, axis, set_scale, set_limits in (
            (x, axes.xaxis, axes.set_xscale, axes.set_xlim),
            (y, axes.yaxis, axes.set_yscale, axes.set_ylim),
        ):
            # The limits come first, since a log scale rejects the negative ones of a blank panel.
            if not scale.log and axis.get_scale() != "linear":
                set_scale("linear")
            set_limits(*scale.limits)
            if scale.log:
                set_scale("log")
            axis.set_major_locator(NullLocator())
            axis.set_minor_locator(NullLocator())


def _padded(limits: Limits, room: float) -> Limits:
    start, end = limits
    # Rounding leaves a trace of room in the direction that needs none, which would move a zero.
    if abs(room) < 1e-14 * abs(end - start):
        return limits
    return (start + room, end - room) if end < start else (start - room, end + room)
