"""Each generated file, with the text that it should have."""

from collections.abc import Iterator
from pathlib import Path

from pyimpl.values import r_facts
from rref.generate import facts, namespaces, reference
from rref.ruff import run_ruff
from rref.session import Session


def generated_files(session: Session, root: Path) -> Iterator[tuple[Path, str]]:
    """`root` is the checkout."""
    namespaces.import_library()
    for name, source in (
        ("r", namespaces.r_source()),
        ("plain/functions", namespaces.plain_source()),
    ):
        path = root / "pyimpl" / f"{name}.py"
        place = ("--config", str(root / "pyproject.toml"), "--stdin-filename", str(path))
        ordered = run_ruff(source, "check", "--select", "I,RUF022", "--fix-only", *place)
        yield path, run_ruff(ordered, "format", *place)
    yield root / "pyimpl/values" / r_facts.TABLE.name, facts.facts_text(session)
    yield root / "pyimpl/values" / r_facts.NAMES.name, facts.names_text(session)
    yield root / "docs/reference.md", reference.reference_page(reference.case_counts(session))
