import io

import numpy as np
import pytest
from matplotlib import image
from matplotlib.path import Path

import pyimpl
from pyimpl import r
from pyimpl.graphics.engine.devices import open_devices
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
    "half a box": (lambda: draw(bty="l"), "box"),
    "no axis": (lambda: draw(xaxt="n"), "axis 1"),
    "turned labels": (lambda: draw(las=1), "angle"),
    "nothing": (lambda: None, "pages"),
    "extra page": (lambda: [draw(), draw()], "pages"),
    # Changed behind the back of the plotting code: only the artists show these.
    "tick": (lambda: draw().set_yticks([1, 2, 3, 4, 5, 6, 7, 7.9]), "axis 2, lines"),
    "tick label": (lambda: draw().set_yticklabels("12345679"), "axis 2, text"),
    "hidden tick labels": (lambda: draw().tick_params(labelleft=False), "axis 2"),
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
        (f"{R_PLOT}; points(2, 2)", "points, x"),
        (f"{R_PLOT}; rasterImage(as.raster(0), 1, 1, 2, 2)", "raster"),
        (f"{R_PLOT}; axis(3)", "axis"),
        (f"{R_PLOT}; box('outer')", "box"),
        (f"{R_PLOT}; grid::grid.rect()", "cannot be judged"),
        (f"{R_PLOT}; pdf(NULL); plot(1); dev.off()", "pages"),
        (f"{R_PLOT}; grDevices::dev.off()", "device"),
        (f"par(bg = 'yellow'); {R_PLOT}", "background"),
        (f"palette(c('red', 'blue')); {R_PLOT.replace('pch = 2', 'pch = 3')}; palette('default')", "symbol"),
        (R_PLOT.replace("pch", "tck = 1, pch"), "axis 1"),
        (R_PLOT.replace('"m"', "quote(m[1])"), "main"),
        (R_PLOT.replace('"m"', "expression(bold(bar(m)))"), "main"),
        (R_PLOT.replace("pch", "family = 'serif', pch"), "family"),
        (R_PLOT.replace("pch", "family = 'Palatino', pch"), "cannot be judged"),
        (R_PLOT.replace("pch", "lend = 1, pch"), "cap"),
    ],
)  # fmt: skip
def test_nothing_that_r_draws_is_passed_over(session, r, cause):
    result = judged(session, draw, r)
    assert result.verdict == "different"
    assert cause in str(result)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("北京", "'上海'"),
        ("Æ", "'北'"),
        (pyimpl.expression("alpha"), "expression(a)"),
        (pyimpl.expression("x[1]"), "expression(x^1)"),
        (pyimpl.expression("'北'"), "expression('京')"),
    ],
)
def test_labels_of_one_width_are_told_apart(session, ours, theirs):
    def titled():
        pyimpl.plot([1, 2], ylab="y", main=ours)

    result = judged(session, titled, f"plot(1:2, ylab = 'y', main = {theirs})")
    assert result.verdict == "different"
    assert all("main" in difference.where for difference in result.differences)


@pytest.mark.parametrize("wrong", [None, 0, 3, 4])
def test_every_panel_of_every_page_is_judged(session, wrong):
    def panels():
        pyimpl.par(mfrow=[2, 2])
        for i in range(5):
            pyimpl.plot([1, 10**i], ylab="y", pch=2 if i == wrong else 1)

    r = "par(mfrow = c(2, 2)); for (i in 0:4) plot(c(1, 10^i), ylab = 'y')"
    result = judged(session, panels, r)
    assert result.ok == (wrong is None), result


