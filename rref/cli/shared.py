"""What several commands have in common."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from rref.errors import CannotRun


def add_report_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--report",
        metavar="DIR",
        default="rref-report",
        help="where to write the HTML report (default: %(default)s)",
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def _seconds(text: str) -> float:
    if not 0 < float(text) < 1e8:
        raise ValueError(text)
    return float(text)


def _folder(text: str) -> Path:
    if not Path(text).is_dir():
        raise argparse.ArgumentTypeError(f"there is no folder {text}")
    return Path(text)


def add_script_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--emit-test", type=Path, metavar="FILE", help="write a pytest file with its recording"
    )
    parser.add_argument("--force", action="store_true", help="replace files that are there")
    parser.add_argument(
        "--cwd",
        type=_folder,
        metavar="DIR",
        help="where the scripts run (default: the R script's folder)",
    )
    parser.add_argument("--encoding", metavar="NAME", help="of the R script (default: detected)")
    parser.add_argument("--r", metavar="VERSION", help="which R: a version such as 4.4, or system")
    parser.add_argument(
        "--timeout",
        type=_seconds,
        default=600,
        metavar="SECONDS",
        help="for one statement (default: %(default)s)",
    )
    add_report_options(parser)


def refuse_overwriting(outputs: Sequence[Path | None], inputs: Sequence[Path], force: bool) -> None:
    """No input is ever replaced, and another file only with `force`."""
    taken = {path.resolve() for path in inputs}
    for path in filter(None, outputs):
        if path.resolve() in taken or any(path.exists() and path.samefile(each) for each in inputs):
            raise CannotRun(f"{path} is already used by this command, so it cannot be written")
        if path.exists() and not force:
            raise CannotRun(f"{path} is there already. Give --force to replace it.")
        if not path.resolve().parent.is_dir():
            raise CannotRun(f"there is no folder {path.parent} for {path.name}")
        taken.add(path.resolve())


def say(text: str) -> None:
    """Print, even where the terminal's encoding lacks some letter of the user's labels."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)
