import json
import os
import subprocess
import sys

import pytest

from rref.cli import main

ANALYSIS = """x <- as.matrix(read.csv("table.csv"))
z <- scale(x)
col.means <- colMeans(z)
s <- crossprod(z) / (nrow(z) - 1)
only.here <- 1
"""
BY_HAND = """import numpy as np, pandas as pd
x = pd.read_csv("table.csv").to_numpy()
z = (x - x.mean(0)) / x.std(0, ddof=1)
col_means = z.mean(0)
corr = z.T @ z / (len(z) - 1)
pd.DataFrame(corr).to_csv("table.csv")
"""
TABLE = "a,b\n1.1,2.3\n2.7,1.9\n4.3,7.1\n7.9,3.3\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"analysis.R": ANALYSIS, "by_hand.py": BY_HAND, "table.csv": TABLE}.items():
        (tmp_path / name).write_text(text)
    return tmp_path


def replayed(test):
    command = [sys.executable, "-m", "pytest", "-q", "--rref=replay", test]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ, check=False)


def test_port_writes_once_and_its_test_guards_without_r(folder, capsys):
    assert main(["port", "analysis.R", "--json", "--emit-test", "test_port.py"]) == 0
    statements = json.loads(capsys.readouterr().out)["statements"]
    assert [each["line"] for each in statements] == [1, 2, 3, 4, 5]
    assert replayed("test_port.py").returncode == 0
    ported = folder / "analysis.py"
    ported.write_text(edited := ported.read_text().replace("- 1)", "- 0)"))
    assert "divisor n" in replayed("test_port.py").stdout
    assert "variables=[" in (folder / "test_port.py").read_text()
    (folder / "table.csv").write_text(TABLE + "1,1\n")
    assert "stale" in replayed("test_port.py").stdout
    assert main(["port", "analysis.R"]) == 2
    assert main(["port", "analysis.R", "-o", "analysis.R", "--force"]) == 2
    assert (ported.read_text(), (folder / "analysis.R").read_text()) == (edited, ANALYSIS)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16"])
def test_markdown_in_other_encodings_keeps_its_lines(folder, capsys, encoding):
    text = "# 水质监测数据的主成分分析\n\n```{r}\n总氮 <- c(1, 2)  # 各个站点的总氮浓度\n```\n```{r, eval=FALSE}\nnot R\n```\n```{r}\nfft(总氮)\n```\n"
    (folder / "notes.Rmd").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert main(["port", "notes.Rmd"]) == 3
    assert (
        "notes.Rmd:10: unsupported: the function fft\n    fft(总氮)\n    ^"
        in capsys.readouterr().out
    )
    assert "总氮 = r.c(1, 2)  # 各个站点的总氮浓度" in (folder / "notes.py").read_text("utf-8")


def test_diff_agrees_through_noise_once_every_result_has_a_partner(folder, capsys):
    command = ["diff", "analysis.R", "by_hand.py", "--map", "s=corr", "--emit-test", "test_hand.py"]
    assert main(command) == 3
    assert "--ignore only.here" in capsys.readouterr().out
    assert not (folder / "test_hand.py").exists()
    assert main([*command, "--ignore", "only.here"]) == 0
    assert replayed("test_hand.py").returncode == 0
    assert (folder / "table.csv").read_text() == TABLE


def test_diff_names_the_first_departure(folder, capsys):
    (folder / "by_hand.py").write_text("# by hand\n" + BY_HAND.replace("ddof=1", "ddof=0"))
    assert main(["diff", "analysis.R", "by_hand.py", "--map", "s=corr"]) == 1
    first = capsys.readouterr().out.split("\n\n")[0]
    assert "z (R line 2, Python line 4)" in first
    assert "divisor n" in first


@pytest.mark.parametrize(
    ("python", "status"), [("unrelated = 1", 3), ("only_here = 1\n1 / 0", 2), ("x = (", 2)]
)
def test_diff_without_pairs_or_with_a_crash_fails(folder, python, status):
    (folder / "by_hand.py").write_text(python)
    assert main(["diff", "analysis.R", "by_hand.py"]) == status


@pytest.mark.parametrize(
    ("code", "old", "new"),
    [
        ("summary(prcomp(USArrests, scale. = TRUE))", "scale=True", "scale=False"),
        ('knitr::opts_chunk$set(echo = TRUE)\nwrite.csv(cov(cars), "s.csv")', "r.cov", "r.cor"),
        ("plot(cars$speed, pch = 19)", "pch=19", "pch=17"),
        ('png("p.png"); plot(1:3); invisible(dev.off())', "p.png", "q.png"),
        ('x <- 1; if (x > 5) cat("high\\n"); warning("low")', "x > 5", "x < 5"),
        ('x <- 1; warning("low")', "low", "high"),
        (
            'failed <- try(log("a")); x <- scan(text = "1 2"); message("n = ", length(x))',
            "n = ",
            "m = ",
        ),
        ('cat(ifelse(cars$speed > 9, "+", "-"), "\\n")', "> 9", "< 9"),
    ],
)
def test_a_guard_holds_what_is_printed_written_and_drawn(folder, code, old, new):
    (folder / "analysis.R").write_text(code)
    assert main(["port", "analysis.R", "--emit-test", "test_port.py"]) == 0
    assert replayed("test_port.py").returncode == 0
    ported = folder / "analysis.py"
    ported.write_text(ported.read_text().replace(old, new))
    assert "The first to depart" in replayed("test_port.py").stdout


def test_scripts_can_run_from_their_projects_root(folder):
    (folder / "code").mkdir()
    (folder / "code/a.R").write_text('m <- colMeans(read.csv("table.csv"))')
    assert main(["port", "code/a.R"]) == 2
    assert main(["port", "code/a.R", "--force", "--cwd", ".", "--emit-test", "code/test_a.py"]) == 0
    assert main(["diff", "code/a.R", "code/a.py", "--cwd", "."]) == 0
    assert replayed("code/test_a.py").returncode == 0


def test_a_short_latin_1_script_is_read_as_that(folder, capsys):
    (folder / "analysis.R").write_bytes('x <- "20 °C ± 1"\n'.encode("latin-1"))
    assert main(["port", "analysis.R"]) == 0
    assert 'Line 1 reads: x <- "20 °C ± 1"' in capsys.readouterr().out
