"""Which of a port's functions and branches ran, by the lines of the R script."""

import ast
import copy
from collections.abc import Iterator
from dataclasses import dataclass

MARKER = "__rref_reached__"


@dataclass(frozen=True)
class Stretch:
    """Code that may or may not run. `function` is the name of one, and None for a branch."""

    line: int
    function: str | None
    parent: int | None


class Coverage:
    """Marks the statements of a port. Put `reach` among its variables, under the name `MARKER`."""

    def __init__(self, origins: dict[ast.AST, int]) -> None:
        self._origins = origins
        self._stretches: list[Stretch] = []
        self._of_statement: dict[int, range] = {}
        self._reached: set[int] = set()
        self.reach = self._reached.add

    def marked(self, index: int, statements: list[ast.stmt]) -> list[ast.stmt]:
        """A copy of the Python of this statement that notes what runs."""
        start, copies = len(self._stretches), copy.deepcopy(statements)
        lines = {
            twin: self._origins.get(node, 0)
            for pair in zip(statements, copies, strict=True)
            for node, twin in zip(*map(ast.walk, pair), strict=True)
        }
        handlers = {ast.unparse(node) for each in copies for node in _handlers(each)}
        for statement in copies:
            self._mark(statement, None, lines, handlers)
        self._of_statement[index] = range(start, len(self._stretches))
        return copies

    def missed(self, index: int) -> list[Stretch]:
        """What did not run in this statement, without what lies inside such a stretch."""
        return [
            stretch
            for number in self._of_statement.get(index, ())
            if number not in self._reached
            and (
                (stretch := self._stretches[number]).parent is None
                or stretch.parent in self._reached
            )
        ]

    def _mark(
        self, node: ast.AST, parent: int | None, lines: dict[ast.AST, int], handlers: set[str]
    ) -> None:
        function = None
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            name = node.name if isinstance(node, ast.FunctionDef) else ""
            # A handler that no condition calls is a branch that was not taken.
            # So is code that the port only puts off, such as the right side of `||`.
            is_decorated = isinstance(node, ast.FunctionDef) and bool(node.decorator_list)
            is_put_off = not (node.args.args or node.args.vararg or is_decorated)
            function = None if is_put_off or (name or ast.unparse(node)) in handlers else name
            function = "" if function and function.startswith("_") else function
        for field, content in ast.iter_fields(node):
            parts = [p for p in _listed(content) if isinstance(p, ast.AST)]
            number, line = parent, 0
            if field in ("body", "orelse") and parts and isinstance(node, _MAY_BE_SKIPPED):
                is_elif = field == "orelse" and _is_elif(node)
                line = 0 if is_elif else lines[node if function is not None else parts[0]]
            if line:
                number = len(self._stretches)
                self._stretches.append(Stretch(line, function, parent))
            within = number
            for before, part in zip([None, *parts], parts, strict=False):
                if isinstance(part, ast.stmt) and _may_jump(before) and lines[part]:
                    self._stretches.append(Stretch(lines[part], None, within))
                    within = len(self._stretches) - 1
                    content.insert(
                        content.index(part), ast.copy_location(ast.Expr(_note(within)), part)
                    )
                self._mark(part, within, lines, handlers)
            if line:
                note = _note(number)
                if isinstance(content, list):
                    content.insert(0, ast.copy_location(ast.Expr(note), content[0]))
                else:
                    setattr(node, field, ast.BoolOp(ast.Or(), [note, content]))


_WITH_HANDLERS = ("r.tryCatch", "r.withCallingHandlers", "r.withRestarts")
_MAY_BE_SKIPPED = (
    ast.FunctionDef,
    ast.Lambda,
    ast.If,
    ast.IfExp,
    ast.For,
    ast.While,
    ast.match_case,
)


def _note(number: int | None) -> ast.Call:
    return ast.Call(ast.Name(MARKER, ast.Load()), [ast.Constant(number)], [])


def _may_jump(node: ast.AST | None) -> bool:
    """Whether what follows this statement may be passed over."""
    if not isinstance(node, ast.If | ast.For | ast.While | ast.Match):
        return False
    return any(isinstance(part, ast.Return | ast.Break | ast.Continue) for part in ast.walk(node))


def _listed(content: object) -> list[object]:
    return content if isinstance(content, list) else [content]


def _is_elif(node: ast.AST) -> bool:
    """Its own branches are listed, so the `else` that holds it need not be."""
    return isinstance(node, ast.If) and len(node.orelse) == 1 and isinstance(node.orelse[0], ast.If)


def _handlers(statement: ast.stmt) -> Iterator[ast.expr]:
    for node in ast.walk(statement):
        if isinstance(node, ast.Call) and ast.unparse(node.func) in _WITH_HANDLERS:
            yield from (keyword.value for keyword in node.keywords)
