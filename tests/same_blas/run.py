"""Run `bit_for_bit.py` in a conda-forge environment where scipy and R load one BLAS."""

import os
import subprocess
import sys
from pathlib import Path

from rref.installations import conda, managed

HERE = Path(__file__).resolve().parent
PACKAGES = "filelock numpy pandas platformdirs pytest pyuca scipy threadpoolctl wcwidth"


def main():
    packages = [conda.LITERAL + name for name in PACKAGES.split()]
    installation = managed.install(managed.DEFAULT_VERSION, packages).installation()
    tests = HERE / "bit_for_bit.py"
    command = [installation.python, "-m", "pytest", "--noconftest", tests, *sys.argv[1:]]
    environment = {**installation.environment, "PYTHONPATH": os.fspath(HERE.parents[1])}
    return subprocess.run(command, env=environment).returncode


if __name__ == "__main__":
    sys.exit(main())
