"""Matrix algebra."""

from pyimpl.base.eigen import eigen as eigen
from pyimpl.base.is_symmetric import isSymmetric as isSymmetric
from pyimpl.base.lower_tri import lower_tri as lower_tri
from pyimpl.base.lower_tri import upper_tri as upper_tri
from pyimpl.base.matmult import crossprod as crossprod
from pyimpl.base.matmult import matmul as matmul
from pyimpl.base.matmult import tcrossprod as tcrossprod
from pyimpl.base.solve import solve as solve
