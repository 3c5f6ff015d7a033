"""Devices: where pages go, and the state that lasts from one call to the next."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from pyimpl.graphics.engine.colours import PALETTE
from pyimpl.graphics.engine.parameters import POINTS_PER_INCH, Par, Sides
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.na import Array

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from pyimpl.graphics.engine.panels import Panel

# Fewer than the 20 figures at which pyplot warns.
_WINDOWS_KEPT = 16
_FILE_BACKENDS = ("agg", "cairo", "pdf", "pgf", "ps", "svg", "template")
_MOST_DEVICES = 62


class Arrangement(NamedTuple):
    """R's `layout`: figures, numbered from 1, that cover the cells of an uneven grid."""

    cells: Array
    widths: Array
    heights: Array
    respect: bool

    def share(self, figure: int, room: Array) -> Array:
        """The corners of a figure, as fractions of a region that measures `room`."""
        rows, columns = np.nonzero(self.cells[::-1] == figure)
        across, up = (np.cumsum([0, *lengths]) for lengths in (self.widths, self.heights[::-1]))
        low, high = (columns.min(), rows.min()), (columns.max() + 1, rows.max() + 1)
        total = np.array([across[-1], up[-1]])
        share: Array = np.array([[across[i], up[j]] for i, j in (low, high)]) / total
        if self.respect:
            share = 0.5 + (share - 0.5) * (total / room) / (total / room).max()
        return share


class Device:
    """Draws on figures that pyplot knows nothing of, and keeps none of them.

    `size` is in inches. A region is its lower left and upper right corners, as fractions of the
    page. `panel` is the plot that low-level functions add to.
    """

    name = "pdf"
    dots_per_inch: float = POINTS_PER_INCH

    def __init__(self, size: tuple[float, float] = (7, 7), par: Par | None = None) -> None:
        self.size = size
        self.par = par or Par()
        self.panel: Panel | None = None
        # The figure and margins of `panel`, unless that is on the caller's own Axes.
        self._placed: tuple[list[float], Sides] | None = None
        self.page: Figure | None = None
        # What `par(plt=)` puts in the place of the region inside the margins.
        self.chosen_plot: Array | None = None
        self.divide(1, 1)

    def new_page(self) -> Figure:
        """An empty figure of this device's size."""
        from matplotlib.figure import Figure

        page = Figure(self.size)
        page.set_layout_engine("none")
        return page

    def close(self) -> None:
        """Finish what has been drawn."""

    def divide(self, rows: int, columns: int, by_row: bool = True) -> None:
        """Lay out the following pages as a grid of figures."""
        self.grid, self.by_row = (rows, columns), by_row
        self.arrangement: Arrangement | None = None
        self.cell = self.last_cell = rows * columns - 1
        # What `par(fig=)` puts in the place of the grid's cell.
        self.chosen_figure: Array | None = None

    def arrange(self, arrangement: Arrangement) -> None:
        """Join the cells of the grid into figures."""
        self.arrangement = arrangement
        self.cell = self.last_cell = int(arrangement.cells.max()) - 1

    @property
    def place(self) -> tuple[int, int]:
        """The row and column of the current figure, from 0."""
        if self.arrangement is not None:
            row, column = np.argwhere(self.arrangement.cells == self.cell + 1).min(axis=0).tolist()
            return row, column
        rows, columns = self.grid
        return divmod(self.cell, columns) if self.by_row else divmod(self.cell, rows)[::-1]

    @property
    def turns_page(self) -> bool:
        """Whether the next plot starts a page."""
        is_last = self.cell == self.last_cell
        return self.page is None or (is_last and not self.par.new)

    def inner_region(self) -> Array:
        return self._inside(np.array([[0.0, 0.0], [1.0, 1.0]]), self.par.oma)

    def figure_share(self) -> Array:
        """The figure's corners as fractions of the inner region."""
        if self.chosen_figure is not None:
            return self.chosen_figure
        if self.arrangement is not None:
            room = np.ptp(self.inner_region(), axis=0) * self.size
            return self.arrangement.share(self.cell + 1, room)
        (row, column), (rows, columns) = self.place, self.grid
        cell = np.array([[column, rows - row - 1], [column + 1, rows - row]])
        share: Array = cell / (columns, rows)
        return share

    def figure_region(self) -> Array:
        low, high = self.inner_region()
        region: Array = low + self.figure_share() * (high - low)
        return region

    def plot_region(self) -> Array:
        figure = self.figure_region()
        if self.chosen_plot is not None:
            chosen: Array = figure[0] + self.chosen_plot * (figure[1] - figure[0])
            return chosen
        region = self._inside(figure, self.par.mar)
        if self.par.pty == "s":
            side = ((region[1] - region[0]) * self.size).min()
            region = region.mean(axis=0) + np.array([[-side], [side]]) / 2 / self.size
        return region

    def _inside(self, region: Array, lines: Sides) -> Array:
        below, left, above, right = np.array(lines) * self.par.line_height / POINTS_PER_INCH
        inside: Array = region + np.array([[left, below], [-right, -above]]) / self.size
        return inside

    def new_panel(self, axes: Axes | None = None) -> Panel:
        """R's `plot.new`: the next cell of the grid, or else the caller's own Axes."""
        from matplotlib.transforms import Bbox

        from pyimpl.graphics.engine.panels import Panel, PanelAxes

        if axes is not None:
            self.panel, self._placed = Panel(axes), None
            return self.panel
        if self.page is None or self.turns_page:
            self.page, self.cell = self.new_page(), self.cell if self.par.new else 0
            self.page.set_facecolor(self.par.bg if self.par.bg[3] else "white")
            if _devices.pages is not None:
                _devices.pages.append(self.page)
        elif not self.par.new:
            self.cell += 1
        self.par, self.panel = replace(self.par, new=False), None
        low, high = self.plot_region()
        if (high <= low).any():
            raise RError("figure margins too large")
        axes = self.page.add_axes(PanelAxes(self.page, (*low, *(high - low)), facecolor="none"))
        self.panel, self._placed = Panel(axes, Bbox(self.figure_region())), self._placing()
        return self.panel

    def current_panel(self) -> Panel:
        if self.panel is None:
            raise RError("plot.new has not been called yet")
        if self._placed is not None and self._placed != (placing := self._placing()):
            if self._placed[0] != placing[0]:
                self.panel = self.panel.moved(self.figure_region())
            self.panel.plot_region, self._placed = self.plot_region(), placing
        return self.panel

    def framed_panel(self, outer: bool = False) -> Panel:
        """The current panel, to add to its frame or else to the `outer` margin."""
        if self.current_panel().has_moved and not outer:
            raise Unsupported("an axis, box or title for a plot whose layout has since changed")
        return self.current_panel()

    def _placing(self) -> tuple[list[float], Sides]:
        return self.figure_region().round(9).ravel().tolist(), self.par.mar

    def unused_panel(self) -> Panel:
        """The current plot's region, ready for other scales. What is drawn there stays."""
        panel = self.current_panel()
        self.panel = panel.overlay() if panel.roles else panel
        return self.panel


