import pytest

from pyimpl import r


@pytest.mark.parametrize("colors", [["red"], ["black", "white"], ["navy", "#FFEE10", "tan", "red"]])
@pytest.mark.parametrize("bias", [1, 2])
def test_a_ramp_gives_the_colours_of_r(session, colors, bias):
    ramp = r.colorRampPalette(colors, bias=bias)
    for n in (1, 2, 7, 16, 100, 256):
        code = "function(colors, bias, n) grDevices::colorRampPalette(colors, bias = bias)(n)"
        expected = session.call(code, colors, bias, n).unwrap()
        assert ramp(n).data.tolist() == expected.data.tolist()
