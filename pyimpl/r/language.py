"""Values, indexing, operators and the functions that build and reshape them."""

from pyimpl.base.as_matrix import as_matrix as as_matrix
from pyimpl.base.constants import LETTERS as LETTERS
from pyimpl.base.constants import NA as NA
from pyimpl.base.constants import Inf as Inf
from pyimpl.base.constants import NA_character_ as NA_character_
from pyimpl.base.constants import NA_complex_ as NA_complex_
from pyimpl.base.constants import NA_integer_ as NA_integer_
from pyimpl.base.constants import NA_real_ as NA_real_
from pyimpl.base.constants import NaN as NaN
from pyimpl.base.constants import letters as letters
from pyimpl.base.constants import pi as pi
from pyimpl.base.operators import extract as extract
from pyimpl.base.operators import extract_element as extract_element
from pyimpl.base.operators import field as field
from pyimpl.base.operators import set_element as set_element
from pyimpl.base.operators import set_field as set_field
from pyimpl.base.operators import set_subset as set_subset
from pyimpl.base.operators import span as span
from pyimpl.values.arguments import MISSING as MISSING
from pyimpl.values.arguments import named as named
from pyimpl.values.value import NULL as NULL