class ScreenDevice(Device):
    """Each page is a pyplot figure, for `plt.show()`, `plt.savefig()` and notebooks.

    Old pages are closed, so that a loop does not pile up figures: with no screen all but the
    newest, with windows all but the newest 16. Their Axes can still be saved by whoever holds
    them. A notebook shows and closes all of a cell's figures itself.
    """

    name = "matplotlib"

    def __init__(self, size: tuple[float, float] = (7, 7), par: Par | None = None) -> None:
        super().__init__(size, par)
        self._open: list[Figure] = []

    def new_page(self) -> Figure:
        from matplotlib import pyplot

        page = pyplot.figure(figsize=self.size, layout="none")
        if "inline" not in pyplot.get_backend().lower():
            self._open.append(page)
            self._keep(_WINDOWS_KEPT if has_screen() else 1)
        return page

    def close(self) -> None:
        self._keep(0)

    def _keep(self, count: int) -> None:
        while len(self._open) > count:
            from matplotlib import pyplot

            pyplot.close(self._open.pop(0))


def has_screen() -> bool:
    from matplotlib import pyplot

    return pyplot.get_backend().lower() not in _FILE_BACKENDS


@dataclass
class Devices:
    """The open devices by R's numbers, in which 1 stands for none.

    `default` opens one where none is named. `pages`, if a list, collects the pages of them all.
    """

    default: Callable[[tuple[float, float], Par], Device] = ScreenDevice
    pages: list[Figure] | None = None
    by_number: dict[int, Device] = field(default_factory=dict)
    current: int = 1
    palette: tuple[str, ...] = PALETTE

    def open(self, device: Device) -> None:
        if len(self.by_number) == _MOST_DEVICES:
            raise RError("too many open devices")
        self.current = min(set(range(2, len(self.by_number) + 3)) - self.by_number.keys())
        device.par = replace(device.par, palette=self.palette)
        self.by_number[self.current] = device

    def after(self, number: int) -> int:
        return min(
            (n for n in self.by_number if n > number), default=min(self.by_number, default=1)
        )

    def close(self, number: int) -> None:
        if device := self.by_number.pop(number, None):
            if number == self.current:
                self.current = self.after(number)
            device.close()

    def close_all(self) -> None:
        for number in list(self.by_number):
            self.close(number)


_devices = Devices()


def open_devices() -> Devices:
    return _devices


def current_device() -> Device:
    if _devices.current == 1:
        _devices.open(_devices.default((7, 7), Par()))
    return _devices.by_number[_devices.current]


@contextlib.contextmanager
def recording() -> Iterator[list[Figure]]:
    """Start afresh for a while, off screen, and collect the pages of every device."""
    global _devices
    pages: list[Figure] = []
    outer, _devices = _devices, Devices(Device, pages)
    try:
        yield pages
    finally:
        inner, _devices = _devices, outer
        inner.close_all()
