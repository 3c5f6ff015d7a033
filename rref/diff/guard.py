"""Writing the pytest file that keeps a port guarded where there is no R."""

import os
import re
import subprocess
import sys
from pathlib import Path

from rref.diff.compare import Differences, Settings
from rref.errors import CannotRun
from rref.ruff import formatted
from rref.translate.script import Script


def write_test(
    test: Path, script: Script, port: Path, settings: Settings, found: Differences, r: str | None
) -> None:
    """Write a test of all that was `found` to agree, and record R's answers by running it."""

    def from_test(path: Path) -> str:
        return Path(os.path.relpath(path.resolve(), test.resolve().parent)).as_posix()

    agreeing = (
        e for e in found.findings if e.kind == "variable" and e.judgement.standing == "agrees"
    )
    options = {
        "encoding": script.encoding,
        "cwd": settings.folder and from_test(settings.folder),
        "names": dict(settings.names),
        "up_to": list(settings.up_to),
        "variables": [each.judgement.name for each in agreeing],
    }
    arguments = [repr(from_test(path)) for path in (script.path, port)]
    arguments += [f"{name}={value!r}" for name, value in options.items() if value]
    arguments.append(f"ignore={list(settings.ignore)!r}")
    function = re.sub(r"[^a-z0-9]+", "_", port.stem.lower()).strip("_") or "port"
    body = f"def test_{function}_agrees_with_r(r_session):\n"
    body += f"    r_session.check_port({', '.join(arguments)})\n"
    test.write_text(
        formatted(f'"""The port against R\'s recorded run of its script."""\n\n{body}'), "utf-8"
    )
    options_of_pytest = ["-q", "-p", "no:cacheprovider", "--rref=record"]
    command = [sys.executable, "-m", "pytest", *options_of_pytest, str(test.resolve())]
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"} | ({"RREF_R": r} if r else {})
    run = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if run.returncode:
        raise CannotRun(f"{test} is written, and does not pass:\n{run.stdout}{run.stderr}")
