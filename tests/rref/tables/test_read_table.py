import csv
import datetime
import io
import zipfile
from importlib.resources import files

import openpyxl
import pandas as pd
import pytest

from rref.errors import CannotRun
from rref.tables import grid, read_table, workbook

CLEAN = (files("pyimpl.datasets") / "water_quality.csv").read_text("utf-8")
HEADER, *LINES = CLEAN.splitlines()
CHINESE = "\n".join(["站点,叶绿素,总氮,总磷,化学需氧量,浮游植物", *LINES]).replace("S", "样点")
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


def expected(text=CLEAN):
    return pd.read_csv(io.StringIO(text), index_col=0, dtype=str).map(float).rename_axis(None)


def assert_same(table, frame):
    pd.testing.assert_frame_equal(table.frame, frame, check_exact=True)


def notes(table):
    return "\n".join(table.notes)


@pytest.fixture
def read(tmp_path):
    def read(content, name="table.csv", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(tmp_path / name, **options)

    return read


def book(**sheets):
    made = openpyxl.Workbook()
    made.remove(made.active)
    for title, rows in sheets.items():
        sheet = made.create_sheet(title)
        for row in rows:
            sheet.append(row)
    made.save(content := io.BytesIO())
    return content.getvalue()


CELLS = [HEADER.split(","), *([name, *map(float, rest)] for name, *rest in csv.reader(LINES))]

SAME_TABLE = {
    "clean": CLEAN,
    "decimal commas": EUROPEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "tabs and decimal commas": EUROPEAN.replace(";", "\t"),
    "quoted decimal commas": "\n".join(
        '"' + line.replace(";", '","') + '"' for line in EUROPEAN.split()
    ),
    "aligned with spaces": CLEAN.replace(",", "    "),
    "padded": CLEAN.replace(",", " , "),
    "old Mac": CLEAN.replace("\n", "\r"),
    "title": "Lake survey, 2024\n\n" + CLEAN,
    "padded title": "sep=;\nLake survey;;;;;\nYear;2024;;;;\n;;;;;\n" + EUROPEAN,
    "units": "\n".join([HEADER, ",ug/L,mg/L,mg/L,mg/L,mg/L", *LINES]),
    "empty rows and columns": "\n,,\n".join(
        "," + line.replace(",", ",,", 2) + "," for line in CLEAN.split()
    ),
    "repeated header": "\n".join([HEADER, *LINES[:4], HEADER, *LINES[4:]]),
    "comments": "# one, two, three, four, five, six, seven\n" + CLEAN + "# 1,2,3\n",
    "total and footnote": CLEAN + "Total,1,2,3,4,5\nSource: synthetic\n",
    "R's write.table": CLEAN.removeprefix("site,"),
    "R's write.csv": CLEAN.removeprefix("site"),
    "colour codes and NUL": CLEAN.replace("S2,", "\x1b[32mS2\x1b[0m\0,"),
    "full-width digits": CLEAN.replace("50.0", "５０．０"),
}


@pytest.mark.parametrize("kind", SAME_TABLE)
def test_the_same_table_saved_another_way(read, kind):
    assert_same(read(SAME_TABLE[kind]), expected())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16", "utf-16-le"])
def test_chinese_labels(read, encoding):
    assert_same(read(CHINESE.encode(encoding)), expected(CHINESE))


def test_a_given_encoding_overrules(read):
    assert read("é,b\n1,2\n3,5\n", encoding="latin-1").frame.columns[0] == "Ã©"


def test_all_that_is_left_out_is_named(read):
    table = read(
        "Survey\nsite,a,b,kind,c\n,m,s,,g\nx,1,2,mud,7\ny,3,5,sand,7\nTotal,4,7,,14\n",
        encoding="utf-8",
    )
    assert table.notes == (
        "Read as utf-8 text (as given), separated by commas.",
        "The header is line 2.",
        "Left out above the header: line 1 ('Survey').",
        "Left out as holding no data: line 3 ('m').",
        "Left out as a summary of the rows above it: line 6 ('Total').",
        "The row names are the first column, 'site'.",
        "Left out the column 'kind': it holds text, such as 'mud' (line 4, column 4).",
        "Left out the column 'c': it is constant (7), so it cannot be scaled.",
        "Using 2 rows and 2 columns: 'a', 'b'.",
    )


def test_every_digit_is_kept(read):
    table = read("a,b\n0.30000000000000004,−1e-320\n2.2250738585072014E-308,9007199254740992\n")
    assert table.frame.to_numpy().tolist() == [[0.1 + 0.2, -1e-320], [2.0**-1022, 2.0**53]]


@pytest.mark.parametrize("word", ["<0.01", "about 3", "inf", "1e999", "1_0", "10²", "3,37"])
def test_a_stray_word_is_reported_with_its_cell(read, word):
    table = read(CLEAN.replace("3.37", f'"{word}"'), decimal=".")
    assert_same(table, expected().drop(columns="TN"))
    assert f"'TN': {word!r} (line 3, column 3) is not a number" in notes(table)


@pytest.mark.parametrize("gap", ["", "NA", "n/a", "-"])
def test_a_missing_value_costs_its_row(read, gap):
    table = read(CLEAN.replace("3.37", gap))
    assert_same(table, expected().drop(index="S2"))
    assert "missing value of 'TN': the row 'S2' (line 3, column 3)" in notes(table)


def test_a_column_of_many_gaps_goes_instead_of_the_rows(read):
    frame = expected()
    frame.iloc[:4, 1] = float("nan")
    table = read(frame.to_csv())
    assert_same(table, expected().drop(columns="TN"))
    assert "'TN', which lacks 4 of 10 values" in notes(table)


def test_a_short_line_is_named(read):
    assert "lack the last ones: line 3 ('S2')" in notes(read(CLEAN.replace("3.37,", "")))


@pytest.mark.parametrize(
    ("text", "point", "comma"),
    [('a,b\n"1,234",1\n5,2\n', 1234, 1.234), ("a;b\n1.234;1\n5;2\n", 1.234, 1234)],
)
def test_an_ambiguous_number_needs_the_decimal_mark(read, text, point, comma):
    with pytest.raises(CannotRun, match=r"'1.234' \(line 2, column 1\).*--decimal"):
        read(text)
    assert [read(text, decimal=mark).frame.iat[0, 0] for mark in ".,"] == [point, comma]


def test_other_numbers_settle_the_decimal_mark_and_the_notes_say_so(read):
    table = read("a;b\n1.234;1,5\n5;2 000,25\n")
    assert table.frame.to_numpy().tolist() == [[1234, 1.5], [5, 2000.25]]
    assert "'1.234' (line 2, column 1) the point marks thousands" in notes(table)


def test_a_first_line_of_numbers_needs_the_header_option(read):
    text = "site,2019,2020\nx,1,2\ny,3,5\n"
    with pytest.raises(CannotRun, match="--header 1 if it names the columns"):
        read(text)
    assert read(text, header=1).frame.to_dict("list") == {"2019": [1, 3], "2020": [2, 5]}
    assert read(text, header=0).frame.to_dict("list") == {"V2": [2019, 1, 3], "V3": [2020, 2, 5]}


def test_a_header_with_some_numbers_is_not_taken_for_data(read):
    with pytest.raises(CannotRun, match="--header 2 if it names the columns"):
        read("Survey,by us\nsite,depth,2019,2020\nx,1,2,3\ny,3,5,4\n")


def test_repeated_names_and_numbered_rows(read):
    frame = read("s,a,a,a.1\nx,1,2,3\nx,4,6,8\n").frame
    assert (list(frame.index), list(frame.columns)) == (["x", "x.1"], ["a", "a.2", "a.1"])
    assert read("ID,a,b\n7,1,2\n9,4,6\n").frame.to_dict() == {
        "a": {"7": 1, "9": 4},
        "b": {"7": 2, "9": 6},
    }


def test_a_workbook(read):
    content = book(
        About=[["Synthetic"]],
        Data=[["Survey"], [], *([None, *row] for row in CELLS)],
        More=CELLS[:4],
    )
    table = read(content, "TABLE.XLSX")
    assert_same(table, expected())
    assert "sheet 'Data' (of 'About', 'Data', 'More'; --sheet chooses)" in notes(table)
    assert_same(read(content, "t.xlsx", sheet="More"), expected()[:3])
    with pytest.raises(CannotRun, match="no sheet 'Less', only 'About'"):
        read(content, "t.xlsx", sheet="Less")


def test_a_workbook_names_its_cells_and_takes_no_date_for_a_number(read):
    day = datetime.datetime(2024, 3, 1)
    table = read(
        book(S=[["day", "a", "b", "c"], [day, 1, "2,5", day], [day.replace(day=2), 3, 4, 5]]),
        "t.xlsx",
    )
    assert table.frame.to_dict("index") == {
        "2024-03-01": {"a": 1, "b": 2.5},
        "2024-03-02": {"a": 3, "b": 4},
    }
    assert "'2024-03-01' (cell D2) is not a number" in notes(table)


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "it is empty"),
        (HEADER, {}, "no rows of numbers"),
        ("a,b\n1,2\n", {}, "at least 2 rows"),
        ("a,b\n1,2\n3,2\n", {}, "(?s)2 columns of numbers that vary.*'b': it is constant"),
        (CLEAN.replace("3.37", "3,37"), {}, "line 3 has 7 cells but the header has 6"),
        (CLEAN.replace("S9", '"S9'), {}, "line 10: a quote is not closed"),
        (CHINESE.encode("gbk"), {"encoding": "utf-8"}, "not utf-8 text"),
        (CLEAN, {"encoding": "klingon"}, "no encoding 'klingon'"),
        (CLEAN, {"sheet": "one"}, "--sheet is for xlsx"),
        (CLEAN, {"header": 99}, "line 99 holds nothing"),
        (CLEAN, {"name": "t.xlsx"}, "cannot be opened as an xlsx"),
        (CLEAN, {"name": "t.xls"}, "save the table as CSV"),
        (book(S=CELLS), {}, "not text"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_refusals(read, content, options, message):
    with pytest.raises(CannotRun, match=message):
        read(content, **options)


def test_a_missing_file(tmp_path):
    with pytest.raises(CannotRun, match=r"absent\.csv: No such file"):
        read_table(tmp_path / "absent.csv")


def test_limits(read):
    with pytest.raises(CannotRun, match="limit of 20 MB"):
        read(b"1" * (grid.MAX_BYTES + 1))
    with pytest.raises(CannotRun, match="limit of 500 columns"):
        read("1," * 501)
    with pytest.raises(CannotRun, match="limit of 500,000 cells"):
        read(("1," * 99 + "1\n") * 5001, encoding="ascii")
    with zipfile.ZipFile(
        packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        archive.writestr("sheet.xml", bytes(workbook.MAX_UNPACKED_BYTES + 1))
    with pytest.raises(CannotRun, match="limit of 100 MB unpacked"):
        read(packed.getvalue(), "t.xlsx")
