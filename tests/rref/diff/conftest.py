import pytest

from rref.diff.compare import Settings, compare_scripts
from rref.diff.r_run import run_in_r
from rref.translate.script import read_script

# Synthetic data.
TABLE = "g,a,b\nu,1.13,2.31\nv,2.71,1.97\nu,4.37,7.19\nv,7.93,3.37\nu,3.19,5.03\nv,6.11,4.79\nu,5.57,0.83\n"
OPENING_OF_R = 'all <- read.csv("d.csv"); d <- all[-1]\n'
OPENING = 'import numpy as np, pandas as pd; everything = pd.read_csv("d.csv"); d = everything[["a", "b"]]\n'


@pytest.fixture(scope="module")
def diff(session, tmp_path_factory):
    """Judge Python code against R code, each on line 2 after reading `d`. R runs each code once."""
    runs = {}

    def run(r_code, python_code, **settings):
        if r_code not in runs:
            folder = tmp_path_factory.mktemp("diff")
            (folder / "d.csv").write_text(TABLE)
            (folder / "script.R").write_text(OPENING_OF_R + r_code)
            script = read_script(folder / "script.R")
            runs[r_code] = script, run_in_r(session, script).value
        script, of_r = runs[r_code]
        port = script.path.with_suffix(".py")
        port.write_text(OPENING + python_code)
        return compare_scripts(of_r, script, port, Settings(**settings))

    return run
