"""How tightly R's operators bind, from the help page `?Syntax`."""

_LEVELS = (
    ("?",),
    ("=",),
    ("<-", "<<-", ":="),
    ("->", "->>"),
    ("~",),
    ("|", "||"),
    ("&", "&&"),
    ("!",),
    ("<", ">", "<=", ">=", "==", "!="),
    ("+", "-"),
    ("*", "/"),
    ("%%", "|>"),
    (":",),
    ("sign",),
    ("^",),
    ("$", "@", "[", "[["),
)
_POWER = {operator: level for level, group in enumerate(_LEVELS, start=1) for operator in group}
ASSIGNMENT, COMPARISON, POSTFIX = _POWER["="], _POWER["<"], _POWER["$"]
RIGHT_TO_LEFT = frozenset({"=", "<-", "<<-", ":=", "^"})
PREFIX_POWER = {"+": _POWER["sign"], "-": _POWER["sign"]} | {s: _POWER[s] for s in "!~?"}


def is_special(operator: str) -> bool:
    """Whether it is written between two percent signs."""
    return len(operator) > 1 and operator[0] == operator[-1] == "%"


def infix_power(operator: str) -> int:
    """0 for what does not stand between two operands."""
    if operator in ("!", "sign", "[", "[["):
        return 0
    return _POWER["%%"] if is_special(operator) else _POWER.get(operator, 0)
