"""A pair of fresh devices, one in R and one in pyimpl."""

import contextlib
import io
from typing import Self

from pyimpl.graphics.devices import MemoryDevice, drawing_on
from rref.comparison.result import Result
from rref.drawing import r_device
from rref.drawing.from_r import read_r
from rref.drawing.judge import compare_drawings
from rref.drawing.model import Drawing
from rref.drawing.shapes import r_symbols
from rref.session import Session

INCHES = 7
DPI = 96


class Canvas:
    """Inside `with Canvas(session) as canvas:`, both sides draw off screen and write no files.

    `compare` and `pictures` are for use inside the block, as often as wanted.
    """

    def __init__(self, session: Session) -> None:
        self.session = session
        self._device: MemoryDevice | None = None
        self._cleanup = contextlib.ExitStack()

    def __enter__(self) -> Self:
        self.session.call(r_device.OPEN, INCHES).unwrap()
        self._cleanup.callback(lambda: self.session.call(r_device.CLOSE).unwrap())
        self._device = MemoryDevice((INCHES, INCHES))
        self._cleanup.enter_context(drawing_on(self._device))
        return self

    def __exit__(self, *exception: object) -> None:
        self._device = None
        self._cleanup.close()

    def compare(self) -> Result:
        """Judge all that pyimpl has drawn so far against all that R has."""
        ours = Drawing()
        if figures := self._open_device().pages:
            from rref.drawing.from_matplotlib import read_figures

            ours = read_figures(figures, r_symbols(self.session))
        return compare_drawings(ours, read_r(self.session, INCHES))

    def pictures(self) -> tuple[bytes, bytes]:
        """R's last page and Python's, as PNG. A side that drew nothing gives a blank page."""
        device = self._open_device()
        page = device.pages[-1] if device.pages else MemoryDevice(device.size).new_page()
        ours = io.BytesIO()
        page.savefig(ours, format="png", dpi=DPI, bbox_inches=page.bbox_inches, facecolor="white")
        theirs = self.session.call(r_device.PICTURE, INCHES, DPI).unwrap()
        return _on_white(theirs.data.tobytes()), ours.getvalue()

    def _open_device(self) -> MemoryDevice:
        if self._device is None:
            raise RuntimeError("the canvas is not open: use it inside its `with` block")
        return self._device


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
