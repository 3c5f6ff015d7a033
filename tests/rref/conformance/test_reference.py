from pathlib import Path

from pyimpl.runtime.registry import FUNCTIONS
from rref.generate.files import generated_files
from rref.generate.reference import case_counts

ROOT = Path(__file__).parents[3]


def test_the_generated_files_are_current(session):
    stale = [p.name for p, text in generated_files(session, ROOT) if p.read_text("utf-8") != text]
    assert stale == [], "run: python -m rref.generate"


def test_every_function_has_a_case(session):
    assert sorted(set(FUNCTIONS) - set(case_counts(session))) == []
