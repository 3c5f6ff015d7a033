"""Plots."""

from pyimpl.graphics.files import pdf as pdf
from pyimpl.graphics.files import png as png
from pyimpl.graphics.files import dev_new as dev_new
from pyimpl.graphics.files import dev_cur as dev_cur
from pyimpl.graphics.files import dev_off as dev_off
from pyimpl.graphics.files import graphics_off as graphics_off
from pyimpl.graphics.files import plot_as_script as plot_as_script
from pyimpl.graphics.frame import axis as axis
from pyimpl.graphics.frame import box as box
from pyimpl.graphics.frame import title as title
from pyimpl.graphics.frame import mtext as mtext
from pyimpl.graphics.frame import grid as grid
from pyimpl.graphics.par import par as par
from pyimpl.graphics.plot import plot as plot
from pyimpl.graphics.plot import plot_default as plot_default
from pyimpl.graphics.plot import plot_new as plot_new
from pyimpl.graphics.plot import plot_window as plot_window
from pyimpl.graphics.points import points as points
from pyimpl.graphics.points import lines as lines
from pyimpl.graphics.shapes import abline as abline
from pyimpl.graphics.shapes import segments as segments
from pyimpl.graphics.shapes import arrows as arrows
from pyimpl.graphics.shapes import rect as rect
from pyimpl.graphics.shapes import polygon as polygon
from pyimpl.graphics.text import text as text
