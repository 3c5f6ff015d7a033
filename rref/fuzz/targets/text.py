"""`cat`, `str`, `table` and `write.csv`."""

from rref.fuzz.targets import TABLES, VECTORS, Target

TARGETS = [
    Target("cat(x, fill = 30)", x=VECTORS),
    Target("str(x)", x=TABLES | VECTORS),
    Target('table(x = x, useNA = "ifany")', x=VECTORS),
    Target("prop.table(as.matrix(x), 1)", x=TABLES),
    Target("write.csv(x)", x=TABLES | VECTORS),
]
