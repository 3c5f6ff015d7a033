"""Printing and formatting."""

from pyimpl.base.vectors.format import format as format
from pyimpl.base.vectors.options import getOption as getOption
from pyimpl.base.vectors.options import options as options
from pyimpl.base.vectors.print import noquote as noquote
from pyimpl.base.vectors.print import print as print
from pyimpl.base.vectors.round import round as round
from pyimpl.base.vectors.round import signif as signif
from pyimpl.base.vectors.round import zapsmall as zapsmall
