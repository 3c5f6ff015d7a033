from dataclasses import replace

import pytest

import rref
from rref.lockstep.porting import port_script
from rref.translate.emit import emit
from rref.translate.script import read_script


@pytest.fixture(scope="module")
def own_session():
    with rref.Session() as session:
        yield session


@pytest.fixture
def port(own_session, tmp_path):
    """Port this R code, edit the Python if asked to, and verify."""

    def run(code, old="", new=""):
        path = tmp_path / "script.R"
        path.write_text(code, "utf-8")
        ported = port_script(own_session, read_script(path, "utf-8"))
        if old:
            assert any(old in s.python for s in ported.translation.statements)
            edited = [
                replace(s, python=s.python.replace(old, new)) for s in ported.translation.statements
            ]
            translation = replace(ported.translation, statements=edited)
            ported = replace(ported, translation=translation, port=emit(translation, path.name))
        return ported, ported.verify(own_session)

    return run
