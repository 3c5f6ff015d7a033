"""`pdf`, `png` and their kin, and opening and closing devices."""

from __future__ import annotations

import atexit
import itertools
import math
import os
import re
from typing import TYPE_CHECKING, Any

from pyimpl.graphics.engine.arguments import first_number
from pyimpl.graphics.engine.colours import colours
from pyimpl.graphics.engine.devices import Device, ScreenDevice, has_screen, open_devices
from pyimpl.graphics.engine.parameters import POINTS_PER_INCH, Par
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.shorthands import synonyms
from pyimpl.runtime.traits import Effects
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, is_absent, match_arg, text, whole
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.value import NULL, Value

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_PIXELS = 32767


class FileDevice(Device):
    """Writes each page when the next begins. A `%d` in the name is the number of the file."""

    def __init__(self, name: str, pattern: str, size: tuple[float, float], par: Par) -> None:
        super().__init__(size, par)
        self.name = name
        if not re.fullmatch(r"[^%]*(%[#0 +-]*\d*[di][^%]*)?", pattern.replace("%%", "")):
            argument = "'filename'" if name != "pdf" else f"'file' argument '{pattern}'"
            raise RError(f"invalid {argument}")
        self._pattern, self._folder = os.path.expanduser(pattern), os.getcwd()
        self._written = 0
        self._book: Any = None
        self.saving: dict[str, Any] = {}
        atexit.register(self.close)

    def next_path(self) -> str:
        numbers = (self._written + 1,) if "%" in self._pattern.replace("%%", "") else ()
        return os.path.join(self._folder, self._pattern % numbers)

    def bind_pages(self) -> None:
        """Put all pages into one PDF."""
        from matplotlib.backends.backend_pdf import PdfPages

        self._book = PdfPages(self.next_path())

    def new_page(self) -> Figure:
        self._write()
        if not os.path.isdir(os.path.dirname(self.next_path())):
            raise RError(f"could not open file '{self._pattern}'", "There is no such folder.")
        return super().new_page()

    def close(self) -> None:
        atexit.unregister(self.close)
        self._write()
        if self._book is not None:
            self._book.close()

    def _write(self) -> None:
        page, self.page = self.page, None
        if page is None:
            return
        # The user's own settings for `savefig` must not crop the page.
        settings: dict[str, Any] = {"bbox_inches": page.bbox_inches, "dpi": self.dots_per_inch}
        settings["facecolor"] = "auto" if self.par.bg[3] else "none"
        was_stale = page.stale
        if self._book is not None:
            self._book.savefig(page, **settings)
        else:
            page.savefig(self.next_path(), format=self.name, **settings, **self.saving)
            self._written += 1
        # Rendering marks a figure as unchanged, which whoever records it would take at its word.
        page.stale = was_stale


def _size(width: Input, height: Input) -> tuple[float, float]:
    size = first_number(width, 7), first_number(height, 7)
    if min(size) <= 0:
        raise RError(f"invalid width={size[0]:g} or height={size[1]:g}")
    return size


def _par(pointsize: Input, bg: Input) -> Par:
    red, green, blue, opacity = colours(as_value("transparent" if bg is MISSING else bg))[
        0
    ].tolist()
    return Par(ps=math.floor(first_number(pointsize, 12)), bg=(red, green, blue, opacity))


_PDF_REFUSED = (
    *("family", "title", "fonts", "version", "paper", "encoding", "fg", "pagecentre"),
    *("colormodel", "useDingbats", "useKerning", "fillOddEven", "compress", "timestamp"),
    *("producer", "author"),
)


@r_function(
    "pdf",
    package="grDevices",
    refused=_PDF_REFUSED,
    invisible=True,
    effects=Effects.DRAWS,
    plain="as is",
)
def pdf(
    file: Input = MISSING,
    width: Input = MISSING,
    height: Input = MISSING,
    onefile: Input = MISSING,
    *,
    bg: Input = MISSING,
    pointsize: Input = MISSING,
) -> Value:
    """Draw to a PDF file until `dev_off`, or nowhere if `file` is None. Sizes are in inches."""
    size, par = _size(width, height), _par(pointsize, bg)
    together = onefile is MISSING or condition(onefile)
    if file is MISSING:
        file = "Rplots.pdf" if together else "Rplot%03d.pdf"
    if is_absent(file):
        open_devices().open(Device(size, par))
        return NULL
    name = _file_name(file, "file")
    device = FileDevice("pdf", name, size, par)
    if not os.path.isdir(os.path.dirname(device.next_path())):
        device.close()
        raise RError(f"cannot open file '{name}'", "There is no such folder.")
    if together:
        device.bind_pages()
    open_devices().open(device)
    return NULL


@r_function(
    "png",
    package="grDevices",
    refused=("type", "antialias"),
    invisible=True,
    effects=Effects.DRAWS,
    plain="as is",
)
def png(
    filename: Input = "Rplot%03d.png",
    width: Input = 480,
    height: Input = 480,
    units: Input = "px",
    pointsize: Input = 12,
    bg: Input = "white",
    res: Input = math.nan,
) -> Value:
    """Draw to PNG files until `dev_off`."""
    _open_bitmap("png", filename, width, height, units, _par(pointsize, bg), res)
    return NULL


@r_function(
    "jpeg",
    package="grDevices",
    refused=("type", "antialias"),
    invisible=True,
    effects=Effects.DRAWS,
    plain="as is",
)
def jpeg(
    filename: Input = "Rplot%03d.jpeg",
    width: Input = 480,
    height: Input = 480,
    units: Input = "px",
    pointsize: Input = 12,
    quality: Input = 75,
    bg: Input = "white",
    res: Input = math.nan,
) -> Value:
    """Draw to JPEG files until `dev_off`."""
    saving = {"pil_kwargs": {"quality": whole(quality, "quality")}}
    _open_bitmap("jpeg", filename, width, height, units, _par(pointsize, bg), res).saving = saving
    return NULL


