"""Making names valid and unique."""

import keyword
import re
import unicodedata
from collections.abc import Iterable

_SYNTACTIC = re.compile(r"(?:[^\W\d_]|\.(?!\d))[\w.]*")
_INVALID = re.compile(r"[^\w.]")
_RESERVED = re.compile(
    r"if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN"
    r"|NA(_(integer|real|complex|character)_)?"
)


def is_syntactic(name: str) -> bool:
    """Whether R code can use this name without backticks."""
    return bool(_SYNTACTIC.fullmatch(name)) and not _RESERVED.fullmatch(name)


def unique_names(names: Iterable[str], separator: str = ".") -> list[str]:
    """R's `make.unique`: a repeated name gains the next free number."""
    given = list(names)
    taken = set(given)
    counts: dict[str, int] = {}
    result = []
    for name in given:
        made = name
        while name in counts and made in taken:
            counts[name] += 1
            made = f"{name}{separator}{counts[name]}"
        counts.setdefault(name, 0)
        taken.add(made)
        result.append(made)
    return result


def valid_names(names: Iterable[str | None], unique: bool = False) -> list[str]:
    """R's `make.names`. Names that were valid already keep their spelling first."""
    given = list(names)
    valid = [name if name and is_syntactic(name) else _mended(name) for name in given]
    if unique:
        order = sorted(range(len(valid)), key=lambda i: valid[i] != given[i])
        for i, name in zip(order, unique_names([valid[i] for i in order]), strict=True):
            valid[i] = name
    return valid


def _mended(name: str | None) -> str:
    name = "NA" if name is None else name
    name = _INVALID.sub(".", name if _SYNTACTIC.match(name) else f"X{name}")
    return f"{name}." if _RESERVED.fullmatch(name) else name


def python_name(r_name: str) -> str:
    """The Python spelling of a function's or argument's name: `na.rm` is `na_rm`."""
    name = r_name.removesuffix(".").replace(".", "_")
    return f"{name}_" if keyword.iskeyword(name) else name


def is_keyword_name(name: str) -> bool:
    """Whether `name=...` in a Python call passes exactly this name."""
    normal = unicodedata.is_normalized("NFKC", name)
    return name.isidentifier() and normal and not keyword.iskeyword(name) and name != "__debug__"
