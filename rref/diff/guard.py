"""Writing the pytest file that keeps a port guarded where there is no R."""

import os
import re
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from rref.errors import CannotRun
from rref.port.diff import compare_scripts
from rref.port.emit import formatted
from rref.port.script import Script
from rref.port.whole_run import run_in_r
from rref.session import Session


def paired_variables(
    session: Session, script: Script, port: Path, names: Mapping[str, str]
) -> list[str]:
    """R's variables that have a partner in the port today, and must keep one."""
    session.reset()
    run = run_in_r(session, script)[0]
    found = compare_scripts(run, port, script.path, names, timeout=session.timeout)
    return [pair.judgement.name for pair in found.pairs]


def write_test(
    test: Path,
    script: Script,
    port: Path,
    names: Mapping[str, str],
    r: str | None,
    up_to: Sequence[str] = (),
    variables: Sequence[str] = (),
) -> None:
    """Write the test, and record R's answers for it by running it."""
    paths = (os.path.relpath(path.resolve(), test.resolve().parent) for path in (script.path, port))
    arguments = [*map(repr, paths), f"encoding={script.encoding!r}"]
    options = {"names": dict(names), "up_to": list(up_to), "variables": list(variables)}
    arguments += [f"{name}={value!r}" for name, value in options.items() if value]
    function = re.sub(r"[^a-z0-9]+", "_", port.stem.lower()).strip("_") or "port"
    body = f"def test_{function}_agrees_with_r(r_session):\n"
    body += f"    r_session.check_port({', '.join(arguments)})\n"
    test.write_text(
        formatted(f'"""The port against R\'s recorded run of its script."""\n\n{body}'), "utf-8"
    )
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-p",
        "no:cacheprovider",
        "--rref=record",
        str(test.resolve()),
    ]
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"} | ({"RREF_R": r} if r else {})
    run = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if run.returncode:
        raise CannotRun(f"{test} is written, and does not pass:\n{run.stdout}{run.stderr}")
