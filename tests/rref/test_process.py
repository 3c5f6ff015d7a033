"""However R or its caller ends, nothing is left behind."""

import gc
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import rref
from rref import process

# R, a child of R, and R's temporary folder.
TRACES = "c(Sys.getpid(), system('sleep 60 >/dev/null 2>&1 & echo $!', intern = TRUE), dirname(tempdir()))"


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout
    return state.strip()[:1] not in ("", "Z")


def assert_gone(traces):
    *pids, folder = traces
    deadline = time.monotonic() + 10
    while any(map(is_running, pids)) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert not any(map(is_running, pids))
    assert not Path(folder).exists()


@pytest.fixture(scope="module")
def r():
    with rref.Session() as started:
        yield started


def test_the_traces_are_there_while_r_lives(r):
    *pids, folder = r.eval(TRACES).data
    assert all(map(is_running, pids))
    assert Path(folder).name.startswith("rref-")


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("quit()", "quit with status 0"),
        ("message('bye'); quit(status = 3)", "quit with status 3.*bye"),
        ("tools::pskill(Sys.getpid(), 11L)", "crashed.*Segmentation"),
        ("parallel::mcparallel(Sys.sleep(60)); tools::pskill(Sys.getpid(), 9L)", "killed"),
        ("repeat {}", "timeout of 0.5 s"),
        ("repeat { cat('.'); Sys.sleep(0.01) }", "timeout of 0.5 s"),
    ],
)
def test_a_lost_r_is_reported_and_replaced(r, code, cause, capfd, monkeypatch):
    traces = r.eval(f"x <- 1; {TRACES}").data
    with monkeypatch.context() as patch:
        patch.setattr(r, "timeout", 0.5 if "timeout" in cause else 30)
        with pytest.raises(rref.SessionLost, match=f"{cause}.*variables are gone"):
            r.eval(code)
    assert_gone(traces)
    assert r.eval("exists('x')").data[0] == 0
    assert capfd.readouterr() == ("", "")


def test_endless_printing_is_stopped(r, monkeypatch):
    monkeypatch.setattr(process, "MAX_OUTPUT", 2_000_000)
    with pytest.raises(rref.SessionLost, match="printing more than 2 MB"):
        r.eval("repeat cat(strrep('a', 1e4))")


def test_a_death_between_calls_is_reported(r):
    os.kill(int(r.eval("Sys.getpid()").data[0]), signal.SIGKILL)
    with pytest.raises(rref.SessionLost, match="variables are gone"):
        r.eval("1")


def test_ctrl_c_stays_a_keyboard_interrupt(r):
    traces = r.eval(TRACES).data
    with pytest.raises(KeyboardInterrupt) as caught:
        r.eval("tools::pskill(caller, 2L); repeat {}", {"caller": os.getpid()})
    assert "variables are gone" in caught.value.__notes__[0]
    assert_gone(traces)
    assert r.eval("1 + 1").data[0] == 2


def test_close_ends_another_threads_call(r, tmp_path):
    os.mkfifo(running := tmp_path / "running")
    with ThreadPoolExecutor(1) as pool:
        call = pool.submit(r.run, "cat('', file = path); repeat {}", {"path": str(running)})
        running.read_text()
        r.close()
        assert isinstance(call.exception(10), rref.SessionLost)


def test_the_timeout_leaves_out_the_start():
    with rref.Session(timeout=0.25) as quick:
        assert quick.eval("1").data[0] == 1


def test_r_outlives_the_thread_that_started_it_and_ends_with_its_session():
    forgotten = rref.Session()
    starter = threading.Thread(target=forgotten.eval, args=("x <- 1",))
    starter.start()
    starter.join()
    traces = forgotten.eval(f"x; {TRACES}").data
    del forgotten
    gc.collect()
    assert_gone(traces)


def run_python(script):
    start = f"import os, sys, threading, rref\ns = rref.Session()\nprint(*s.eval({TRACES!r}).data, sep='\\n', flush=True)\n"
    return subprocess.run(
        [sys.executable, "-c", start + script], capture_output=True, text=True, timeout=60
    )


@pytest.mark.parametrize(
    "ending",
    ["", "os._exit(0)", "s.eval('tools::pskill(caller, 9L); repeat {}', {'caller': os.getpid()})"],
)
def test_r_ends_with_its_caller(ending):
    done = run_python(ending)
    assert done.stderr == ""
    assert_gone(done.stdout.splitlines())


def test_a_forked_child_has_its_own_r_even_if_a_thread_held_the_lock():
    done = run_python("""
import warnings
warnings.simplefilter('error', ResourceWarning)
warnings.simplefilter('ignore', DeprecationWarning)
s.eval('x <- 1; file <- tempfile(); writeLines("kept", file)')
os.mkfifo(pipe := s.eval('tempfile()').data[0])
busy = threading.Thread(target=s.run, args=('cat("", file = pipe); readLines(pipe)', {'pipe': pipe}))
busy.start()
with open(pipe) as begun:
    begun.read()
if os.fork() == 0:
    assert s.eval('exists("x")').data[0] == 0
    s.eval('x <- 2')
    sys.exit()
assert os.wait()[1] == 0
open(pipe, 'w').close()
busy.join()
assert s.eval('paste(x, readLines(file))').data[0] == '1 kept'
""")
    assert (done.returncode, done.stderr) == (0, "")
