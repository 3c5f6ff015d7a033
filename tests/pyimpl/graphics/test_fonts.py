import itertools

import numpy as np
import pytest

from pyimpl.graphics.engine.fonts import text_width

R_WIDTHS = """function(texts, face) {
  grDevices::pdf(NULL); on.exit(grDevices::dev.off())
  72 * graphics::strwidth(texts, "inches", font = face)
}"""


@pytest.mark.parametrize("face", [1, 2, 3, 4])
def test_every_pair_of_latin_characters_is_as_wide_as_in_r(session, face):
    letters = [chr(code) for code in (*range(32, 127), *range(160, 256))]
    pairs = ["".join(pair) for pair in itertools.product(letters, repeat=2)]
    expected = session.call(R_WIDTHS, pairs, face).unwrap().data
    wrong = ~np.isclose([text_width(pair, 12, face) for pair in pairs], expected)
    assert list(itertools.compress(pairs, wrong)) == []
