"""The tree of objects in a file that R has saved, by the parser of the `rdata` package.

That parser lacks a few kinds of object and misreads others. They are supplied here.
"""

import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from rdata.parser import DEFAULT_ALTREP_MAP, RObject, RObjectInfo, RObjectType
from rdata.parser._ascii import ParserASCII
from rdata.parser._binary import ParserBinary
from rdata.parser._parser import parse_r_object_info
from rdata.parser._xdr import ParserXDR

# The parser takes a few of Python's frames for each element of a pairlist, such as each variable.
_MOST_FRAMES = 2_000_000
_PARSERS: dict[bytes, Any] = {b"X": ParserXDR, b"A": ParserASCII, b"B": ParserBinary}
_KIND = RObjectType
# The namespace of base R, and the value of a promise that has none yet.
_WITHOUT_CONTENT = (250, 252)
# A package's environment, which is saved by its name as a namespace is.
_PACKAGE = 248
_IN_BYTE_CODE = (_KIND.BCODE, _KIND.BCREPDEF, _KIND.LANG, _KIND.LIST, _KIND.ATTRLANG)


def _info(kind: RObjectType) -> RObjectInfo:
    return RObjectInfo(kind, False, False, False, 0, 0)


def _sequence(kind: RObjectType) -> Callable[[Any], tuple[RObjectInfo, Any]]:
    def expand(state: Any) -> tuple[RObjectInfo, Any]:
        count, start, step = state.value
        return _info(kind), start + step * np.arange(int(count))

    return expand


_COMPACT_FORMS = {
    **DEFAULT_ALTREP_MAP,
    b"compact_intseq": _sequence(_KIND.INT),
    b"compact_realseq": _sequence(_KIND.REAL),
    b"wrap_list": DEFAULT_ALTREP_MAP[b"wrap_real"],
    # R saves `as.character(numbers)` as the numbers, which rdata would spell in Python's way.
    b"deferred_string": lambda state: (_info(_KIND.STR), state.value[0]),
}


class _Mended:
    """Stands before one of rdata's parsers, and looks at each object's flags first."""

    _flags_seen: int | None = None

    def parse_int(self) -> int:
        flags, self._flags_seen = self._flags_seen, None
        return super().parse_int() if flags is None else flags  # type: ignore[misc]

    def parse_R_object(
        self: Any, known: Any = None, shared: Any = None, info_int: Any = None
    ) -> Any:
        parse = super().parse_R_object  # type: ignore[misc]
        known = [] if known is None else known
        if info_int == _KIND.BCREPREF.value:
            # Byte code is only passed over, so its shared parts need not be found again.
            return RObject(_info(_KIND.NIL), self.parse_int(), None)
        if info_int == _KIND.ATTRLIST.value:
            info_int = _KIND.ATTRLANG.value
        if info_int is not None and _KIND(info_int) in _IN_BYTE_CODE:
            return parse(known, shared, info_int)
        flags = self.parse_int()
        if flags & 0xFF in _WITHOUT_CONTENT:
            return RObject(_info(_KIND.ENV), None, None)
        if flags & 0xFF == _KIND.RAW.value:
            info, content = parse_r_object_info(flags), self.parse_bytes(self.parse_int())
            return RObject(info, content, self.parse_R_object(known) if info.attributes else None)
        if flags & 0xFF == _PACKAGE:
            flags = _KIND.NAMESPACE.value
        self._flags_seen = flags
        return parse(known)

    def _parse_array_values(self, dtype: Any, length: int) -> Any:
        return _whole(super()._parse_array_values(dtype, length), length)  # type: ignore[misc]

    def parse_string(self, length: int) -> Any:
        return _whole(super().parse_string(length), length)  # type: ignore[misc]

    def parse_bytes(self: Any, count: int) -> Any:
        if isinstance(self, ParserASCII):
            return np.array([int(self._readline(), 16) for _ in range(count)], np.uint8)
        return np.frombuffer(self.parse_string(count), np.uint8)


def _whole(content: Any, length: int) -> Any:
    """rdata takes whatever is left of a file that was cut short."""
    if len(content) != length:
        raise EOFError("the file ends too soon")
    return content


def parse(content: bytes) -> Any:
    """`content` starts with the letter of its format."""
    letter, _, rest = content.partition(b"\n")
    kind = type("Parser", (_Mended, _PARSERS[letter.rstrip(b"\r")]), {})
    parser = kind(memoryview(rest), expand_altrep=True, altrep_constructor_dict=_COMPACT_FORMS)
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, _MOST_FRAMES))
    try:
        return parser.parse_all()
    finally:
        sys.setrecursionlimit(limit)
