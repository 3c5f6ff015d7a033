import io
from dataclasses import replace

import numpy as np
import pytest
from matplotlib import image
from matplotlib.path import Path

import pyimpl
from pyimpl.graphics.devices import current_device
from rref.drawing import Canvas

R_PLOT = 'plot(c(1, 2, 4), c(3, 1, 8), pch = 2, col = "red", xlab = "x", ylab = "y", main = "m")'


def draw(x=(1, 2, 4), y=(3, 1, 8), **changes):
    return pyimpl.plot(list(x), list(y), **{"pch": 2, "col": "red", "main": "m", **changes})


def judged(session, python, r=R_PLOT):
    with Canvas(session) as canvas:
        session.run(r, fetch=False).unwrap()
        python()
        return canvas.compare()


def test_the_same_plot_agrees(session):
    assert judged(session, draw).verdict == "identical"


def test_two_empty_canvases_agree(session):
    assert judged(session, lambda: None, "1").verdict == "identical"


WRONG = {
    "moved point": (lambda: draw(x=(1, 2.000001, 4)), "points, x"),
    "missing point": (lambda: draw(x=(1, 4), y=(3, 8), ylim=[1, 8]), "points, x"),
    "point made missing": (lambda: draw(x=(1, np.nan, 4)), "points, x"),
    "upside-down symbol": (lambda: draw(pch=6), "symbol"),
    "filled symbol": (lambda: draw(pch=17), "fill"),
    "one colour": (lambda: draw(col=["red", "red", "#FE0000"]), "border"),
    "size": (lambda: draw(cex=1.05), "radius"),
    "line width": (lambda: draw(lwd=2), "line width"),
    "line for points": (lambda: draw(type="l"), "things drawn"),
    "label": (lambda: draw(xlab="X"), "xlab"),
    "swapped labels": (lambda: draw(xlab="y", ylab="x"), "ylab"),
    "no title": (lambda: draw(main=None), "main"),
    "extra subtitle": (lambda: draw(sub="s"), "sub"),
    "plain title": (lambda: draw(font_main=1), "font"),
    "limit": (lambda: draw(xlim=[1, 4.001]), "xlim"),
    "log scale": (lambda: draw(log="y"), "log"),
    "no box": (lambda: draw(bty="n"), "box"),
    "half a box": (lambda: draw(bty="l"), "sides"),
    "no axis": (lambda: draw(xaxt="n"), "axis 1"),
    "turned labels": (lambda: draw(las=1), "angle"),
    "nothing": (lambda: None, "panels"),
    "extra page": (lambda: [draw(), draw()], "panels"),
    # Changed behind the back of the plotting code: only the artists show these.
    "tick": (lambda: draw().set_yticks([1, 2, 3, 4, 5, 6, 7, 7.9]), "ticks"),
    "tick label": (lambda: draw().set_yticklabels("12345679"), "labels of axis 2"),
    "hidden tick labels": (lambda: draw().tick_params(labelleft=False), "labels"),
    "inward ticks": (lambda: draw().tick_params(direction="in"), "outward"),
    "margins": (lambda: draw().set_position((0.1, 0.1, 0.8, 0.8)), "region"),
    "offsets": (lambda: draw().collections[0].set_offsets([[1, 3], [2, 2], [4, 8]]), "points, y"),
    "foreign marker": (lambda: draw().collections[0].set_paths([Path.unit_regular_star(5)]), "symbol"),
    "faded points": (lambda: draw().collections[0].set_alpha(0.5), "border"),
    "hidden points": (lambda: draw().collections[0].set_visible(False), "things drawn"),
    "grid": (lambda: draw().grid(True), "grid"),
    "patch": (lambda: draw().axvspan(1, 2), "cannot be judged"),
    "stray line": (lambda: draw().axhline(2), "Line2D"),
    "annotation": (lambda: draw().annotate("a", (2, 2)), "Annotation"),
    "figure text": (lambda: draw().figure.suptitle("s"), "on the page"),
    "background": (lambda: draw().set_facecolor("grey"), "background"),
    "axes off": (lambda: draw().set_axis_off(), "switched off"),
}  # fmt: skip


@pytest.mark.parametrize(("python", "cause"), WRONG.values(), ids=WRONG)
def test_a_wrong_plot_is_rejected(session, python, cause):
    result = judged(session, python)
    assert result.verdict == "different"
    assert cause in str(result)


@pytest.mark.parametrize(
    ("r", "cause"),
    [
        (f"{R_PLOT}; points(2, 2)", "things drawn"),
        (f"{R_PLOT}; rasterImage(as.raster(0), 1, 1, 2, 2)", "raster"),
        (f"{R_PLOT}; axis(3)", "axis"),
        (f"{R_PLOT}; box('outer')", "box"),
        (f"{R_PLOT}; grid::grid.rect()", "cannot be judged"),
        (f"{R_PLOT}; pdf(NULL); plot(1); dev.off()", "another device"),
        (f"{R_PLOT}; dev.off()", "device"),
        (f"par(bg = 'yellow'); {R_PLOT}", "bg"),
        (f"palette(c('red', 'blue')); {R_PLOT.replace('pch = 2', 'pch = 3')}; palette('default')", "symbol"),
        (R_PLOT.replace("pch", "tck = 1, pch"), "tck"),
        (R_PLOT.replace('"m"', "quote(m)"), "expression"),
    ],
)  # fmt: skip
def test_nothing_that_r_draws_is_passed_over(session, r, cause):
    result = judged(session, draw, r)
    assert result.verdict == "different"
    assert cause in str(result)


@pytest.mark.parametrize("wrong", [None, 0, 3, 4])
def test_every_panel_of_every_page_is_judged(session, wrong):
    def panels():
        device = current_device()
        device.par = replace(device.par, mfrow=(2, 2), cex=0.83)
        for i in range(5):
            pyimpl.plot([1, 10**i], ylab="y", pch=2 if i == wrong else 1)

    r = "par(mfrow = c(2, 2)); for (i in 0:4) plot(c(1, 10^i), ylab = 'y')"
    result = judged(session, panels, r)
    assert result.ok == (wrong is None), result


def test_pictures_are_alike_and_nothing_is_left_behind(session, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    state = "list(dev.list(), getHook('before.plot.new'), ls(all.names = TRUE))"
    before, device = repr(session.eval(state)), current_device()
    with Canvas(session) as canvas:
        session.eval("plot(0:25, pch = 0:25, cex = 3, bg = 2, ann = FALSE)")
        pyimpl.plot(np.arange(26), pch=np.arange(26), cex=3, bg=2, ann=False)
        r, python = (image.imread(io.BytesIO(png))[..., :3] for png in canvas.pictures())
        assert canvas.compare().ok
    inside = np.s_[85:570, 85:625]
    assert r.shape == python.shape == (672, 672, 3)
    assert np.abs(r - python)[inside].sum() < 0.3 * (1 - r)[inside].sum()
    assert (repr(session.eval(state)), current_device()) == (before, device)
    assert not list(tmp_path.iterdir())
    monkeypatch.undo()
    with pytest.raises(RuntimeError, match="not open"):
        canvas.compare()
