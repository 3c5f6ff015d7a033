"""Printing and formatting."""

from pyimpl.base.format import format as format
from pyimpl.base.options import getOption as getOption
from pyimpl.base.options import options as options
from pyimpl.base.print import noquote as noquote
from pyimpl.base.print import print as print
from pyimpl.base.round import round as round
from pyimpl.base.round import signif as signif
from pyimpl.base.round import zapsmall as zapsmall
