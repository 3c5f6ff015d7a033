"""No file of the user's changes while a script runs, with each kind of private copy."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from rref.cli import main
from rref.sandbox import mirror
from rref.sandbox.overlay import Overlay
from rref.sandbox.private_copy import PrivateCopy
from rref.sandbox.workspace import private_copies, project_of

FILES = {
    "project/d.csv": "a\n1\n2\n",
    "project/sub/d.csv": "a\n10\n",
    "project/sub/helper.R": "twice <- function(x) 2 * x\n'not shown'",
    "project/b.pdf": "mine",
    **{f"project/results/{name}": "mine" for name in ("a.txt", "b.txt", "c.txt", "d.parquet")},
    **{f"elsewhere/{name}": "mine" for name in ("plot.png", "out.csv", "log.txt")},
}


@pytest.fixture(params=["best", "copy with a barrier", "copy alone"])
def kind(request, monkeypatch):
    if request.param != "best":
        monkeypatch.setattr(Overlay, "prepare", lambda self: False)
    if request.param == "copy alone":
        monkeypatch.setattr(PrivateCopy, "_confine", lambda *given: False)
    return request.param


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a command on these scripts, see that no file changed, and give its status and output."""
    home = tmp_path / "home"
    for name, text in FILES.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text)
    monkeypatch.chdir(tmp_path)

    def contents():
        return {path: path.is_file() and path.read_bytes() for path in home.rglob("*")}

    def command(r_code, python=None):
        script, port = home / "project/s.R", home / "project/s.py"
        script.write_text(r_code.replace("ELSEWHERE", str(home / "elsewhere")))
        port.write_text((python or "").replace("ELSEWHERE", str(home / "elsewhere")))
        before = contents()
        output = ["-o", str(tmp_path / "port.py"), "--force"]
        status = main(
            ["diff", str(script), str(port)] if python else ["port", str(script), *output]
        )
        assert contents() == before
        return status, capsys.readouterr().out

    return command


def test_a_port_reads_back_what_it_wrote(run, kind):
    status, said = run("""setwd("C:/Users/someone")
    d <- read.csv("d.csv"); View(d)
    write.csv(d * 2, "d.csv"); read.csv("d.csv")
    path <- "ELSEWHERE/out.csv"; write.csv(d, path); read.csv(path)
    setwd("sub"); source("helper.R")
    cat(twice(2), "\\n", file = "d.csv", append = TRUE); readLines("../sub/d.csv")
    png("ELSEWHERE/plot.png"); plot(1:2); dev.off(); pdf("left_open.pdf"); plot(2:1)
    """)
    assert status == 0, said
    assert ("Unguarded" in said) == (kind == "copy alone")


def test_what_only_r_can_do_stays_in_the_copy_and_python_goes_on_from_it(run, kind):
    status, said = run("""stars(swiss); cairo_pdf("b.pdf"); invisible(dev.off())
    grDevices::bmp("ELSEWHERE/plot.png"); plot.new(); invisible(dev.off())
    unlink("results", recursive = TRUE); system("echo 5 > d.csv"); scan("d.csv", quiet = TRUE)
    setwd("sub"); stars(swiss); read.csv("d.csv")
    """)
    assert status in (1, 3)
    assert 'identical     R  scan("d.csv"' in said, said
    assert 'identical     R  read.csv("d.csv")' in said


def test_python_can_do_what_it_likes_to_its_copy(run, kind):
    python = """import os, shutil, subprocess, numpy as np, pandas as pd
from pathlib import Path
HERE = Path(__file__).parent
(HERE / "results/a.txt").unlink()
os.rename(HERE / "results/b.txt", HERE / "b.txt")
shutil.move(HERE / "results/c.txt", "c.txt")
pd.DataFrame({"a": [1]}).to_parquet(HERE / "results/d.parquet")
shutil.rmtree(HERE / "results")
subprocess.run("echo gone > d.csv", shell=True, check=True)
np.savetxt("ELSEWHERE/log.txt", [3])
x = np.loadtxt("ELSEWHERE/log.txt")
"""
    status, said = run("x <- 3", python)
    assert status == 0, said


def test_a_refused_write_is_reported_with_its_path(run, tmp_path, monkeypatch):
    monkeypatch.setattr(Overlay, "prepare", lambda self: False)
    monkeypatch.setenv("TARGET", target := str(tmp_path / "home/elsewhere/log.txt"))
    caught = "import os\ntry: os.remove(os.environ['TARGET'])\nexcept OSError: x = 3"
    for r_code, python in [("x <- 3", caught), ("x <- 3; system('echo 1 > $TARGET')", "x = 3")]:
        status, said = run(r_code, python)
        assert status == 3
        assert any("was refused" in line and target in line for line in said.splitlines())


def test_a_large_folder_is_not_copied_and_can_be_read(run, tmp_path, kind):
    project = tmp_path / "home/project"
    with open(tmp_path / "large.bin", "wb") as large:
        large.truncate(mirror.MOST_BYTES + 1)
    with private_copies(project_of([tmp_path / "s.R"], [], None), 1) as (copy,):
        assert (
            sum(path.lstat().st_size for path in copy.home.rglob("*") if not path.is_symlink())
            < 10**6
        )
        seen = copy.seen(tmp_path / "large.bin").exists()
        assert seen != ("large.bin" in " ".join(copy.caveats))
        assert copy.seen(project / "sub/d.csv").read_text() == FILES["project/sub/d.csv"]


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_no_scratch_folder_outlives_a_command_that_is_ended(tmp_path, how):
    (scratch := tmp_path / "scratch").mkdir()
    (tmp_path / "s.R").write_text('write.csv(cars, "begun.csv")\nrepeat {}')
    command = [sys.executable, "-m", "rref", "port", "s.R"]
    environment = os.environ | {"TMPDIR": str(scratch), "PYTHONPATH": str(Path.cwd())}

    def wait_until(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.1)

    with subprocess.Popen(command, cwd=tmp_path, env=environment) as running:
        wait_until(lambda: any("begun.csv" in names for _, _, names in os.walk(scratch)))
        running.send_signal(how)
    wait_until(lambda: not os.listdir(scratch))
