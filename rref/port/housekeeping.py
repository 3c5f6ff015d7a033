"""Statements that manage R itself: packages, data sets, the workspace and the editor."""

import sys
from collections.abc import Callable
from dataclasses import replace

from pyimpl.runtime.data_sets import data_set_names
from rref.port import symbols
from rref.port.calls import PACKAGES
from rref.port.context import Context
from rref.port.expressions import expression
from rref.port.syntax import Argument, Node, deparse, walk

_INSTALLING = ("install.packages", "installed.packages", "update.packages")
_IN_A_GUARD = {
    *_INSTALLING,
    "if",
    "for",
    "{",
    "(",
    "!",
    "<-",
    "[",
    "%in%",
    "==",
    ">",
    "c",
    "any",
    "all",
}
_IN_A_GUARD |= {
    "library",
    "require",
    "requireNamespace",
    "lapply",
    "sapply",
    "invisible",
    "rownames",
}
_IN_A_GUARD |= {"length", "setdiff", "is.element", "suppressWarnings", "suppressMessages"}
_LOADING = ("library", "require")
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
_QUIET = ("suppressMessages", "suppressPackageStartupMessages", "suppressWarnings")
# R attaches these along with vegan.
_HARMLESS = ("permute", "lattice")
# These only set how a document looks, so R need not have them.
_FOR_DOCUMENTS = ("knitr", "rmarkdown")
# Alone on a line, these only show something about the session or the machine.
_ABOUT_THE_SESSION = (
    "sessionInfo",
    "getwd",
    "list.files",
    "dir",
    "search",
    "citation",
    "date",
    "Sys.time",
    "Sys.Date",
    "packageVersion",
    "args",
)
# Options that change no value, with the settings for which that holds; None is any.
_IDLE_OPTIONS = {"stringsAsFactors": ("F", "FALSE"), "warn": ("-1", "0", "1")} | dict.fromkeys(
    ("repr.plot.width", "repr.plot.height", "repos", "prompt", "continue", "timeout")
)
_STATE = ("abb", "area", "center", "division", "name", "region", "x77")


def _mentions(node: Node, *names: str) -> bool:
    return any(part.name in names and part.kind in ("call", "symbol") for part in walk(node))


def reason_to_drop(context: Context, node: Node) -> str | None:
    """Why this statement has no place in the port, if it has none."""
    if node.kind != "call" or symbols.own_function(context, node.name)[0]:
        return None
    if node.calls(*_FOR_THE_EDITOR):
        return f"{node.name} is for an interactive R"
    if node.calls("{") or (node.calls("<-") and node.operands[-1].kind == "function"):
        return None
    # A loop or branch that does other work too is translated, and only the installing dropped.
    calls_made = {part.name for part in walk(node) if part.kind == "call"}
    if calls_made & set(_INSTALLING) and calls_made <= _IN_A_GUARD:
        return "it installs R packages"
    only_loads = calls_made <= _IN_A_GUARD - {"<-"} | set(_QUIET) and _mentions(node, *_LOADING)
    if (
        node.calls("lapply", "sapply", "invisible")
        and only_loads
        and calls_made & {"lapply", "sapply"}
    ):
        return "it loads R packages"
    if node.callee is not None and _mentions(node.callee, "opts_chunk", "opts_knit", "knit_hooks"):
        return "it sets how knitr shows chunks"
    loaded = _unquieted(node)
    if loaded.calls(*_LOADING) and any(part.name in _FOR_DOCUMENTS for part in loaded.operands):
        return "the package only lays out documents"
    if node.calls("data", *_LOADING) and all(name == "package" for name, _ in node.arguments):
        return "it lists what R has"
    if node.calls("setwd") and node.arguments:
        if _mentions(node, "getActiveDocumentContext", "getSourceEditorContext"):
            return "it asks RStudio for the script's folder"
        folder = node.operands[0]
        if folder.kind == "string" and not context.surroundings.enter_folder(folder.name):
            return "the folder is not there"
    return None


def _is_idle_option(option: Argument) -> bool:
    settings = _IDLE_OPTIONS.get(option.name, ())
    return settings is None or deparse(option.node) in settings


