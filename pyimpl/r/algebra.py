"""Matrix algebra."""

from pyimpl.base.linalg.eigen import eigen as eigen
from pyimpl.base.linalg.is_symmetric import isSymmetric as isSymmetric
from pyimpl.base.linalg.lower_tri import lower_tri as lower_tri
from pyimpl.base.linalg.lower_tri import upper_tri as upper_tri
from pyimpl.base.linalg.matmult import crossprod as crossprod
from pyimpl.base.linalg.matmult import matmul as matmul
from pyimpl.base.linalg.matmult import tcrossprod as tcrossprod
from pyimpl.base.linalg.solve import solve as solve
