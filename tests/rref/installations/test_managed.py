"""Real installs by rattler, from a channel of tiny synthetic packages into a scratch cache."""

import hashlib
import io
import json
import os
import pty
import signal
import socket
import subprocess
import sys
import tarfile
import termios

import pytest

from rref.cli import main
from rref.installations import choice, managed
from rref.installations.installation import NoR

# Stands for the Python that starts R. It can be made to fail, or to wait until it is killed.
PYTHON = """#!/bin/sh
test -e "$(dirname "$0")/../r-breaks" && { echo 'undefined symbol: R_getVar' >&2; exit 1; }
test -n "$REACHED" && { echo > "$REACHED"; sleep 60; }
echo 4.5.3
"""
PACKAGES = {
    "r-base": "4.5.3", "rpy2": "3.6.0", "r-vegan": "1", "r-mass": "1", "python": "3.12.0", "libblas": "3",
    "r-data.table": "1", "scipy": "1", "r-yaml": "1", "yaml": "1", "r-breaks": "1", "r-old": "1",
}  # fmt: skip


@pytest.fixture(scope="module")
def channel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("channel") / "noarch"
    folder.mkdir()
    listing = {}
    for name, version in PACKAGES.items():
        depends = ["r-base <4"] if name == "r-old" else []
        index = {"name": name, "version": version, "build": "0_openblas", "build_number": 0, "depends": depends, "subdir": "noarch"}  # fmt: skip
        path, text = ("bin/python", PYTHON) if name == "python" else (name, name)
        entry = {"_path": path, "path_type": "hardlink", "size_in_bytes": len(text), "sha256": hashlib.sha256(text.encode()).hexdigest()}  # fmt: skip
        files = {path: text, "info/index.json": json.dumps(index), "info/paths.json": json.dumps({"paths": [entry], "paths_version": 1})}  # fmt: skip
        archive = folder / f"{name}-{version}-0_openblas.tar.bz2"
        with tarfile.open(archive, "w:bz2") as tar:
            for member, content in files.items():
                header = tarfile.TarInfo(member)
                header.size, header.mode = len(content), 0o755
                tar.addfile(header, io.BytesIO(content.encode()))
        listing[archive.name] = index | {"size": 10_000_000}
    (folder / "repodata.json").write_text(json.dumps({"packages": listing}))
    return folder.parent.as_uri()


@pytest.fixture(autouse=True)
def cache(tmp_path, channel, monkeypatch):
    monkeypatch.setenv("RREF_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("RREF_CHANNEL", channel)
    monkeypatch.delenv("RREF_R", raising=False)
    return tmp_path / "cache"


def start_install(*arguments, **options):
    command = [sys.executable, "-m", "rref", "r", "install", "--json", *arguments]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, text=True, start_new_session=True, **streams | options)


def builds(cache):
    return sorted(path.name for path in cache.glob("r-*") if (path / "bin").exists())


def test_install_list_and_remove(cache, capfd):
    assert main(["r", "install", "--json"]) == 0
    out, err = capfd.readouterr()
    installed = json.loads(out)
    assert (installed["r"], installed["prefix"]) == ("4.5.3", str(cache / "r-4.5"))
    assert "60 MB to download, about 0.3 GB on disk" in err

    assert main(["r", "list", "--json"]) == 0
    assert json.loads(capfd.readouterr().out)["installed"] == [installed]
    assert main(["r", "list"]) == 0
    assert f"R 4.5.3  {cache}" in capfd.readouterr().out

    assert main(["r", "remove", "4.5", "--json"]) == 0
    assert json.loads(capfd.readouterr().out) == {"removed": "4.5"}
    assert [path for path in cache.glob("r-*") if path.is_dir()] == []
    assert main(["r", "remove", "4.5"]) == 2
    assert "not installed" in capfd.readouterr().err


