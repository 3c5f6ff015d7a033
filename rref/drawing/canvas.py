"""A fresh start for the graphics of both R and pyimpl."""

import contextlib
import io
import pickle
import warnings
from typing import TYPE_CHECKING, Self

from pyimpl.graphics.engine.devices import Device, current_device, recording
from pyimpl.graphics.plots.plot import plot_new, plot_window
from pyimpl.values import build
from pyimpl.values.conditions import FontWarning
from pyimpl.values.value import Value
from rref.comparison.result import Result, combine
from rref.drawing import r_device
from rref.drawing.from_r import page_from, read_r
from rref.drawing.judge import compare_pages, unequal, unjudged
from rref.drawing.model import Page
from rref.drawing.shapes import drawn_symbols, r_symbols, symbols_from
from rref.session import Session

if TYPE_CHECKING:
    from matplotlib.figure import Figure

INCHES = 7
DPI = 96


class Canvas:
    """Inside `with Canvas(session) as canvas:`, both sides draw off screen.

    The pages of every device are kept, and only devices opened by name write files. The methods
    are for use inside the block, as often as wanted: a page is read again only if it changed.
    """

    def __init__(self, session: Session) -> None:
        self.session = session
        self._figures: list[Figure] | None = None
        self._r_pages: dict[int, Page] = {}
        self._verdicts: dict[int, Result] = {}
        self._unread: list[str] = []
        # How many pages Python has drawn, and how many R has.
        self._counts = 0, 0
        # Those of the last comparison, from 0.
        self.changed_pages: set[int] = set()
        # What a reader of the last pictures should know.
        self.picture_notes: tuple[str, ...] = ()
        self._cleanup = contextlib.ExitStack()

    def __enter__(self) -> Self:
        self.session.call(r_device.OPEN, INCHES).unwrap()
        self._cleanup.callback(lambda: self.session.call(r_device.CLOSE).unwrap())
        self._figures = self._cleanup.enter_context(recording())
        self._r_pages, self._verdicts, self._unread, self._counts = {}, {}, [], (0, 0)
        return self

    def __exit__(self, *exception: object) -> None:
        self._figures = None
        self._cleanup.close()

    def compare(self) -> Result:
        """Judge all that pyimpl has drawn so far against all that R has."""
        self.compare_changes()
        return combine(
            [*unjudged("R", self._unread), *self._of_the_counts(), *self._verdicts.values()]
        )

    def compare_changes(self) -> Result | None:
        """Judge the pages that either side has changed since the last comparison, if any."""
        figures = self._open_figures()
        unread, read = read_r(self.session)
        # R notes a change of `par` on the old page before it begins a new one.
        read = [None if _same(page, self._r_pages.get(i)) else page for i, page in enumerate(read)]
        before, self._counts = self._counts, (len(figures), len(read))
        self._unread += unread
        results = [*unjudged("R", unread), *self._of_the_counts() * (before != self._counts)]
        self.changed_pages = {index for index, page in enumerate(read) if page is not None}
        self.changed_pages |= {index for index, figure in enumerate(figures) if figure.stale}
        for index, page in enumerate(read):
            if page is not None:
                self._r_pages[index] = page
                self._verdicts.pop(index, None)
            if index < len(figures) and (figures[index].stale or index not in self._verdicts):
                from rref.drawing.from_matplotlib import read_figure

                ours = read_figure(figures[index], r_symbols(self.session))
                figures[index].stale = False
                self._verdicts[index] = compare_pages(ours, self._r_pages[index], _where(index))
                results.append(self._verdicts[index])
        return combine(results) if results else None

    def r_has_drawn(self) -> bool:
        """Whether R has drawn since this was last asked. It reads no page, so it is quick."""
        return bool(self.session.call(r_device.HAS_DRAWN).unwrap())

    def record_of_r(self) -> Value:
        """All that R has drawn, for `compare_record`. No page may have been compared before."""
        unread, pages = self.session.call(r_device.READ, r_device.END_OF_STEP).unwrap().data
        return build.list_of([unread, pages, drawn_symbols(self.session)])

    def catch_up(self) -> set[int]:
        """Give Python blank pages for those that only R has drawn, and say which pages are off."""
        figures, changed = self._open_figures(), self.changed_pages
        while len(figures) < self._counts[1]:
            current_device().page = None
            plot_new()
            plot_window([0, 1], [0, 1])
        self.compare_changes()
        return changed | self.changed_pages

    def _of_the_counts(self) -> list[Result]:
        ours, theirs = self._counts
        return [] if ours == theirs else [unequal("plot, pages", [ours], [theirs])]

    def pictures(self) -> tuple[bytes, bytes]:
        """R's newest page and Python's, as PNG. A side that drew nothing gives a blank page."""
        figures = self._open_figures()
        page = figures[-1] if figures else Device().new_page()
        was_stale = page.stale
        ours = io.BytesIO()
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            page.savefig(
                ours, format="png", dpi=DPI, bbox_inches=page.bbox_inches, facecolor="auto"
            )
        self.picture_notes = tuple({str(w.message) for w in caught if w.category is FontWarning})
        page.stale = was_stale
        theirs = self.session.call(r_device.PICTURE, INCHES, DPI).unwrap()
        return _on_white(theirs.data.tobytes()), ours.getvalue()

    def _open_figures(self) -> "list[Figure]":
        if self._figures is None:
            raise RuntimeError("the canvas is not open: use it inside its `with` block")
        return self._figures


def compare_record(figures: "list[Figure]", record: Value) -> Result:
    """Judge pyimpl's pages against what `Canvas.record_of_r` gave. It needs no R."""
    from rref.drawing.from_matplotlib import read_figure

    unread, pages, drawn = record.data
    if len(figures) != len(pages):
        return unequal("plot, pages", [len(figures)], [len(pages)])
    symbols = symbols_from(drawn)
    results = (
        compare_pages(read_figure(figure, symbols), page_from(page, symbols), _where(index))
        for index, (figure, page) in enumerate(zip(figures, pages.data, strict=True))
    )
    return combine([*unjudged("R", unread.data.tolist()), *results])


def _where(index: int) -> str:
    return f"plot, page {index + 1}" if index else "plot"


def _same(page: Page | None, known: Page | None) -> bool:
    """Pages hold arrays, so they have no `==`."""
    return page is None or pickle.dumps(page) == pickle.dumps(known)


def _on_white(png: bytes) -> bytes:
    """A replayed page keeps the transparent background of the device that recorded it."""
    from matplotlib import image

    pixels = image.imread(io.BytesIO(png))
    if pixels.ndim < 3 or pixels.shape[2] < 4:
        return png
    opacity = pixels[..., 3:]
    opaque = io.BytesIO()
    image.imsave(opaque, (pixels[..., :3] * opacity + (1 - opacity)).clip(0, 1), format="png")
    return opaque.getvalue()
