"""The quick tests on another Python: `run.py newest|lowest FOLDER`.

`newest` takes the newest Python that is supported and the newest libraries. `lowest` takes the
lowest version of each that pyproject.toml declares. The Python comes from conda-forge, as R does.
"""

import asyncio
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import rattler

from rref.installations.managed import cache_folder

ROOT = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
PYTHONS = {"newest": "3.14", "lowest": PROJECT["requires-python"].removeprefix(">=")}
QUICK_TESTS = [
    "tests/pyimpl/values",
    "tests/pyimpl/utils",
    "tests/rref/checking",
    "tests/rref/cli",
    "tests/rref/plugin",
]


async def fetch_python(version, prefix):
    records = await rattler.solve(
        [os.environ.get("RREF_CHANNEL") or "conda-forge"],
        [f"python {version}.*", "python_abi * *_cp" + version.replace(".", ""), "pip"],
        gateway=rattler.Gateway(cache_dir=cache_folder() / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=cache_folder() / "python.downloads")


def lowest_versions():
    declared = [*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["test"]]
    return [re.sub(r">=([^,;]+)[^;]*", r"==\1", each, count=1) for each in declared]


def main(which, folder):
    shutil.rmtree(folder, ignore_errors=True)
    asyncio.run(fetch_python(PYTHONS[which], folder / "python"))
    # A copy is built, so that no build folder is left in the checkout.
    source = shutil.copytree(
        ROOT, folder / "source", ignore=shutil.ignore_patterns(".*", "build", "*.egg-info")
    )
    # The tests stand apart from it, so that they import what is installed.
    tests = shutil.copytree(source / "tests", folder / "suite" / "tests").parent
    shutil.copy(source / "pyproject.toml", tests)
    python = [folder / "python" / "bin" / "python", "-m"]
    pins = lowest_versions() if which == "lowest" else []
    for command, place in (
        ([*python, "pip", "install", "--quiet", f"{source}[test]", *pins], folder),
        ([*python, "rref", "verify"], folder),
        ([*python, "pytest", "-q", "-n", "2", "-p", "no:cacheprovider", *QUICK_TESTS], tests),
    ):
        if status := subprocess.run(command, cwd=place).returncode:
            return status
    return 0


if __name__ == "__main__":
    status = main(sys.argv[1], Path(sys.argv[2]).resolve())
    sys.stdout.flush()
    # Python's orderly shutdown races with rattler's threads.
    os._exit(status)
