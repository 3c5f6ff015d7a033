"""Devices: where pages go, and the state that lasts from one call to the next."""

from __future__ import annotations

import contextlib
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from pyimpl.graphics.parameters import POINTS_PER_INCH, Par
from pyimpl.values.conditions import RError

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from pyimpl.graphics.panels import Panel

# Fewer than the 20 figures at which pyplot warns.
_WINDOWS_KEPT = 16
_FILE_BACKENDS = ("agg", "cairo", "pdf", "pgf", "ps", "svg", "template")
_PAGE_STYLE: dict[str, Any] = {"facecolor": "white", "layout": "none"}


class Device(ABC):
    """`size` is in inches. `panel` is the plot that low-level functions add to."""

    def __init__(self, size: tuple[float, float] = (7, 7)) -> None:
        self.size = size
        self.par = Par()
        self.panel: Panel | None = None
        self._page: Figure | None = None
        self._cells_used = 0

    @abstractmethod
    def new_page(self) -> Figure:
        """An empty figure of this device's size."""

    def new_panel(self, axes: Axes | None = None) -> Panel:
        """R's `plot.new`: the next cell of `mfrow`, or else the caller's own Axes."""
        from pyimpl.graphics.panels import Panel, PanelAxes

        if axes is None:
            rows, columns = self.par.mfrow
            cell = self._cells_used % (rows * columns)
            region = self._plot_region(*divmod(cell, columns))
            if self._page is None or cell == 0:
                self._page = self.new_page()
            self._cells_used = cell + 1
            axes = self._page.add_axes(PanelAxes(self._page, region, facecolor="none"))
        self.panel = Panel(axes)
        return self.panel

    def _plot_region(self, row: int, column: int) -> tuple[float, float, float, float]:
        """Left, bottom, width and height inside the margins, as fractions of the page."""
        rows, columns = self.par.mfrow
        line = self.par.line_height / POINTS_PER_INCH
        below, above = (lines * line / self.size[1] for lines in self.par.mar[::2])
        left, right = (lines * line / self.size[0] for lines in self.par.mar[1::2])
        width, height = 1 / columns - left - right, 1 / rows - below - above
        if width <= 0 or height <= 0:
            raise RError("figure margins too large")
        return column / columns + left, 1 - (row + 1) / rows + below, width, height


class MemoryDevice(Device):
    """Keeps its pages as figures that pyplot knows nothing of."""

    def __init__(self, size: tuple[float, float] = (7, 7)) -> None:
        super().__init__(size)
        self.pages: list[Figure] = []

    def new_page(self) -> Figure:
        from matplotlib.figure import Figure

        self.pages.append(Figure(self.size, **_PAGE_STYLE))
        return self.pages[-1]


class ScreenDevice(Device):
    """Each page is a pyplot figure, for `plt.show()`, `plt.savefig()` and notebooks.

    Old pages are closed, so that a loop does not pile up figures: with no screen all but the
    newest, with windows all but the newest 16. Their Axes can still be saved by whoever holds
    them. A notebook shows and closes all of a cell's figures itself.
    """

    def __init__(self) -> None:
        super().__init__()
        self._open: list[Figure] = []

    def new_page(self) -> Figure:
        from matplotlib import pyplot

        page = pyplot.figure(figsize=self.size, **_PAGE_STYLE)
        backend = pyplot.get_backend().lower()
        if "inline" not in backend:
            self._open.append(page)
            while len(self._open) > (1 if backend in _FILE_BACKENDS else _WINDOWS_KEPT):
                pyplot.close(self._open.pop(0))
        return page


_DEVICES: list[Device] = [ScreenDevice()]


def current_device() -> Device:
    return _DEVICES[-1]


@contextlib.contextmanager
def drawing_on(device: Device) -> Iterator[None]:
    """Make `device` the current one for a while."""
    _DEVICES.append(device)
    try:
        yield
    finally:
        _DEVICES.remove(device)
