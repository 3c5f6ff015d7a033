import json
from importlib.resources import files

import pytest

from pyimpl import r
from rref.cli import main

LINES = (files("pyimpl.datasets") / "water_quality.csv").read_text("utf-8").splitlines()[1:]
CHINESE = "\n".join(["站点,叶绿素,总氮,总磷,化学需氧量,浮游植物", *LINES]).replace("S", "样点")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lakes.csv").write_text(CHINESE.replace(",", ";").replace(".", ","), "gbk")
    return tmp_path


def test_a_table_is_read_judged_and_reported(folder, capsys):
    assert main(["verify", "--data", "lakes.csv"]) == 0
    output = capsys.readouterr().out
    assert "separated by semicolons" in output
    assert "Standard deviation     2.111 0.69300" in output
    assert "化学需氧量" in (folder / "rref-report/index.html").read_text("utf-8")
    for side in ("r", "python"):
        assert (folder / f"rref-report/ordination-{side}.png").read_bytes().startswith(b"\x89PNG")


def test_a_wrong_answer_gives_status_1_and_json_that_names_it(monkeypatch, capsys):
    right = r.cov
    monkeypatch.setattr(r, "cov", lambda x: right(x) * 1.000001)
    assert (
        main(["verify", "--data", "lakes.csv", "--decimal", "comma", "--json", "--report", "out"])
        == 1
    )
    data = json.loads(capsys.readouterr().out)
    assert data["functions"]["ordination"]["different"] == 1
    assert "The decimal mark is a comma, as given." in data["notes"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--data", "absent.csv"], "No such file"),
        (["--data", "lakes.csv", "--encoding", "utf-8"], "not utf-8 text"),
        (["--data", "lakes.csv", "--sheet", "one"], "--sheet is for xlsx"),
        (["--data", "lakes.csv", "--header", "50"], "line 50 holds nothing"),
        (["--data", "lakes.csv", "cov"], "not both"),
        (["--header", "0"], "needs --data"),
        (["--report", "lakes.csv"], "is a file"),
    ],
)
def test_refusals_write_nothing(folder, capsys, arguments, message):
    assert main(["verify", *arguments]) == 2
    assert message in capsys.readouterr().err
    assert [path.name for path in folder.iterdir()] == ["lakes.csv"]
