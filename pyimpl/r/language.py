"""Values, indexing, operators and the functions that build and reshape them."""

from pyimpl.base.as_matrix import as_matrix as as_matrix
