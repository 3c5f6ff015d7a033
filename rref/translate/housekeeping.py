"""Statements that manage R itself: packages, data sets, other files, the session and the editor.

They become plain R, or a mark that says what to drop, refuse or load.
"""

from collections.abc import Collection
from dataclasses import replace

from pyimpl.language.deparse import deparse
from pyimpl.language.tree import Argument, Node, call, constant, symbol, walk
from pyimpl.runtime.data_sets import data_set_names
from pyimpl.runtime.registry import FUNCTIONS
from pyimpl.runtime.roles import Quoted, WorkingFolder
from pyimpl.runtime.traits import PURE
from pyimpl.values import build
from rref.translate.desugar import placed
from rref.translate.surroundings import Surroundings

# The marks, which no R code can spell. Each holds a reason or a name as a string.
DROPPED, REFUSED, LOADED, DATA_SET = "<dropped>", "<refused>", "<loaded>", "<data set>"

_DEEPEST_SOURCE = 10
_INSTALLING = ("install.packages", "installed.packages", "update.packages")
_LOADING = ("library", "require")
_ASKING = ("require", "requireNamespace")
_QUIET = ("suppressMessages", "suppressPackageStartupMessages", "suppressWarnings")
# The operand from which on a keyword holds statements.
_FIRST_STATEMENT = {"{": 0, "repeat": 0, "if": 1, "while": 1, "for": 2}
_SYNTAX = ("if", "for", "{", "(", "function", "&&", "||")
_FOR_THE_EDITOR = (
    "savePlot",
    "View",
    "?",
    "help",
    "help.search",
    "flush.console",
    "gc",
    "Sys.sleep",
)
# What needs no function of pyimpl's: R attaches the first two along with vegan.
_HARMLESS = ("permute", "lattice", "datasets", "methods", "magrittr")
# These only set how a document looks, so R need not have them.
_FOR_DOCUMENTS = ("knitr", "rmarkdown")
# Alone on a line, these only show something about the session or the machine.
_ABOUT_THE_SESSION = (
    *("sessionInfo", "getwd", "list.files", "dir", "search", "citation", "date", "Sys.time"),
    *("Sys.Date", "packageVersion", "args"),
)


def is_known_package(name: str) -> bool:
    return name in _HARMLESS or any(entry.package == name for entry in FUNCTIONS.values())


def _mark(kind: str, text: str, place: Node) -> Node:
    return placed(call(kind, constant(text)), place)


def _mentions(node: Node, *names: str) -> bool:
    return any(part.name in names and part.kind in ("call", "symbol") for part in walk(node))


