"""The harness can fail: each change to an example port that alters a result is caught.

What a port alters is judged apart from rref, by running it alone and looking at all that it leaves.
Every change is tried if RREF_TEST_SEEDS is more than 1, and else a seeded few.
"""

import ast
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from rref.cli import main

EXAMPLES = Path(__file__).parents[3] / "examples"
OTHER_OPERATOR = {ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Div, ast.Div: ast.Mult, ast.MatMult: ast.Mult, ast.Pow: ast.Mult}  # fmt: skip
# The port's text, its pages as pixels, and the variables that it never reads.
ALONE = """
import ast, hashlib, io, runpy, sys
from pyimpl.graphics.engine.devices import recording
names = [node for node in ast.walk(ast.parse(open(sys.argv[1], encoding="utf-8").read())) if isinstance(node, ast.Name)]
unread = {n.id for n in names} - {n.id for n in names if isinstance(n.ctx, ast.Load)}
with recording() as pages:
    variables = runpy.run_path(sys.argv[1])
print({name: variables[name] for name in sorted(unread & set(sys.argv[2:]))})
for page in pages:
    page.savefig(pixels := io.BytesIO(), format="raw")
    print(hashlib.sha256(pixels.getvalue()).hexdigest())
"""


def changes_of(node):
    """Each is a field of the node, and another content for it."""
    if isinstance(node, ast.BinOp) and type(node.op) in OTHER_OPERATOR:
        yield "op", OTHER_OPERATOR[type(node.op)]()
    elif isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield "value", not node.value
    elif isinstance(node, ast.Constant) and isinstance(node.value, int | float | str):
        yield "value", node.value + ("z" if isinstance(node.value, str) else 1)
    elif isinstance(node, ast.Call):
        for left_out in node.keywords:
            yield "keywords", [keyword for keyword in node.keywords if keyword is not left_out]
        if len(node.args) == 2:
            yield "args", node.args[::-1]


def mutants(name):
    tree = ast.parse((EXAMPLES / f"{name}.py").read_text("utf-8"))
    del tree.body[0]
    for node in list(ast.walk(tree)):
        for field, content in list(changes_of(node)):
            original = getattr(node, field)
            setattr(node, field, content)
            yield ast.unparse(tree)
            setattr(node, field, original)


def python(*arguments):
    environment = os.environ | {"PYTHONPATH": str(EXAMPLES.parent), "MPLBACKEND": "agg"}
    run = subprocess.run(
        [sys.executable, *arguments], capture_output=True, env=environment, check=False
    )
    return run.returncode, run.stdout


@pytest.mark.parametrize("name", ["swiss", "linear_algebra", "water_quality"])
def test_every_change_that_alters_a_result_is_caught(name, tmp_path, monkeypatch):
    for file in EXAMPLES.glob(f"{name}.*"):
        shutil.copy(file, tmp_path)
    monkeypatch.chdir(tmp_path)
    script, port = f"{name}.R", f"{name}.py"
    assert main(["diff", script, port, "--emit-test", "test_guard.py"]) == 0
    names = {
        n.id for n in ast.walk(ast.parse(Path(port).read_text("utf-8"))) if isinstance(n, ast.Name)
    }
    original, chosen = python("-c", ALONE, port, *names), list(mutants(name))
    assert original[0] == 0
    if int(os.environ.get("RREF_TEST_SEEDS", 1)) == 1:
        chosen = random.Random(1).sample(chosen, 3)
    altering, missed = 0, []
    for mutant in chosen:
        Path(port).write_text(mutant, "utf-8")
        if python("-c", ALONE, port, *names) != original:
            altering += 1
            guard, _ = python("-m", "pytest", "--rref=replay", "test_guard.py")
            missed += [mutant] * (main(["diff", script, port]) == 0 or guard != 1)
    print(f"MUTANTS {name}: {altering} of {len(chosen)} alter a result, {len(missed)} missed")
    assert altering and not missed
