import ast
from pathlib import Path

import rref.translate
from pyimpl.runtime.registry import FUNCTIONS

# The ways in which the translator asks which function a call is of.
ASKING = ("calls", "is_of", "rule", "_mentions")


def names_asked_for(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] in ASKING:
            yield from (each.value for each in node.args if isinstance(each, ast.Constant))
        if isinstance(node, ast.Compare) and ast.unparse(node.left).endswith("r_name"):
            yield from (each.value for each in ast.walk(node) if isinstance(each, ast.Constant))


def test_the_translator_names_only_the_language_itself():
    files = Path(rref.translate.__file__).parent.rglob("*.py")
    names = {name for file in files for name in names_asked_for(file.read_text("utf-8"))}
    assert {"UseMethod", "[["} <= names
    words = {name for name in names & FUNCTIONS.keys() if name[0].isalpha()}
    language = ("pyimpl.runtime.", "pyimpl.language.")
    assert [n for n in words if not FUNCTIONS[n].function.__module__.startswith(language)] == []
