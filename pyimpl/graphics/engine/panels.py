"""A panel: one plot region with its coordinate system."""

import contextlib
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import Collection
from matplotlib.text import Text
from matplotlib.ticker import NullLocator
from matplotlib.transforms import Bbox, ScaledTranslation, Transform, TransformedBbox

from pyimpl.graphics.engine.parameters import POINTS_PER_INCH, Par
from pyimpl.graphics.engine.scales import Scale, scale_for
from pyimpl.values.conditions import FontWarning
from pyimpl.values.na import Array

Limits = tuple[float, float]

# One layer for all marks, so that what is drawn later lies on top, as in R.
_MARKS, _FRAME = 2, 2.5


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
                warnings.warn(
                    f"No font has some characters of this plot; {advice}", FontWarning, stacklevel=1
                )


class Panel:
    """Starts blank, as after R's `plot.new`: no ticks, no frame, and both scales from 0 to 1."""

    def __init__(self, axes: Axes, figure_region: Bbox | None = None) -> None:
        self.axes = axes
        self.figure_region = figure_region or Bbox.unit()
        # The parts of the frame drawn so far, and "" if there are marks.
        self.roles: set[str] = set()
        # The `xpd` of the last mark, and the part of the page to which that was clipped.
        self.clipping: tuple[bool | None, Bbox] | None = None
        self.has_moved = False
        # Where `par` has the plot region now, if its margins or layout have changed since.
        self.plot_region: Array | None = None
        for spine in axes.spines.values():
            spine.set_visible(False)
        for axis in (axes.xaxis, axes.yaxis):
            axis.grid(False, which="both")
        self.set_scales(Scale(), Scale())

    @property
    def size(self) -> tuple[float, float]:
        """The width and height of the plot region, in points."""
        box = self.axes.bbox.transformed(self.axes.figure.dpi_scale_trans.inverted())
        return box.width * POINTS_PER_INCH, box.height * POINTS_PER_INCH

    @property
    def stretch(self) -> Array:
        """R measures a character by the region that `par` has now, and not by the plot's own."""
        if self.plot_region is None:
            return np.ones(2)
        stretch: Array = self.axes.get_position().size / np.ptp(self.plot_region, axis=0)
        return stretch

    def shift(self, right: float, up: float) -> Transform:
        """A move by so many points."""
        inches = right / POINTS_PER_INCH, up / POINTS_PER_INCH
        return ScaledTranslation(*inches, self.axes.figure.dpi_scale_trans)

    def add(self, artist: Artist, par: Par, role: str = "") -> None:
        """Add a mark in the data's coordinates, or the part of the frame that `role` names."""
        self.roles.add(role)
        artist.set(zorder=_FRAME if role else _MARKS, gid=role or None)
        if role and not isinstance(artist, Text):
            artist.set_transform(self.axes.transAxes)
        if isinstance(artist, Collection):
            self.axes.add_collection(artist, autolim=False)
        else:
            self.axes.add_artist(artist)
        artist.set_clip_on(not role and par.xpd is not None)
        if par.xpd:
            artist.set_clip_box(self._on_page(self.figure_region))
        # R sets its clipping anew only when `xpd` changes, even if the plot region has moved.
        if role:
            self.clipping = None
        elif self.clipping is None or self.clipping[0] != par.xpd:
            own = self.axes.get_position(original=True)
            region = own if self.plot_region is None else Bbox(self.plot_region)
            self.clipping = par.xpd, self.figure_region if par.xpd else region
        if self.clipping is not None and self.plot_region is not None:
            artist.set_clip_box(self._on_page(self.clipping[1]))

    def keep_in_figure(self, text: Text, par: Par) -> None:
        """A title ends at the figure's edge, unless `xpd` is NA."""
        if par.xpd is not None and self.figure_region.bounds != (0, 0, 1, 1):
            text.set_clip_on(True)
            text.set_clip_box(self._on_page(self.figure_region))

    def moved(self, figure_region: Array) -> "Panel":
        """After a change of layout, R keeps the scales and the plot's share of its figure."""
        page, old = self.axes.figure, self.figure_region.get_points()
        share = (self.axes.get_position(original=True).get_points() - old[0]) / np.ptp(old, axis=0)
        low, high = figure_region[0] + share * np.ptp(figure_region, axis=0)
        axes = page.add_axes(PanelAxes(page, (*low, *(high - low)), facecolor="none"))
        panel = Panel(axes, Bbox(figure_region))
        panel.set_scales(self.x, self.y)
        panel.clipping, panel.has_moved = self.clipping, True
        return panel

    def _on_page(self, region: Bbox) -> TransformedBbox:
        return TransformedBbox(region, self.axes.figure.transSubfigure)

    def fractions_of(self, region: Bbox) -> Array:
        """The corners of a part of the page, where the plot region runs from 0 to 1."""
        return self.axes.transAxes.inverted().transform(self._on_page(region).get_points())

    def clip_region(self, par: Par) -> Array:
        """The corners of what `xpd` lets marks reach, in the data's coordinates."""
        corners = np.array([[0.0, 0.0], [1.0, 1.0]])
        if par.xpd is not False:
            corners = self.fractions_of(self.figure_region if par.xpd else Bbox.unit())
        return self.from_points(corners * self.size)

    def shows(self, x: Array, y: Array) -> Array:
        """Which points the scales have a place for."""
        known: Array = np.isfinite(x) & np.isfinite(y)
        for scale, positions in ((self.x, x), (self.y, y)):
            if scale.log:
                known &= positions > 0
        return known

    def to_points(self, x: Array, y: Array) -> Array:
        """Pairs of distances from the lower left corner of the plot region."""
        pairs: Array = np.stack([self.x.fractions(x), self.y.fractions(y)], axis=-1) * self.size
        return pairs

    def from_points(self, pairs: Array) -> Array:
        along = pairs / self.size
        return np.stack([self.x.positions(along[..., 0]), self.y.positions(along[..., 1])], axis=-1)

    def overlay(self) -> "Panel":
        """A blank panel in the same place, for another coordinate system."""
        page = self.axes.figure
        axes = page.add_axes(PanelAxes(page, self.axes.get_position().bounds, facecolor="none"))
        return Panel(axes, self.figure_region)

    def set_window(self, xlim: Limits, ylim: Limits, log: str, asp: float, par: Par) -> None:
        """R's `plot.window`. `asp` counts only if it is positive and both scales are linear."""
        keeps_aspect = 0 < asp < float("inf") and not log
        if keeps_aspect:
            xlim, ylim = self._widened(xlim, ylim, asp)
        self.set_scales(
            scale_for(xlim, "x" in log, par.xaxs == "r", 1, int(par.lab[0])),
            scale_for(ylim, "y" in log, par.yaxs == "r", 2, int(par.lab[1])),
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

    def set_scales(self, x: Scale, y: Scale) -> None:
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
