"""The arguments of `print.default`."""

from dataclasses import dataclass, field

from pyimpl.values.options import OPTIONS


@dataclass(frozen=True)
class Style:
    digits: int = field(default_factory=lambda: OPTIONS.digits)
    quote: bool = True
    right: bool = False
    na_print: str | None = None
    gap: int = 1
    max: int = field(default_factory=lambda: OPTIONS.max_print)
    width: int = field(default_factory=lambda: OPTIONS.width)


def omitted(*counts: tuple[int, str, str]) -> str:
    """The line that ends a printout cut at `max.print`, from counts and their two nouns."""
    listed = " and ".join(f"{n} {one if n == 1 else many}" for n, one, many in counts if n)
    return f" [ reached 'max' / getOption(\"max.print\") -- omitted {listed} ]"
