"""Running ruff on Python source that rref writes."""

import json
import subprocess
import sys
from collections import defaultdict

from rref.errors import CannotRun


def run_ruff(source: str, *arguments: str) -> str:
    command = [sys.executable, "-P", "-m", "ruff", *arguments, "--no-cache", "-"]
    run = subprocess.run(command, input=source, capture_output=True, encoding="utf-8", check=False)
    if run.returncode:
        raise CannotRun(f"ruff cannot take the code: {run.stderr.strip()}")
    return run.stdout


def formatted(source: str) -> str:
    return run_ruff(source, "format", "--isolated")


def tidied(source: str) -> str:
    """Formatted, with the blank lines after the import and the brackets that ruff asks for."""
    return formatted(run_ruff(source, "check", "--isolated", "--fix-only", "--select=I001,UP034"))


def with_findings_marked(source: str) -> str:
    """What ruff finds in a port, such as an unused variable, is as the script has it and stays."""
    report = run_ruff(source, "check", "--isolated", "--exit-zero", "--output-format=json")
    rules: dict[int, set[str]] = defaultdict(set)
    for finding in json.loads(report):
        if finding["noqa_row"]:
            rules[finding["noqa_row"]].add(finding["code"])
    return "\n".join(
        f"{line}  # noqa: {', '.join(sorted(rules[number]))}" if number in rules else line
        for number, line in enumerate(source.split("\n"), start=1)
    )
