"""What `pyimpl.r` has besides R's functions: constants, and what ports are written with."""

from pyimpl.base.frames.columns import attached, column, column_numbers
from pyimpl.base.vectors.print import show
from pyimpl.base.vectors.random import random_seed, set_random_seed
from pyimpl.graphics.plots.files import plot_as_script
from pyimpl.runtime.catching import attempt
from pyimpl.runtime.control import OTHERWISE, Break, Next, both, either, return_, switch
from pyimpl.runtime.data_sets import data
from pyimpl.runtime.functions import ABSENT, applicable, function
from pyimpl.runtime.laziness import current, default, dot, given, lazy
from pyimpl.runtime.match_fun import called_as, closure, first_function, not_rebound, written_dots
from pyimpl.runtime.reflection import code_of
from pyimpl.runtime.s3 import generic, method, method_for, print_method
from pyimpl.runtime.scopes import frame_of, not_found, script, unless_locked, variable
from pyimpl.runtime.state import isolated
from pyimpl.runtime.visibility import block, visible
from pyimpl.runtime.written import label, written
from pyimpl.values.arguments import MISSING, named
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.constants import (
    LETTERS,
    NA,
    Inf,
    Machine,
    NA_character_,
    NA_complex_,
    NA_integer_,
    NA_real_,
    NaN,
    letters,
    month_abb,
    month_name,
    pi,
)
from pyimpl.values.value import NULL, Value

__all__ = [
    "ABSENT",
    "LETTERS",
    "MISSING",
    "NA",
    "NULL",
    "OTHERWISE",
    "Break",
    "Inf",
    "Machine",
    "NA_character_",
    "NA_complex_",
    "NA_integer_",
    "NA_real_",
    "NaN",
    "Next",
    "RError",
    "Unsupported",
    "Value",
    "applicable",
    "attached",
    "attempt",
    "block",
    "both",
    "called_as",
    "closure",
    "code_of",
    "column",
    "column_numbers",
    "current",
    "data",
    "default",
    "dot",
    "either",
    "first_function",
    "frame_of",
    "function",
    "generic",
    "given",
    "isolated",
    "label",
    "lazy",
    "letters",
    "method",
    "method_for",
    "month_abb",
    "month_name",
    "named",
    "not_found",
    "not_rebound",
    "pi",
    "plot_as_script",
    "print_method",
    "random_seed",
    "return_",
    "script",
    "set_random_seed",
    "show",
    "switch",
    "unless_locked",
    "variable",
    "visible",
    "written",
    "written_dots",
]
