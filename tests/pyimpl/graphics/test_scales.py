import numpy as np
import pytest

import pyimpl
from pyimpl.graphics.engine.scales import scale_for
from rref.drawing import Canvas

R_SCALES = """function(a, b, extend, log) {
  grDevices::pdf(NULL); on.exit(grDevices::dev.off()); graphics::plot.new()
  Map(function(a, b, extend) {
    graphics::plot.window(c(a, b), 1:2, log, xaxs = if (extend) "r" else "i")
    list(graphics::par("usr")[1:2], sort(graphics::axis(1, labels = FALSE, tick = FALSE)))
  }, a, b, extend)
}"""


def random_limits(rng, count, log):
    """Half of them are round numbers, which fall on the thresholds."""
    if log:
        a = 10 ** rng.uniform(-8, 8, count)
        b = a * 10 ** (10 ** rng.uniform(-3, 1.7, count) * rng.choice([-1, 1], count))
    else:
        a = rng.normal(size=count) * 10.0 ** rng.integers(-12, 12, count)
        b = a + a * rng.choice([-1, 1], count) * 10 ** rng.uniform(-12, 3, count)
    a[::2] = [float(f"{number:.0e}") for number in a[::2]]
    b[::2] = [float(f"{number:.1e}") for number in b[::2]]
    return a, b


@pytest.mark.parametrize("log", ["", "x"])
def test_limits_and_ticks_are_rs(session, log):
    rng = np.random.default_rng(1)
    a, b = random_limits(rng, 1000, log)
    extend = rng.random(len(a)) < 0.7
    expected = session.call(R_SCALES, a, b, extend, log).unwrap()
    for start, end, more, answer in zip(a, b, extend, expected.data, strict=True):
        scale = scale_for((start, end), bool(log), more, side=1)
        usr, ticks = (part.data for part in answer.data)
        np.testing.assert_allclose([scale.start, scale.end], usr, rtol=1e-13)
        np.testing.assert_allclose(scale.ticks(), ticks, rtol=1e-14, err_msg=f"{start}, {end}")


@pytest.mark.parametrize("log", ["", "xy"])
def test_random_windows_are_drawn_and_labelled_as_by_r(session, log):
    rng = np.random.default_rng(2)
    for i in range(20):
        x, y = np.transpose(random_limits(rng, 2, log))
        style = {"log": log, "las": i % 4, "cex_axis": rng.choice([1, 2, 4])}
        with Canvas(session) as canvas:
            code = "plot(x, y, xlim = x, ylim = y, log = log, las = las, cex.axis = cex_axis)"
            session.eval(code, {"x": x, "y": y, **style})
            pyimpl.plot(x, y, xlim=x, ylim=y, **style)
            result = canvas.compare()
        assert result, f"{x!r} {y!r} {style}\n{result}"
