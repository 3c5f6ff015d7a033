"""R values as bytes: version 2 of R's own serialisation format, in native byte order.

R reads and writes it in C, exactly. Only vectors and lists cross as themselves; the worker
boxes everything else in a list that carries the attribute `BOX_MARK`.
"""

from rref.wire.decode import decode as decode
from rref.wire.encode import encode as encode
from rref.wire.encode import needs_unboxing as needs_unboxing
