"""Judging the files that the two scripts wrote, by their content."""

import importlib
import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from pyimpl import r
from pyimpl.base.vectors.combine import named_elements
from pyimpl.values.value import Value
from rref.comparison.numbers import Tolerance, allowed_error
from rref.comparison.result import IDENTICAL, Result, combine, different
from rref.comparison.text import compare_text
from rref.diff.figures import figures_in_text, joined, symbols_in, words_in
from rref.diff.finding import Finding, Judge, Outcome, finding, left, python_only
from rref.diff.tables import Rows, comparable_tables, noise_in, rows_of
from rref.lockstep.files import is_picture
from rref.report.judgement import NO_PARTNER, NOT_JUDGED
from rref.sandbox.private_copy import PrivateCopy


def judge_files(
    files: Value, copy: PrivateCopy, judge: Judge, is_rs: Callable[[Path], bool]
) -> Iterator[Finding]:
    """`is_rs` says of a file that only Python wrote whether it stands for one of the R script's."""
    folder = copy.project.working_folder
    ours = {path: stored for path, stored in copy.written().items() if not is_picture(path)}
    theirs = {Path(os.path.realpath(folder / n)): (n, file) for n, file in named_elements(files)}
    spare = [path for path in ours if path not in theirs]
    for path, (name, file) in theirs.items():
        content = file["content"].data.tobytes()
        if path in ours:
            outcome = _compare(ours[path], content, copy, judge, int(file["line"]))
            python = ours[path].read_bytes()
        else:
            alike = sorted(
                spare, key=lambda other: (other.stem != path.stem, other.suffix != path.suffix)
            )
            likely = [f"the likely partner is {copy.project.shown(other)}" for other in alike[:1]]
            advice = f"Python does not write it: write it, or give --ignore {name}"
            outcome, python = left(NO_PARTNER, advice, *likely), b""
        r_text, python_text = (
            "" if b"\0" in b[:3000] else b[:3000].decode("utf-8", "replace")
            for b in (content, python)
        )
        found = finding("file", name, file, outcome, texts=(r_text, python_text))
        yield replace(found, names=(name, path.name, str(path)))
    for path in filter(is_rs, spare) if theirs.keys() <= ours.keys() else ():
        yield python_only("file", copy.project.shown(path), different("", "R does not write it"))


def _compare(ours: Path, content: bytes, copy: PrivateCopy, judge: Judge, line: int) -> Outcome:
    if ours.read_bytes() == content:
        return IDENTICAL, ""
    theirs = copy.temporary / f"of-r{ours.suffix}"
    theirs.write_bytes(content)
    suffix = ours.suffix.lower()
    try:
        if suffix in (".rds", ".rda", ".rdata"):
            read = r.readRDS if suffix == ".rds" else r.load
            return judge(read(ours), read(theirs), Tolerance(), line)
        if suffix == ".xlsx":
            return _compare_workbooks(ours, theirs, judge, line)
        python, r_text = (_text(path) for path in (ours, theirs))
    except (ValueError, NotImplementedError, OSError) as error:
        return left(NOT_JUDGED, f"the bytes differ, and the content cannot be read: {error}")
    rows, r_rows = rows_of(python), rows_of(r_text)
    result = _compare_tables(rows, r_rows, judge, line) if rows and r_rows else None
    # A report may look like a table by chance, and then its words and numbers decide.
    if (
        (result is None or not result.ok)
        and suffix not in (".csv", ".tsv")
        and _say_the_same(python, r_text)
    ):
        return Result("close", notes=("the same words and numbers, laid out differently",)), ""
    return compare_text(python, r_text, "") if result is None else result, ""


def _say_the_same(python: str, r_text: str) -> bool:
    """R's `cat` and `print` write 7 digits, where Python writes all."""
    ours, theirs = (joined(figures_in_text(text)) for text in (python, r_text))
    if words_in(python) != words_in(r_text) or len(ours) != len(theirs):
        return False
    if symbols_in(python, ()) != symbols_in(r_text, ()):
        return False
    last_digit = np.where(theirs.steps < 1e-5 * np.abs(theirs.numbers), theirs.steps, 0.0)
    with np.errstate(invalid="ignore"):
        gaps = np.abs(ours.numbers - theirs.numbers) - allowed_error(
            ours.numbers, theirs.numbers, Tolerance()
        )
    same = (ours.numbers == theirs.numbers) | (np.isnan(ours.numbers) & np.isnan(theirs.numbers))
    return bool((same | (gaps <= last_digit * 0.500001)).all())


def _text(path: Path) -> str:
    opener = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}.get(path.suffix.lower(), "io")
    with importlib.import_module(opener).open(
        path, "rt", encoding="utf-8-sig", errors="surrogateescape"
    ) as stream:
        text: str = stream.read()
    if "\0" in text:
        raise ValueError("it is not text")
    return text


def _compare_workbooks(ours: Path, theirs: Path, judge: Judge, line: int) -> Outcome:
    books = [
        [
            sheet.fillna("").to_numpy().tolist()
            for sheet in pd.read_excel(path, None, header=None, dtype=str).values()
        ]
        for path in (ours, theirs)
    ]
    if len(books[0]) != len(books[1]):
        return different("", f"Python writes {len(books[0])} sheets, R {len(books[1])}"), ""
    return combine(_compare_tables(a, b, judge, line) for a, b in zip(*books, strict=True)), ""


def _compare_tables(python: Rows, r_rows: Rows, judge: Judge, line: int) -> Result:
    if not (python and r_rows):
        return IDENTICAL if python == r_rows else different("", "only one side's sheet is empty")
    ours, theirs = comparable_tables(python, r_rows)
    result, _ = judge(ours, theirs, Tolerance(noise=noise_in(theirs)), line)
    return replace(result, notes=(*result.notes, "compared as tables")) if result.ok else result
