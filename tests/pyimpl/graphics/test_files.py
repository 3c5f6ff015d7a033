import os
import re
import subprocess
import sys

import pytest
from matplotlib import image

from pyimpl import r
from pyimpl.graphics.engine.devices import recording


@pytest.mark.parametrize(
    ("switch", "pages"), [("", {}), ("r.plot_as_script()", {"Rplots.pdf": 2, "Rplots1.pdf": 1})]
)
def test_only_a_script_leaves_its_plots_in_files(tmp_path, switch, pages):
    code = f"from pyimpl import r\n{switch}\nr.plot(1); r.plot(2); r.dev_new(); r.plot(3)"
    environment = os.environ | {"MPLBACKEND": "agg"}
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, check=True)
    found = {f.name: len(re.findall(rb"/Type /Page\b", f.read_bytes())) for f in tmp_path.iterdir()}
    assert found == pages


def test_png_numbers_its_pages_and_has_the_size_asked_for(tmp_path):
    with recording():
        r.png(str(tmp_path / "100%% %02d.png"), 10, 8, "cm", res=150)
        r.plot(1)
        r.plot(2)
        r.dev_off()
    shapes = {file.name: image.imread(file).shape[:2] for file in tmp_path.iterdir()}
    assert shapes == {"100% 01.png": (472, 590), "100% 02.png": (472, 590)}