_COMPRESSIONS = {"none": "raw", "rle": "packbits", "lzw": "tiff_lzw", "zip": "tiff_adobe_deflate"}


@r_function(
    "tiff",
    package="grDevices",
    refused=("type", "antialias"),
    invisible=True,
    effects=Effects.DRAWS,
    plain="as is",
)
def tiff(
    filename: Input = "Rplot%03d.tiff",
    width: Input = 480,
    height: Input = 480,
    units: Input = "px",
    pointsize: Input = 12,
    compression: Input = "none",
    bg: Input = "white",
    res: Input = math.nan,
) -> Value:
    """Draw to TIFF files until `dev_off`. `compression` is "none", "rle", "lzw" or "zip"."""
    if (method := text(compression, "compression")) not in _COMPRESSIONS:
        raise Unsupported(f"the compression '{method}'")
    saving = {"pil_kwargs": {"compression": _COMPRESSIONS[method]}}
    _open_bitmap("tiff", filename, width, height, units, _par(pointsize, bg), res).saving = saving
    return NULL


_SVG_REFUSED = ("onefile", "family", "antialias", "symbolfamily")


@r_function(
    "svg",
    package="grDevices",
    refused=_SVG_REFUSED,
    invisible=True,
    effects=Effects.DRAWS,
    plain="as is",
)
def svg(
    filename: Input = "Rplot%03d.svg",
    width: Input = 7,
    height: Input = 7,
    pointsize: Input = 12,
    *,
    bg: Input = "white",
) -> Value:
    """Draw to SVG files until `dev_off`. Sizes are in inches."""
    name = _file_name(filename, "filename")
    open_devices().open(FileDevice("svg", name, _size(width, height), _par(pointsize, bg)))
    return NULL


def _open_bitmap(
    kind: str, filename: Input, width: Input, height: Input, units: Input, par: Par, res: Input
) -> FileDevice:
    unit, dpi = match_arg(units, ("in", "px", "cm", "mm")), first_number(res, 0)
    if unit != "px" and not dpi:
        raise RError("'res' must be specified unless 'units = \"px\"'")
    dpi = int(dpi) or POINTS_PER_INCH
    per_unit = {"in": dpi, "px": 1, "cm": dpi / 2.54, "mm": dpi / 25.4}[unit]
    across, up = (int(length * per_unit) for length in _size(width, height))
    if dpi < 0 or not 0 < min(across, up) <= max(across, up) <= _MOST_PIXELS:
        raise Unsupported(f"a picture of {across} by {up} pixels at {dpi} to the inch")
    name = _file_name(filename, "filename")
    device = FileDevice(kind, name, (across / dpi, up / dpi), par)
    device.dots_per_inch = dpi
    open_devices().open(device)
    return device


def _file_name(file: Input, argument: str) -> str:
    return os.fspath(file) if isinstance(file, os.PathLike) else text(file, argument)


@r_function("dev.new", package="grDevices", invisible=True, effects=Effects.DRAWS, plain="as is")
def dev_new(
    *,
    width: Input = 7,
    height: Input = 7,
    pointsize: Input = 12,
    title: Input = None,
    noRStudioGD: Input = False,
) -> Value:
    """Open another default device. `title` and `noRStudioGD` concern R's windows only."""
    devices = open_devices()
    devices.open(devices.default(_size(width, height), _par(pointsize, MISSING)))
    return NULL


@r_function("dev.cur", package="grDevices", effects=Effects.DRAWS, plain="as is")
def dev_cur() -> Value:
    """The number of the current device, named by its kind."""
    devices = open_devices()
    name = "null device" if devices.current == 1 else devices.by_number[devices.current].name
    return build.integer([devices.current]).with_attrs({"names": build.character(name)})


@r_function("dev.off", package="grDevices", effects=Effects.DRAWS, plain="as is")
def dev_off(which: Input = MISSING) -> Value:
    """Close a device, which finishes its file, and give the one that is now current."""
    devices = open_devices()
    number = devices.current if which is MISSING else whole(which, "which")
    if number == 1:
        raise RError("cannot shut down device 1 (the null device)")
    devices.close(number)
    return dev_cur()


@r_function(
    "graphics.off", package="grDevices", invisible=True, effects=Effects.DRAWS, plain="as is"
)
def graphics_off() -> Value:
    """Close every device."""
    open_devices().close_all()
    return NULL


def plot_as_script() -> None:
    """From now on, let plots outlast the program, as those of an R script do.

    With no screen they go to `Rplots.pdf`, and those of further devices to `Rplots1.pdf` and so
    on. With one, the windows stay open at the end.
    """
    devices = open_devices()
    if devices.default is ScreenDevice:
        devices.default = _script_device


def _script_device(size: tuple[float, float], par: Par) -> Device:
    if has_screen():
        from matplotlib import pyplot

        atexit.unregister(pyplot.show)
        atexit.register(pyplot.show)
        return ScreenDevice(size, par)
    name = "Rplots.pdf"
    if _script_files:
        names = (f"Rplots{number}.pdf" for number in itertools.count(1))
        name = next(n for n in names if n not in _script_files and not os.path.exists(n))
    _script_files.add(name)
    device = FileDevice("pdf", name, size, par)
    device.bind_pages()
    return device


_script_files: set[str] = set()


synonyms("dev.new", "x11", "X11", "windows", "win.graph", "quartz")
