from rref.port.diff import compare_scripts
from rref.port.script import read_script
from rref.port.whole_run import run_in_r


def test_only_a_name_last_set_by_a_loop_is_a_counter(session, tmp_path):
    script, port = tmp_path / "script.R", tmp_path / "port.py"
    script.write_text("f <- function() for (k in 1:2) k\nk <- 3\nfor (i in 1:2) n <- 1\n")
    port.write_text("for k in range(2): pass\nk = 4\nfor i in range(2): n = 1\n")
    found = compare_scripts(run_in_r(session, read_script(script, None))[0], port, script, {})
    verdicts = {pair.judgement.name: pair.judgement.verdict for pair in found.pairs}
    assert verdicts == {"k": "different", "n": "identical"}