ADDED = {
    "text": ("text(2, 3, 'ab')", r.text, (2, 3, "ab"), [{"adj": 0.4}, {"srt": 1}, {"font": 2}, {"col": 2}, {"cex": 1.1}, {"xpd": True}]),
    "mtext": ("mtext('水')", r.mtext, ("水",), [{"line": 0.01}, {"side": 1}]),
    "arrows": ("arrows(1, 1, 2, 3)", r.arrows, (1, 1, 2, 3), [{"angle": 31}, {"code": 1}, {"lty": 2}, {"lwd": 1.1}]),
    "abline": ("abline(1, 2)", r.abline, (1, 2), [{"coef": [1, 2.001]}, {"h": 2}, {"col": "#000000FE"}]),
    "rect": ("rect(1, 1, 2, 3)", r.rect, (1, 1, 2, 3), [{"col": "white"}, {"border": np.nan}]),
    "lines": ("lines(1:3, type = 's')", r.lines, ([1, 2, 3], None, "s"), [{"col": 2}]),
    "axis": ("axis(4, 2:3)", r.axis, (4, [2, 3]), [{"labels": ["2", "4"]}, {"tick": False}, {"las": 1}]),
    "legend": ("legend('top', 'a')", r.legend, ("top", "a"), [{"pch": 1}, {"inset": 0.001}, {"bty": "n"}]),
}  # fmt: skip


@pytest.mark.parametrize(("code", "add", "arguments", "faults"), ADDED.values(), ids=ADDED)
def test_what_is_added_wrongly_is_rejected(session, code, add, arguments, faults):
    for fault in ({}, *faults):
        with Canvas(session) as canvas:
            session.run(f"{R_PLOT}; {code}", fetch=False).unwrap()
            draw()
            add(*arguments, **fault)
            result = canvas.compare()
        assert result.ok == (not fault), (fault, result)


def test_only_what_changed_is_judged_again(session):
    with Canvas(session) as canvas:
        assert canvas.compare_changes() is None
        session.eval(R_PLOT)
        first = draw()
        assert canvas.compare_changes().ok
        canvas.pictures()
        assert canvas.compare_changes() is None
        session.eval("abline(h = 2)")
        assert not canvas.compare_changes().ok
        r.abline(h=2)
        assert canvas.compare_changes().ok
        session.eval(R_PLOT)
        draw()
        assert canvas.compare().ok
        first.collections[0].set_alpha(0.5)
        assert not canvas.compare().ok
        session.eval("points(2, 2)")
        r.points(2, 2)
        assert canvas.compare_changes().ok
        assert not canvas.compare().ok


@pytest.mark.parametrize("pch", [2, 3])
def test_pages_of_closed_files_are_judged_and_written(session, tmp_path, pch):
    with Canvas(session) as canvas:
        code = f"for (device in c(png, pdf)) {{ device(file); {R_PLOT}; dev.off() }}"
        session.eval(
            code.replace("device(file)", "device(file <- paste0(file, 1))"),
            {"file": str(tmp_path / "r")},
        )
        for device, symbol in ((r.png, pch), (r.pdf, 2)):
            device(str(tmp_path / device.__name__))
            draw(pch=symbol)
            r.dev_off()
        assert canvas.compare().ok == (pch == 2)
    starts = {file.name: file.read_bytes()[1:4] for file in tmp_path.iterdir()}
    assert starts == {"r1": b"PNG", "r11": b"PDF", "png": b"PNG", "pdf": b"PDF"}


def test_pictures_are_alike_and_nothing_is_left_behind(session, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    state = "list(dev.list(), search(), options('device'), getHook('before.plot.new'), ls(all.names = TRUE))"
    before, device = repr(session.eval(state)), open_devices()
    with Canvas(session) as canvas:
        session.eval("plot(0:25, pch = 0:25, cex = 3, bg = 2, ann = FALSE)")
        pyimpl.plot(np.arange(26), pch=np.arange(26), cex=3, bg=2, ann=False)
        r, python = (image.imread(io.BytesIO(png))[..., :3] for png in canvas.pictures())
        assert canvas.compare().ok
    inside = np.s_[85:570, 85:625]
    assert r.shape == python.shape == (672, 672, 3)
    assert np.abs(r - python)[inside].sum() < 0.3 * (1 - r)[inside].sum()
    assert (repr(session.eval(state)), open_devices()) == (before, device)
    assert not list(tmp_path.iterdir())
    monkeypatch.undo()
    with pytest.raises(RuntimeError, match="not open"):
        canvas.compare()
