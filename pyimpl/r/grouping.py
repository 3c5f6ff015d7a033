"""Grouping, reshaping and comparing."""

from pyimpl.base.abbreviate import abbreviate as abbreviate
from pyimpl.base.all_equal import all_equal as all_equal
from pyimpl.base.all_equal import identical as identical
from pyimpl.base.complex import complex_
from pyimpl.base.factor import ordered as ordered
from pyimpl.base.format_c import formatC as formatC
from pyimpl.base.matching import is_element as is_element
from pyimpl.base.predicates import is_function as is_function
from pyimpl.base.reshaping import data_matrix as data_matrix
from pyimpl.base.reshaping import expand_grid as expand_grid
from pyimpl.base.reshaping import rep_len as rep_len
from pyimpl.base.reshaping import stack as stack
from pyimpl.base.reshaping import toeplitz as toeplitz
from pyimpl.stats.aggregate import aggregate as aggregate
from pyimpl.stats.aggregate import rowsum as rowsum

complex = complex_
