import io
import subprocess
import sys
import warnings

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from matplotlib.axes import Axes

import pyimpl
from pyimpl import r
from pyimpl.graphics.engine import fonts
from pyimpl.graphics.engine.colours import PALETTE, colours, named_colours
from pyimpl.values import build
from rref.drawing import Canvas


@pytest.fixture(autouse=True)
def no_screen():
    pyplot.switch_backend("agg")
    yield
    pyplot.close("all")


def render(axes):
    axes.figure.savefig(io.BytesIO(), format="png", bbox_inches="tight")


def test_importing_pyimpl_does_not_import_matplotlib():
    code = "import sys, pyimpl; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("plot", [pyimpl.plot, r.plot])
def test_the_axes_are_returned_and_are_pyplots_current_ones(plot):
    axes = plot([1, 2])
    assert isinstance(axes, Axes)
    assert axes is pyplot.gca()


def test_a_loop_leaves_one_figure_and_the_users_own():
    own = pyplot.figure()
    first, *_, last = [pyimpl.plot([1, i]) for i in range(4)]
    assert pyplot.get_fignums() == sorted([own.number, last.figure.number])
    render(first)


def test_ax_is_drawn_on_in_place():
    figure, (left, right) = pyplot.subplots(1, 2)
    assert pyimpl.plot([1, 2], [1, 5], asp=1, ax=right) is right
    render(right)
    (x0, y0), (x1, y1) = right.transData.transform([(0, 0), (1, 1)])
    assert x1 - x0 == pytest.approx(y1 - y0)
    assert (left.has_data(), right.has_data()) == (False, True)
    assert pyplot.get_fignums() == [figure.number]


@pytest.mark.parametrize("style", ["default", "ggplot", "dark_background", "classic"])
def test_the_users_style_is_neither_changed_nor_shown(session, style):
    with pyplot.style.context(style), Canvas(session) as canvas:
        before = dict(matplotlib.rcParams)
        session.eval('plot(c(1, 2), type = "o", ylab = "x", main = "m", sub = "s")')
        pyimpl.plot([1, 2], type="o", main="m", sub="s")
        result = canvas.compare()
        assert result, result
        assert dict(matplotlib.rcParams) == before


def test_labels_come_from_pandas_names():
    table = pd.DataFrame({"dose": [1.0, 2], "effect": [3.0, 5]})
    for axes in (pyimpl.plot(table), pyimpl.plot(table.dose, table.effect)):
        assert (axes.get_xlabel(), axes.get_ylabel()) == ("dose", "effect")
    assert pyimpl.plot(table, xlab="given").get_xlabel() == "given"


def test_dollars_are_not_mathematics():
    broken = r"$\nonsense{$"
    axes = pyimpl.plot([1, 2], main=broken, sub=broken, xlab=broken, ylab=broken)
    render(axes)
    assert axes.get_title() == broken


def test_missing_glyphs_give_one_warning(monkeypatch):
    monkeypatch.setattr(fonts, "families", lambda family: ("DejaVu Sans",))
    axes = pyimpl.plot([1, 2], main="水质主成分分析", xlab="第一轴")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        render(axes)
        render(axes)
    assert ["Noto Sans CJK" in str(warning.message) for warning in caught] == [True]


def test_the_colour_table_and_palette_are_rs(session):
    assert list(named_colours()) == session.eval("colors()").data.tolist()
    assert list(PALETTE) == session.eval("palette()").data.tolist()
    ours = colours(build.character(named_colours())) * 255
    np.testing.assert_allclose(ours.ravel(), session.eval("col2rgb(colors(), TRUE)").data)


@pytest.mark.parametrize(
    ("x", "arguments"),
    [
        ([1, 2], {"family": "STKaiti"}),
        ([1, 2], {"mex": 2}),
        ([1, 2], {"main": pyimpl.expression("frac(a, b)")}),
        ([1, 2], {"main": pyimpl.expression("sqrt(a)")}),
        ([1, 2], {"panel_first": 1}),
        (pd.Categorical(["a", "b"]), {"y": pd.Categorical(["a", "b"])}),
        (pd.DataFrame(np.eye(3)), {"horInd": 1}),
        (build.double([1, 2]).with_attrs({"class": build.character("ts")}), {}),
    ],
)
def test_what_is_not_implemented_is_refused(x, arguments):
    with pytest.raises(pyimpl.Unsupported):
        pyimpl.plot(x, **arguments)


@pytest.mark.parametrize("data", ["faithful", "unique(iris[1:50, 3:4])"])
def test_a_hull_whose_corners_are_in_doubt_is_refused(session, data):
    with pytest.raises(pyimpl.Unsupported, match="corner"):
        r.chull(session.eval(data))


def test_the_default_columns_of_pandas_label_no_axis():
    axes = pyimpl.plot(pd.DataFrame(np.eye(2)))
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("x[,1]", "x[,2]")


def test_a_notebook_keeps_every_figure_of_a_cell(monkeypatch):
    monkeypatch.setattr(pyplot, "get_backend", lambda: "module://matplotlib_inline.backend_inline")
    numbers = [pyimpl.plot([1, i]).figure.number for i in range(3)]
    assert pyplot.get_fignums() == numbers
