import runpy
from pathlib import Path

from pyimpl import r

FOLDER = Path(__file__).with_name("released")


def test_a_port_of_the_first_release_still_prints_what_r_prints(own_session, capsys):
    own_session.reset(1)
    source = "function(path) invisible(source(path, print.eval = TRUE))"
    theirs = own_session.call(source, str(FOLDER / "forms.R"))
    with r.isolated():
        runpy.run_path(str(FOLDER / "forms.py"))
    assert "Cumulative Proportion" in theirs.output
    assert capsys.readouterr().out == theirs.output
