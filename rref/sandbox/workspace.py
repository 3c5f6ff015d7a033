"""The two private copies of one run."""

import contextlib
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from rref.errors import CannotRun
from rref.sandbox.mirror import Mirror
from rref.sandbox.overlay import Overlay
from rref.sandbox.private_copy import PrivateCopy, Project
from rref.sandbox.scratch import scratch_folder
from rref.session import Session

_OUTSIDE_SHOWN = 10
_STRING = re.compile(r"""(?="([^"\n]{1,1000})"|'([^'\n]{1,1000})')""")
_REFUSAL = re.compile(r"^.*(?:Read-only file system|Permission denied).*$", re.MULTILINE)
_FAILED_TO_OPEN = re.compile(r"(?:could not|cannot|unable to) open (?:file )?'([^']+)'")


def strings_in(text: str) -> list[str]:
    """The string literals of R or Python code, and whatever else stands between quotes."""
    found = (double or single for double, single in _STRING.findall(text))
    return [string for string in dict.fromkeys(found) if string.isprintable()]


def project_of(files: Iterable[Path], texts: Iterable[str], folder: Path | None) -> Project:
    """The project of these scripts. They run in `folder`, or else in that of the first."""
    paths = [file.resolve() for file in files]
    if folder is not None and not folder.is_dir():
        raise CannotRun(f"there is no folder {folder} to run in")
    folders = [(folder or paths[0].parent).resolve(), *(path.parent for path in paths)]
    named = [*map(str, paths), *(each for text in texts for each in strings_in(text))]
    return Project(tuple(dict.fromkeys(folders)), tuple(dict.fromkeys(named)))


@contextlib.contextmanager
def private_copies(project: Project, count: int) -> Iterator[list[PrivateCopy]]:
    """So many copies, each of the best kind that this system allows."""
    with scratch_folder() as scratch:
        copies: list[PrivateCopy] = []
        for number in range(count):
            overlay = Overlay(project, scratch / f"layers-{number}")
            if overlay.prepare():
                copies.append(overlay)
            else:
                copies.append(mirror := Mirror(project, scratch / f"mirror-{number}"))
                mirror.prepare()
        yield copies


def confined_session(like: Session, copy: PrivateCopy) -> Session:
    """Another R with the same settings, which sees only this copy."""
    session = Session(like.r, like.timeout)
    session.confine(copy.launcher, copy.temporary)
    return session


def refused_writes(said: str, copy: PrivateCopy) -> list[str]:
    """Those of a side's complaints that tell of a write which the kernel forbade."""
    if not copy.launcher:
        return []
    folder = copy.seen(copy.project.working_folder)
    lines = [line.strip() for line in _REFUSAL.findall(said)]
    # R's bitmap devices name the file and not the reason.
    paths = (path for path in _FAILED_TO_OPEN.findall(said) if not any(path in x for x in lines))
    targets = {path: folder / path for path in paths}
    return lines + [p for p, full in targets.items() if full.parent.is_dir() and copy.refuses(full)]


@dataclass(frozen=True)
class FileReport:
    """What the user is told about their files after a run."""

    refused: list[str]
    notes: list[str]
    # Those of the notes that say what is unguarded.
    caveats: list[str]


def file_report(copies: Sequence[PrivateCopy], refused: Iterable[str]) -> FileReport:
    refusals = list(dict.fromkeys(refused))
    notes = [f"A write outside the private copy was refused: {each}" for each in refusals]
    for copy in copies:
        notes += copy.caveats
        notes += [
            f"The real {path} is untouched: the script changed only its private copy."
            for path in copy.changes()
            if not any(map(path.is_relative_to, copy.project.folders))
        ][:_OUTSIDE_SHOWN]
    return FileReport(refusals, list(dict.fromkeys(notes)), list(copies[0].caveats))
