"""What a statement's code shows of its variables: which are results, and which only serve."""

from pyimpl.language.tree import Node, root_of, walk

# These show little of a value, so what they give cannot vouch for it.
_GLANCES = (
    *("class", "colnames", "dim", "head", "length", "levels", "names", "ncol", "NCOL", "nrow"),
    *("NROW", "rownames", "str", "tail"),
)
_ABOUT_THE_SESSION = (
    "date",
    "getwd",
    "options",
    "par",
    "proc.time",
    "Sys.Date",
    "Sys.time",
    "system.time",
    "tempdir",
    "tempfile",
)


def is_about_the_session(node: Node) -> bool:
    """As `start <- Sys.time()` and `old <- par(...)` are."""
    return node.calls("<-") and node.operands[-1].calls(*_ABOUT_THE_SESSION)


def only_glanced_at(node: Node) -> set[str]:
    parts = list(walk(node))
    glanced = {part.operands[0] for part in parts if part.calls(*_GLANCES) and part.arguments}
    symbols = [part for part in parts if part.kind == "symbol"]
    return {s.name for s in symbols} - {s.name for s in symbols if s not in glanced}


def passing_names(node: Node) -> set[str]:
    """The variables that a loop sets only on the way to others."""
    passing: set[str] = set()
    loops = (part for part in walk(node, False) if part.calls("for", "while", "repeat"))
    for part in (inner for loop in loops for inner in walk(loop, into_functions=False)):
        is_assignment = part.calls("<-", "<<-") and part.arguments
        if is_assignment or part.calls("print", "cat", "message", "write.csv", "write.table"):
            passing |= {each.name for each in walk(part) if each.kind == "symbol"}
        if is_assignment:
            passing.discard(root_of(part.operands[0]).name)
    return passing


def functions_called(node: Node) -> set[str]:
    return {part.name for part in walk(node, into_functions=False) if part.kind == "call"}


def prints_on_a_condition(node: Node) -> bool:
    branches = (part for part in walk(node) if part.calls("if"))
    return any(
        inner.calls("cat", "message", "print", "writeLines")
        for each in branches
        for inner in walk(each)
    )


def keeps_state(node: Node) -> bool:
    """Whether the code may make variables that live on outside the workspace."""
    scopes = (part for part in walk(node) if part.kind == "function" or part.calls("local"))
    inner = (each for scope in scopes for part in scope.operands for each in walk(part))
    closures = (each for each in inner if each.kind == "function")
    assigns_outside = any(part.calls("<<-") for each in closures for part in walk(each))
    makers = ("new.env", "environment", "list2env", "as.environment")
    return assigns_outside or any(part.calls(*makers) for part in walk(node))
