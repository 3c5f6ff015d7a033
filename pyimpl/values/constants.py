"""R's constants."""

import math
import string
import sys

from pyimpl.values import build
from pyimpl.values.na import MAX_INTEGER, NA_COMPLEX, NA_INTEGER, NA_REAL
from pyimpl.values.value import Constant, Value


def _constant(x: Value) -> Value:
    return Constant(x.type, x.data)


NA = _constant(build.logical(NA_INTEGER))
NA_integer_ = _constant(build.integer(NA_INTEGER))
NA_real_ = _constant(build.double(NA_REAL))
NA_complex_ = _constant(build.vector("complex", NA_COMPLEX))
NA_character_ = _constant(build.character([None]))
# Python's own NaN stands for NA.
NaN = _constant(build.double(math.nan))
Inf = _constant(build.double(math.inf))
pi = _constant(build.double(math.pi))
letters = _constant(build.character(list(string.ascii_lowercase)))
LETTERS = _constant(build.character(list(string.ascii_uppercase)))
_MONTHS = "January February March April May June July August September October November December"
month_name = _constant(build.character(_MONTHS.split()))
month_abb = _constant(build.character(month[:3] for month in _MONTHS.split()))

_Machine = build.record(
    {
        "double.eps": build.double(sys.float_info.epsilon),
        "double.neg.eps": build.double(sys.float_info.epsilon / 2),
        "double.xmin": build.double(sys.float_info.min),
        "double.xmax": build.double(sys.float_info.max),
        "double.base": build.integer(sys.float_info.radix),
        "double.digits": build.integer(sys.float_info.mant_dig),
        "double.min.exp": build.integer(sys.float_info.min_exp - 1),
        "double.max.exp": build.integer(sys.float_info.max_exp),
        "integer.max": build.integer(MAX_INTEGER),
    }
)
Machine = Constant("list", _Machine.data, _Machine.attrs)