def test_a_terminal_shows_a_progress_bar():
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    shown = b""
    with start_install(stderr=terminal, env=os.environ | {"TERM": "xterm"}) as installer:
        os.close(terminal)
        with open(screen, "rb", buffering=0) as stream:
            try:
                while piece := stream.read(4096):
                    shown += piece
            except OSError:  # Linux's way to say that the other end has closed.
                pass
        assert json.loads(installer.stdout.read())["version"] == "4.5"
    assert "━" in shown.decode()


def test_packages_are_added_beside_the_build_in_use(monkeypatch):
    first = managed.install("4.5", ["Data.Table"])
    second = managed.install("4.5", ["scipy", "yaml"])
    assert {"r-data.table", "scipy", "r-yaml"} <= set(second.packages)
    assert "yaml" not in second.packages
    assert first.is_complete and "scipy" not in first.packages
    third = managed.install("4.5", ["conda:yaml"])
    assert "yaml" in third.packages

    monkeypatch.setenv("RREF_CHANNEL", "file:///nowhere")
    assert managed.install("4.5", ["MASS", "scipy", "r-yaml"]) == third
    assert choice.find("4.5").python.is_relative_to(third.prefix)


@pytest.mark.parametrize(
    ("package", "words"),
    [("nonesuch", "no package r-nonesuch or nonesuch"), ("old", "cannot supply R 4.5 with old"), ("breaks", "(?s)does not start.*R_getVar")],
)  # fmt: skip
def test_a_failed_addition_changes_nothing(cache, package, words):
    before = managed.install("4.5")
    with pytest.raises(NoR, match=words):
        managed.install("4.5", [package])
    assert (managed.installed(), builds(cache)) == ([before], ["r-4.5"])


@pytest.mark.parametrize("adding", [False, True])
@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_install_never_counts(cache, tmp_path, adding, interruption):
    before = [managed.install("4.5")] if adding else []
    os.mkfifo(reached := tmp_path / "reached")
    with start_install("--with", "scipy", env=os.environ | {"REACHED": str(reached)}) as installer:
        reached.read_text()
        os.killpg(installer.pid, interruption)
        installer.communicate()
    assert managed.installed() == before
    assert "scipy" in managed.install("4.5", ["scipy"]).packages
    assert len(builds(cache)) == len(before) + 1


def test_simultaneous_installs_take_turns(cache):
    installers = [start_install("--with", name) for name in ("scipy", "yaml", "scipy")]
    for installer in installers:
        installer.communicate()
    assert [installer.returncode for installer in installers] == [0, 0, 0]
    assert sorted(managed.current("4.5").extras) == ["scipy", "yaml"]
    assert len(builds(cache)) == 2


def test_no_network(monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("RREF_CHANNEL", f"http://127.0.0.1:{closed.getsockname()[1]}/channel")
        with pytest.raises(NoR, match=r"(?s)Cannot reach.*RREF_CHANNEL.*--r system"):
            choice.find("4.5")
    assert managed.installed() == []


def test_an_unknown_version_names_the_known(monkeypatch):
    monkeypatch.setenv("RREF_R", "9.9")
    with pytest.raises(NoR, match=r"no R 9\.9.*\(4\.5\)"):
        choice.find(None)


def test_an_unsupported_platform(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(NoR, match="WSL"):
        choice.find("4.5")


def test_a_cache_that_cannot_be_written(cache):
    cache.write_text("a file")
    with pytest.raises(NoR, match="Set RREF_CACHE"):
        managed.install("4.5")


@pytest.mark.parametrize("name", ["../4.5", "4.5/..", "4.5\n", "*", "", "/4.5", "4.5 r-x"])
def test_names_cannot_leave_the_cache(cache, name):
    for attempt in (managed.install, managed.remove, lambda name: managed.install("4.5", [name])):
        with pytest.raises(NoR, match=r"is not (a version|the name)"):
            attempt(name)
    assert not cache.exists()
