import pickle

import pytest

import pyimpl
import rref
from pyimpl import r


@pytest.mark.parametrize(
    "text",
    [
        "y~a+log( b )/2-c**2*d:e%in%f",
        "~ -1 + x[,1] + z$w + k[[2]] + f(a = 'b', 1e5, 0.50) + I(a%%2 >= !b) + `a b`",
        "cbind(y1,y.2)~(a+b)^2|g",
        "叶绿素 ~ .",
    ],
)
def test_text_is_deparsed_as_in_r(session, text):
    assert rref.compare(r.formula(text), session.eval(text)).verdict == "identical"


def test_data_comes_before_keywords_whose_names_follow_pythons_rules():
    formula = r.formula("x ~ a.b + lambda", x=[1, 2], a_b=[3, 4], lambda_=[5, 6])
    frame = r.model_frame(pickle.loads(pickle.dumps(formula)), {"x": [7, 8]}).to_pandas()
    assert frame.to_dict("list") == {"x": [7, 8], "a.b": [3, 4], "lambda": [5, 6]}


@pytest.mark.parametrize(
    "text", ["y ~", "y ~ (a", "y ~ a b", "y ~ a; b", "y ~ f(a", "y ~ f(a,", "y", "y ~ a$"]
)
def test_bad_text_is_an_error(text):
    with pytest.raises(pyimpl.RError, match="formula"):
        r.formula(text)


@pytest.mark.parametrize("call", ["exec('1')", "print(a)", "options(digits = 3)", "dev.off()"])
def test_a_formula_calls_only_functions_of_values(call):
    with pytest.raises(pyimpl.Unsupported, match="in a formula"):
        r.model_frame(f"~ {call}", {"a": [1]})


def test_long_formulas_work_and_excessive_ones_are_refused():
    columns = {f"x{i}": [1, 2] for i in range(2000)}
    assert r.model_matrix("~ .", columns).dim == (2, 2001)
    for text in ("~" + "(" * 99 + "x1" + ")" * 99, "~ .^3", "~" + "x1+" * 10**5):
        with pytest.raises(pyimpl.Unsupported, match="more than"):
            r.model_matrix(text, columns)
