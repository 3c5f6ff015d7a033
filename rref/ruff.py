"""Running ruff on Python source that rref writes."""

import subprocess
import sys

from rref.errors import CannotRun


def run_ruff(source: str, *arguments: str) -> str:
    command = [sys.executable, "-P", "-m", "ruff", *arguments, "--no-cache", "-"]
    run = subprocess.run(command, input=source, capture_output=True, encoding="utf-8", check=False)
    if run.returncode:
        raise CannotRun(f"ruff cannot take the code: {run.stderr.strip()}")
    return run.stdout


def formatted(source: str) -> str:
    return run_ruff(source, "format", "--isolated")
