from pathlib import Path

from pyimpl.values.registry import FUNCTIONS
from rref.conformance.reference import case_counts, reference_page

PAGE = Path(__file__).parents[3] / "docs" / "reference.md"


def test_the_page_is_current(session):
    current = PAGE.read_text("utf-8") == reference_page(case_counts(session))
    assert current, "run: python -m rref.conformance.reference"


def test_every_function_has_a_case(session):
    # No case can call replicate: see tests/pyimpl/base/test_replicate.py.
    assert sorted(set(FUNCTIONS) - set(case_counts(session))) == ["replicate"]
