import json

import pytest
from pyimpl.datasets.export import SETS, exported

import pyimpl
from pyimpl.language.plain_data import from_plain_data


@pytest.mark.parametrize(("package", "name"), [(p, n) for p, names in SETS.items() for n in names])
def test_a_data_set_is_rs_to_the_bit(session, package, name):
    code = f"suppressWarnings(data({name}, package = '{package}')); identical(ours, {name}, num.eq = FALSE)"
    assert session.eval(code, {"ours": pyimpl.r.data(name)})


def test_water_quality_has_its_sites_as_row_names():
    table = pyimpl.data("water_quality")
    assert table.shape == (10, 5)
    assert table.loc["S10", "TN"] == 3.54


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match="swiss"):
        pyimpl.data("../swiss")


@pytest.mark.parametrize("name", ["eurodist", "Harman74.cor", "esoph", "airquality", "Titanic"])
def test_the_format_holds_other_kinds_of_set(session, name):
    ours = from_plain_data(json.loads(exported(session, "datasets", name)))
    assert session.eval(f"identical(ours, {name}, num.eq = FALSE)", {"ours": ours})


def test_the_name_may_be_an_r_string():
    assert pyimpl.data(pyimpl.r.c("iris")).shape == (150, 5)
