"""How to start one R."""

import os
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from rref import worker
from rref.errors import CannotRun

START_TIMEOUT = 120


class NoR(CannotRun):
    """The R that was asked for cannot be found, installed or started."""


@dataclass(frozen=True)
class Installation:
    """A Python that has rpy2, and the whole environment under which it finds its R."""

    python: Path
    environment: Mapping[str, str]
    # Whether that Python ignores PYTHONPATH and the user's site-packages.
    isolated: bool

    @property
    def worker_command(self) -> list[str]:
        return [str(self.python), "-I" if self.isolated else "-P", worker.__file__]

    def probe(self) -> str:
        """Start R once and give its version, or raise `NoR` with the last words of the attempt."""
        try:
            done = subprocess.run(
                [*self.worker_command, "probe"],
                env=self.environment,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=START_TIMEOUT,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise NoR(str(error)) from error
        if done.returncode or not done.stdout.split():
            raise NoR(last_words(done.stderr) or f"exit status {done.returncode}")
        return done.stdout.split()[-1]


def last_words(log: str, lines: int = 3) -> str:
    return "\n".join(log.strip().splitlines()[-lines:])


def neutral_environment(inherited: Mapping[str, str]) -> dict[str, str]:
    """These variables, with UTF-8, English and no start-up files."""
    kept = {name: text for name, text in inherited.items() if not name.startswith("LC_")}
    locale = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
    # --vanilla is not enough: rpy2 runs a plain Rscript as it starts, and adopts its variables.
    start_up_files = dict.fromkeys(("R_PROFILE", "R_PROFILE_USER", "R_ENVIRON_USER"), os.devnull)
    return kept | start_up_files | {"LANG": locale, "LC_ALL": locale, "LANGUAGE": "en"}


def require_supported_platform() -> None:
    if sys.platform not in ("linux", "darwin"):
        raise NoR(
            f"rref runs R on Linux and macOS only, not on {sys.platform}. "
            "On Windows, run it inside WSL. pyimpl itself needs no R."
        )
