"""Rs from conda-forge in the user's cache.

A build is a folder `r-4.5`, `r-4.5+1` and so on. It counts only once it holds the file
`.complete`, which is written last, and it never changes after that. Adding a package makes the
next build, of hard links to the same downloads, so that sessions on the last one run on unharmed.
"""

import contextlib
import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import filelock
import platformdirs

from rref.installations import conda
from rref.installations.installation import (
    Installation,
    NoR,
    neutral_environment,
    require_supported_platform,
)

DEFAULT_VERSION = "4.5"

_VERSION = r"[0-9]{1,2}\.[0-9]{1,2}(?:\.[0-9]{1,2})?"
_BUILD = re.compile(rf"r-({_VERSION})(?:\+([0-9]+))?")
_PACKAGE = re.compile(rf"(?:{conda.LITERAL})?[A-Za-z0-9][A-Za-z0-9._-]{{0,99}}")
_COMPLETE = ".complete"
_FOREIGN = ("R_", "_R_", "RPY2_", "PYTHON", "LD_LIBRARY_PATH", "DYLD_")


@dataclass(frozen=True, order=True)
class Build:
    version: str
    number: int
    prefix: Path

    @property
    def is_complete(self) -> bool:
        return (self.prefix / _COMPLETE).exists()

    @property
    def extras(self) -> list[str]:
        """The packages that were asked for with `--with`."""
        return (self.prefix / _COMPLETE).read_text().split()

    @property
    def packages(self) -> dict[str, str]:
        """The version of each conda package."""
        stems = (path.stem.rsplit("-", 2) for path in self.prefix.glob("conda-meta/*.json"))
        return {name: version for name, version, _ in stems}

    def has(self, package: str) -> bool:
        return package in self.extras or conda.candidates(package)[0] in self.packages

    def installation(self) -> Installation:
        kept = {name: text for name, text in os.environ.items() if not name.startswith(_FOREIGN)}
        own = {
            "R_HOME": str(self.prefix / "lib" / "R"),
            # Unset, it would be a folder in the user's home, with packages built for another R.
            "R_LIBS_USER": "NULL",
            "PATH": os.pathsep.join([str(self.prefix / "bin"), *os.get_exec_path()]),
        }
        return Installation(
            self.prefix / "bin" / "python", neutral_environment(kept) | own, isolated=True
        )


def cache_folder() -> Path:
    chosen = os.environ.get("RREF_CACHE")
    return Path(chosen).expanduser().absolute() if chosen else platformdirs.user_cache_path("rref")


def installed() -> list[Build]:
    """The build in use of each version."""
    return list({build.version: build for build in _builds() if build.is_complete}.values())


def current(version: str) -> Build | None:
    return next((build for build in installed() if build.version == version), None)


def install(version: str, packages: Sequence[str] = ()) -> Build:
    """This version of R with these packages. Nothing is fetched if they are there already."""
    require_supported_platform()
    _check_version(version)
    for package in packages:
        if not _PACKAGE.fullmatch(package):
            raise NoR(f"{package!r} is not the name of an R package or of a conda package.")
    if (build := current(version)) and all(map(build.has, packages)):
        return build
    with _locked(version):
        if (build := current(version)) and all(map(build.has, packages)):
            return build
        extras = [*(build.extras if build else ()), *packages]
        return _build(version, list(dict.fromkeys(extras)), build)


def remove(version: str) -> None:
    """Delete every build of this version, and its downloads."""
    _check_version(version)
    if not _builds(version) and not _downloads(version).exists():
        raise NoR(f"R {version} is not installed in {cache_folder()}. See `rref r list`.")
    with _locked(version):
        builds = _builds(version)
        for build in builds:
            (build.prefix / _COMPLETE).unlink(missing_ok=True)
        for folder in (*(build.prefix for build in builds), _downloads(version)):
            if folder.exists():
                shutil.rmtree(folder)


def _check_version(version: str) -> None:
    if not isinstance(version, str) or not re.fullmatch(_VERSION, version):
        raise NoR(f"{version!r} is not a version of R. Give one such as '4.4' or '4.4.3'.")


def _builds(version: str | None = None) -> list[Build]:
    matches = ((_BUILD.fullmatch(path.name), path) for path in cache_folder().glob("r-*"))
    return sorted(
        Build(match[1], int(match[2] or 0), path)
        for match, path in matches
        if match and version in (None, match[1])
    )


def _downloads(version: str) -> Path:
    return cache_folder() / f"r-{version}.downloads"


@contextlib.contextmanager
def _locked(version: str) -> Iterator[None]:
    lock = filelock.FileLock(cache_folder() / f"r-{version}.lock")
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except filelock.Timeout:
        print(f"Waiting for another process that is changing R {version}.", file=sys.stderr)
        lock.acquire()
    except OSError as error:
        raise NoR(
            f"Cannot write to {cache_folder()}: {error.strerror}. Set RREF_CACHE to another folder."
        ) from error
    try:
        yield
    finally:
        lock.release()


def _build(version: str, extras: list[str], previous: Build | None) -> Build:
    earlier = _builds(version)
    # An abandoned name is not reused: the installer of a killed process may still write there.
    number = earlier[-1].number + 1 if earlier else 0
    name = f"r-{version}+{number}" if number else f"r-{version}"
    build = Build(version, number, cache_folder() / name)
    build.prefix.mkdir()
    for abandoned in earlier:
        if not abandoned.is_complete:
            shutil.rmtree(abandoned.prefix, ignore_errors=True)
    try:
        _fetch(build, extras, previous)
        try:
            build.installation().probe()
        except NoR as error:
            raise NoR(
                f"R {version} was fetched but does not start, so it was not kept:\n{error}\n"
                "Try another version, or use your own R with `--r system`."
            ) from None
        pending = build.prefix / f"{_COMPLETE}.pending"
        pending.write_text("\n".join(extras))
    except BaseException:
        shutil.rmtree(build.prefix, ignore_errors=True)
        raise
    pending.replace(build.prefix / _COMPLETE)
    return build


def _fetch(build: Build, extras: list[str], previous: Build | None) -> None:
    order = conda.Order(
        version=build.version,
        extras=extras,
        channel=os.environ.get("RREF_CHANNEL") or "conda-forge",
        prefix=str(build.prefix),
        previous=str(previous.prefix) if previous else None,
        downloads=str(_downloads(build.version)),
        index=str(cache_folder() / "index"),
    )
    command = [sys.executable, "-P", conda.__file__, json.dumps(order)]
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True
    ) as installer:
        try:
            complaint = installer.communicate()[0].strip()
        finally:
            installer.kill()
            installer.wait()
    if installer.returncode:
        raise NoR(
            complaint
            or f"The installer of R {build.version} ended with status {installer.returncode}. "
            "Run the command again."
        )
