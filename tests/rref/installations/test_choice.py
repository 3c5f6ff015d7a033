import shutil
import sys

import pytest

import rref
from rref.installations import choice, managed, system


@pytest.fixture(autouse=True)
def build(monkeypatch):
    monkeypatch.delenv("RREF_R", raising=False)
    system.version.cache_clear()
    yield managed.install(managed.DEFAULT_VERSION)
    system.version.cache_clear()


@pytest.fixture
def own_r(build, monkeypatch):
    """As if rref ran on a Python that has rpy2 and an R."""
    monkeypatch.setattr(sys, "executable", str(build.installation().python))
    monkeypatch.setattr(system, "has_rpy2", lambda: True)
    monkeypatch.setattr(sys, "base_prefix", str(build.prefix))
    monkeypatch.delenv("R_HOME", raising=False)
    if shutil.which("R"):  # Another R, which that rpy2 may not fit.
        monkeypatch.setenv("R_HOME", build.installation().environment["R_HOME"])


def test_the_users_own_r_is_the_default_and_sees_their_libraries(own_r, monkeypatch, tmp_path):
    monkeypatch.setenv("R_LIBS", str(tmp_path))
    with rref.Session() as session:
        assert session.eval(".libPaths()").data[0] == str(tmp_path)
    monkeypatch.setenv("RREF_R", "4.5")
    assert choice.find(None).isolated
    assert not choice.find("system").isolated


def test_an_rpy2_that_does_not_fit(own_r, monkeypatch, tmp_path):
    (tmp_path / "rpy2.py").write_text("raise ImportError('undefined symbol: R_getVar')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(rref.NoR, match=r"(?s)R_getVar.*rpy2==3\.5\.17.*--r 4\.5"):
        rref.Session("system").eval("1")
    assert choice.find(None).isolated


def test_without_rpy2(monkeypatch):
    monkeypatch.setattr(system, "has_rpy2", lambda: False)
    with pytest.raises(rref.NoR, match="pip install 'rpy2"):
        choice.find("system")
    assert choice.find(None).isolated


def test_the_users_settings_do_not_disturb_a_managed_r(build, monkeypatch, tmp_path):
    monkeypatch.setenv("RREF_CACHE", str(managed.cache_folder()))
    (tmp_path / ".Rprofile").write_text(
        "cov <- 1; Sys.setenv(READ = 'profile'); quit(status = 1)\n"
    )
    (tmp_path / ".Renviron").write_text("READ=environ\nLANGUAGE=de\n")
    (tmp_path / "rpy2.py").write_text("raise ImportError")
    (tmp_path / "R" / "x86_64-conda-linux-gnu-library" / "4.5").mkdir(parents=True)
    monkeypatch.chdir(tmp_path)
    for name in (
        "HOME",
        "R_HOME",
        "R_LIBS",
        "R_LIBS_USER",
        "R_LIBS_SITE",
        "PYTHONPATH",
        "PYTHONHOME",
    ):
        monkeypatch.setenv(name, str(tmp_path))
    for name, text in {
        "LC_ALL": "C",
        "LANG": "de_DE",
        "LANGUAGE": "de",
        "R_DEFAULT_PACKAGES": "NULL",
    }.items():
        monkeypatch.setenv(name, text)
    with rref.Session("4.5") as session:
        assert session.eval(".libPaths()").data.tolist() == [str(build.prefix / "lib/R/library")]
        seen = session.eval("c(Sys.getenv('READ'), class(cov), toupper('é'), sort(c('B', 'a')))")
        assert seen.data.tolist() == ["", "function", "É", "a", "B"]
        assert session.run("nonesuch").error == "object 'nonesuch' not found"


@pytest.mark.parametrize("script", [None, "#!/bin/sh\necho 'libR.so is missing' >&2; exit 1"])
def test_a_damaged_installation_says_what_to_do(monkeypatch, tmp_path, script):
    monkeypatch.setenv("RREF_CACHE", str(tmp_path))
    (tmp_path / "r-4.5" / "bin").mkdir(parents=True)
    (tmp_path / "r-4.5" / ".complete").touch()
    if script:
        (python := tmp_path / "r-4.5" / "bin" / "python").write_text(script)
        python.chmod(0o755)
    with pytest.raises(rref.NoR, match=f"(?s){'libR.so' if script else 'No such'}.*rref r remove"):
        rref.Session("4.5").eval("1")
