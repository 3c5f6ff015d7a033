import ast
import json
import re
import subprocess
import sys

import rref
from pyimpl.language.parser import parse_program
from rref.cli import main
from rref.fuzz.programs.grammar import program
from rref.fuzz.programs.search import fuzz_translator
from rref.translate.emit import emit
from rref.translate.lower import assignments
from rref.translate.stages import translate
from rref.translate.surroundings import Surroundings

SEEDS = range(400)
# Unused or reused variables, needless tests, calls as defaults, and closures made in loops.
AS_IN_THE_SCRIPT = {"F841", "PLW0127", "PLR1704", "B020", "RUF034", "PLR0133", "SIM208", "B008", "B023"}  # fmt: skip


def test_generated_programs_do_what_r_does():
    with rref.Session() as session:
        finding = fuzz_translator(session, SEEDS)
    assert finding.difference is None
    # A translator that refused all, or a grammar whose programs all fail, would show no difference.
    assert finding.runs["agrees"] > 0.7 * finding.runs.total()


def test_ports_pass_ruffs_default_rules(tmp_path):
    marked = set()
    for seed in SEEDS[:60]:
        translation = translate(parse_program(program(seed)), Surroundings(tmp_path, None))
        text = emit(translation, "program.R").text
        (tmp_path / f"port_{seed}.py").write_text(text, "utf-8")
        marked.update(*(rules.split(", ") for rules in re.findall("# noqa: (.*)", text)))
    command = [sys.executable, "-m", "ruff", "check", "--isolated", "--no-cache", str(tmp_path)]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout[:3000]
    assert marked <= AS_IN_THE_SCRIPT


def test_a_translator_that_forgets_to_copy_is_caught_with_a_short_program(monkeypatch, capsys):
    monkeypatch.setattr(assignments, "stored", lambda assign, value, context: value.as_value())
    assert main(["fuzz", "translator", "--seed", "1", "--examples", "400", "--json"]) == 1
    found = json.loads(capsys.readouterr().out)["functions"]["translator"]["disagreement"]
    assert found["r_text"] != found["python_text"]
    assert len(ast.parse(found["python_code"]).body) < 15