class Housekeeping:
    def __init__(self, surroundings: Surroundings, own: Collection[str]) -> None:
        self.surroundings, self.own = surroundings, own

    def top_level(self, node: Node, depth: int = 0) -> Node:
        """A statement of the script, whose value is only shown."""
        if node.name not in self.own:
            if node.calls(*_ABOUT_THE_SESSION) and all(part.word for part in node.operands):
                return _mark(DROPPED, "it describes the R session", node)
            if node.calls("system.time") and len(node.arguments) == 1:
                untimed = _mark(DROPPED, "the time taken", replace(node, column=node.column + 1))
                return placed(call("{", self.statement(node.operands[0]), untimed), node)
            if node.calls("source") and (sourced := self._sourced(node, depth)) is not None:
                return sourced
        return self.statement(node)

    def _sourced(self, node: Node, depth: int) -> Node | None:
        """`source("file.R")` becomes that file's statements, which print nothing by themselves."""
        path = node.operands[0].string if len(node.arguments) == 1 else None
        program = self.surroundings.sourced(path) if path and depth < _DEEPEST_SOURCE else None
        if program is None:
            return None
        inner = (_moved_to(self.top_level(part, depth + 1), node) for part in program.statements)
        return placed(call("invisible", placed(call("{", *inner), node)), node)

    def statement(self, node: Node) -> Node:
        if node.kind == "call" and node.name not in self.own:
            if (reason := self._reason_to_drop(node)) is not None:
                return _mark(DROPPED, reason, node)
            if (loading := _unquieted(node)).calls(*_LOADING):
                return _library(loading, node)
            if node.calls("data"):
                return placed(call("{", *_data_sets(node)), node)
        return self.expression(node)

    def expression(self, node: Node) -> Node:
        if node.kind not in ("call", "function"):
            return node
        if node.callee is None and node.name not in self.own:
            if node.calls("interactive"):
                return placed(constant(build.logical(False)), node)
            if node.calls(*_ASKING) and node.arguments and is_known_package(node.operands[0].word):
                return placed(constant(build.logical(True)), node)
            if node.name in FUNCTIONS and FUNCTIONS[node.name].with_role(Quoted):
                return node
        start = (
            len(node.arguments) - 1 if node.kind == "function" else _FIRST_STATEMENT.get(node.name)
        )
        operands = [
            self.expression(part) if start is None or at < start else self.statement(part)
            for at, part in enumerate(node.operands)
        ]
        callee = node.callee and self.expression(node.callee)
        if callee is node.callee and all(
            a is b for a, b in zip(operands, node.operands, strict=True)
        ):
            return node
        return placed(replace(node.with_operands(operands), callee=callee), node)

    def _reason_to_drop(self, node: Node) -> str | None:
        """Why this statement has no place in the port, if it has none."""
        if node.calls(*_FOR_THE_EDITOR):
            return f"{node.name} is for an interactive R"
        if node.callee is not None and _mentions(
            node.callee, "opts_chunk", "opts_knit", "knit_hooks"
        ):
            return "it sets how knitr shows chunks"
        loaded = _unquieted(node)
        if loaded.calls(*_LOADING) and any(part.word in _FOR_DOCUMENTS for part in loaded.operands):
            return "the package only lays out documents"
        if node.calls("data", *_LOADING) and all(name == "package" for name, _ in node.arguments):
            return "it lists what R has"
        entry = FUNCTIONS.get(node.name)
        if entry is not None and entry.with_role(WorkingFolder) and node.arguments:
            if _mentions(node, "getActiveDocumentContext", "getSourceEditorContext"):
                return "it asks RStudio for the script's folder"
            if (folder := node.operands[0].string) and not self.surroundings.enter_folder(folder):
                return "the folder is not there"
        return None if node.calls("{") else self._about_packages(node, loaded)

    def _about_packages(self, node: Node, loaded: Node) -> str | None:
        """Of a loop or branch that does other work too, only the installing is dropped."""
        if not _mentions(node, *_INSTALLING, *_LOADING) or loaded.calls(*_LOADING):
            return None
        if node.calls("<-", "=") and node.operands[-1].kind == "function":
            return None
        called = {part.name for part in walk(node) if part.kind == "call"}
        others = called - {*_INSTALLING, *_LOADING, *_ASKING, *_QUIET, *_SYNTAX}
        works = {
            n for n in others if n in self.own or n not in FUNCTIONS or FUNCTIONS[n].effects != PURE
        }
        if called & set(_INSTALLING) and works <= {"<-", "="}:
            return "it installs R packages"
        passes_it = any(part.kind == "symbol" and part.name in _LOADING for part in walk(node))
        return "it loads R packages" if passes_it and not works else None


def _unquieted(node: Node) -> Node:
    while node.calls(*_QUIET) and node.arguments and _mentions(node.operands[0], *_LOADING):
        node = node.operands[0]
    return node


def _library(node: Node, place: Node) -> Node:
    name = node.operands[0].word if node.arguments else ""
    if not name or node.argument("character.only"):
        return _mark(DROPPED, "it loads R packages", place)
    if is_known_package(name):
        return _mark(LOADED, name, place)
    return _mark(REFUSED, f"the package {name}", node)


def _data_sets(node: Node) -> list[Node]:
    """An assignment for each data set. One name may stand for all that begin with it and a dot."""
    found = []
    for tag, part in node.arguments:
        known = data_set_names()
        names = (
            [part.word]
            if part.word in known
            else sorted(n for n in known if n.startswith(f"{part.word}."))
        )
        if tag != "package" and (tag or not names):
            found.append(_mark(REFUSED, f"the data set {deparse(part)}", part))
        elif not tag:
            loads = (call("<<-", symbol(name), _mark(DATA_SET, name, part)) for name in names)
            found += (placed(each, part) for each in loads)
    return found


def _moved_to(node: Node, place: Node) -> Node:
    arguments = tuple(Argument(name, _moved_to(part, place)) for name, part in node.arguments)
    callee = node.callee and _moved_to(node.callee, place)
    line, column = place.line, place.column + 1
    return replace(
        node, arguments=arguments, callee=callee, line=line, column=column, last_line=line
    )