def at_top_level(context: Context, node: Node) -> Node | None:
    """What there is to port of a top-level statement, whose value is only shown."""
    if node.kind == "call" and symbols.own_function(context, node.name)[0]:
        return node
    shown = node.operands[0] if node.calls("print") and len(node.arguments) == 1 else node
    if shown.kind == "symbol" and symbols.is_function(context, shown):
        context.note(node, "dropped: it shows a function's R code")
    elif node.calls(*_ABOUT_THE_SESSION) and all(part.is_name for part in node.operands):
        context.note(node, "dropped: it describes the R session")
    elif node.calls("system.time") and len(node.arguments) == 1:
        context.note(replace(node, column=node.column + 1), "the time taken is not shown")
        return replace(node, name="invisible")
    elif node.calls("options") and any(map(_is_idle_option, node.arguments)):
        if kept := tuple(option for option in node.arguments if not _is_idle_option(option)):
            return replace(node, arguments=kept)
        context.note(node, "dropped: these options change no result")
    else:
        return node
    return None


def _library(context: Context, node: Node) -> None:
    context.has_vegan |= any(part.name == "vegan" for part in node.operands)
    if not node.arguments or not node.operands[0].is_name or node.argument("character.only"):
        context.note(node, "dropped: it loads R packages")
    elif node.operands[0].name not in (*PACKAGES, *_HARMLESS):
        context.refuse(node, f"the package {node.operands[0].name}")


def _data(context: Context, node: Node) -> None:
    for name, part in node.arguments:
        if name == "package":
            continue
        if not name and part.is_name and part.name == "state":
            for each in _STATE:
                _define(context, f"state.{each}", f"r.data('state.{each}')")
            continue
        if name or not part.is_name or part.name not in data_set_names():
            context.refuse(part, f"the data set {deparse(part)}")
            continue
        _define(context, part.name, f"r.data({part.name!r})")


def _define(context: Context, name: str, text: str) -> None:
    if context.scope is not context.top:
        context.preamble.append(f"{context.variable(name, context.top)} = {text}")
    else:
        context.write(f"{context.variable(name, context.top)} = {text}")
    context.top.assigned[name].append(None)
    context.top.defined[name] = None


def _load(context: Context, node: Node) -> None:
    file = node.operands[0] if len(node.arguments) == 1 else node
    names = context.surroundings.loaded_names(file.name) if file.kind == "string" else None
    if names is None or context.scope is not context.top:
        context.refuse(node, "load of a file that is not there to look into")
        return
    loaded = f"r.load({file.name!r})"
    if len(names) > 1:
        holder = context.names.fresh("loaded")
        context.write(f"{holder} = {loaded}")
        loaded = holder
    for name in names:
        _define(context, name, f"{loaded}[{name!r}]")


def _remove(context: Context, node: Node) -> None:
    """Python may keep the variables: a script that runs in R does not read them again."""
    listed = node.argument("list")
    if listed is not None and not listed.calls("ls"):
        names = [part.name for part in walk(listed) if part.kind == "string"]
    else:
        names = list(context.top.defined) if listed else [part.name for part in node.operands]
    for name in names if context.scope is context.top else ():
        context.top.defined.pop(name, None)
        if name in context.looked_for:
            context.write(f"globals().pop({context.variable(name)!r}, None)")


def _attach(context: Context, node: Node) -> None:
    table = node.operands[0] if node.arguments else node
    context.write(f"r.attach({expression(context, table).text}, {deparse(table)!r})")
    # In a loop or a function it may happen any number of times.
    context.attaches += 1 if context.is_unconditional else sys.maxsize


def _detach(context: Context, node: Node) -> None:
    named = [part.name if part.is_name else deparse(part) for part in node.operands[:1]]
    if not any(name.startswith("package:") for name in named):
        context.write(f"r.detach({', '.join(map(repr, named))})")
        context.attaches -= context.is_unconditional and context.attaches > 0


_HANDLERS: dict[str, Callable[[Context, Node], None]] = {
    "library": _library,
    "require": _library,
    "data": _data,
    "load": _load,
    "rm": _remove,
    "remove": _remove,
    "attach": _attach,
    "detach": _detach,
}


def _unquieted(node: Node) -> Node:
    while node.calls(*_QUIET) and node.arguments and _mentions(node.operands[0], *_LOADING):
        node = node.operands[0]
    return node


def handle(context: Context, node: Node) -> bool:
    """Translate the statement if it is one of these."""
    node = _unquieted(node)
    if not node.calls(*_HANDLERS) or symbols.own_function(context, node.name)[0]:
        return False
    _HANDLERS[node.name](context, node)
    return True
