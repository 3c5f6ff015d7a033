"""Rs from conda-forge in the user's cache."""

import asyncio
import os
from dataclasses import dataclass
from pathlib import Path

import filelock
import platformdirs

DEFAULT_VERSION = "4.5"


@dataclass(frozen=True)
class Installation:
    """A Python that has rpy2, and the environment variables under which it finds its R."""

    python: Path
    environment: dict[str, str]


def find(version: str | None) -> Installation:
    """This version of R, installed first if need be."""
    version = version or os.environ.get("RREF_R") or DEFAULT_VERSION
    prefix = platformdirs.user_cache_path("rref", ensure_exists=True) / f"r-{version}"
    complete = prefix / ".complete"
    if not complete.exists():
        with filelock.FileLock(f"{prefix}.lock"):
            if not complete.exists():
                asyncio.run(_install(version, prefix))
                complete.touch()
    environment = {
        "R_HOME": str(prefix / "lib" / "R"),
        "PATH": f"{prefix / 'bin'}{os.pathsep}{os.environ.get('PATH', '')}",
    }
    return Installation(prefix / "bin" / "python", environment)


async def _install(version: str, prefix: Path) -> None:
    import rattler

    specs = [f"r-base {version}.*", "rpy2", "r-vegan", "r-mass", "python", "libblas * *openblas"]
    virtual = rattler.VirtualPackage.detect()
    await rattler.install(
        await rattler.solve(["conda-forge"], specs, virtual_packages=virtual), prefix
    )
