"""The stages between a parsed script and its Python, in order."""

from dataclasses import replace
from pathlib import Path

from pyimpl.language.parser import Program
from rref.session import Session
from rref.translate import resolve_calls as resolve_calls
from rref.translate import resolve_syntax as resolve_syntax
from rref.translate.analyse.facts import analyse
from rref.translate.desugar import bound_names, desugar
from rref.translate.housekeeping import Housekeeping
from rref.translate.lower.module import lower
from rref.translate.parsing import deep_recursion, parse
from rref.translate.resolve import Resolver, linked
from rref.translate.script import read_script
from rref.translate.surroundings import Surroundings
from rref.translate.translation import Translation


def translate(program: Program, surroundings: Surroundings) -> Translation:
    """Nothing of the script runs, and none of its data is read."""
    with deep_recursion():
        housekeeping = Housekeeping(surroundings, bound_names(program.statements))
        statements = [housekeeping.top_level(node) for node in program.statements]
        own = bound_names(statements)
        statements = [desugar(node, own) for node in statements]
        module = linked(Resolver(statements, own).resolved(statements))
        return lower(analyse(module), replace(program, statements=statements))


def translated(session: Session, program: Program, folder: Path) -> Translation:
    return translate(
        program, Surroundings(folder.resolve(), lambda path: parse(session, read_script(path)))
    )
