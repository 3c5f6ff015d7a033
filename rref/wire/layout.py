"""The constants of the format, from the manual "R Internals", section "Serialization Formats"."""

import struct

from pyimpl.values.value import RType

# The format's version, the R that wrote it and the oldest R that reads it.
HEADER = b"B\n" + struct.pack("=3i", 2, 0x040000, 0x020300)

SYMBOL, PAIR, STRING, NIL, REFERENCE = 1, 2, 9, 254, 255
CODE_OF_TYPE: dict[RType, int] = {
    "logical": 10,
    "integer": 13,
    "double": 14,
    "complex": 15,
    "character": 16,
    "list": 19,
    "raw": 24,
}
TYPE_OF_CODE = {code: type_ for type_, code in CODE_OF_TYPE.items()}

IS_OBJECT, HAS_ATTRIBUTES, HAS_TAG = 1 << 8, 1 << 9, 1 << 10
BYTES, LATIN1, UTF8 = 2 << 12, 4 << 12, 8 << 12

BOX_MARK = ".rref.box"
MAX_NESTING = 100


class Verbatim(str):
    """A string that is not plain UTF-8 in R. It goes back with the bytes and the mark it had."""

    stored: bytes
    mark: int
