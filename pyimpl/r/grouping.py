"""Grouping, reshaping and comparing."""

from pyimpl.base.frames.reshaping import data_matrix as data_matrix
from pyimpl.base.frames.reshaping import expand_grid as expand_grid
from pyimpl.base.frames.reshaping import rep_len as rep_len
from pyimpl.base.frames.reshaping import stack as stack
from pyimpl.base.frames.reshaping import toeplitz as toeplitz
from pyimpl.base.strings.abbreviate import abbreviate as abbreviate
from pyimpl.base.strings.format_c import formatC as formatC
from pyimpl.base.vectors.all_equal import all_equal as all_equal
from pyimpl.base.vectors.all_equal import identical as identical
from pyimpl.base.vectors.complex import complex_
from pyimpl.base.vectors.factor import ordered as ordered
from pyimpl.base.vectors.matching import is_element as is_element
from pyimpl.base.vectors.predicates import is_function as is_function
from pyimpl.stats.models.aggregate import aggregate as aggregate
from pyimpl.stats.models.aggregate import rowsum as rowsum

complex = complex_
