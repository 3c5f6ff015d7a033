"""`terms`: a formula with R's attributes that describe its model."""

import numpy as np

from pyimpl.language.code import IMPLIED_ATTRIBUTES, Language, value_of
from pyimpl.language.tree import call
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE
from pyimpl.stats.models.formula import environment_of, is_formula, make_formula, read_formula
from pyimpl.stats.models.formula_terms import Terms, has_margin, simplified, term_label, terms_of
from pyimpl.stats.models.model_frame import columns_of
from pyimpl.values import build
from pyimpl.values.arguments import condition, is_absent
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.extract import dollar
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.value import NULL, Value


def _factors(model: Terms) -> Value:
    """For each variable in each term: 1 if a factor gets contrasts, and 2 if it gets indicators."""
    if not model.terms:
        return build.integer([])
    codes = np.zeros((len(model.variables), len(model.terms)), np.int32)
    for column, term in enumerate(model.terms):
        for row in term:
            codes[row, column] = 1 if has_margin(term - {row}, model.terms[:column]) else 2
    rows = build.character(map(term_label, model.variables))
    return build.from_array(codes, rows, build.character(model.labels))


def _attributes(x: Language) -> dict[str, Value]:
    model = terms_of(x)
    offsets = sorted(model.calls_of("offset"))
    found = {
        "variables": value_of(call("list", *model.variables)),
        "offset": build.integer([i + 1 for i in offsets]) if offsets else None,
        "factors": _factors(model),
        "term.labels": build.character(model.labels),
        "specials": x.attrs.get("specials"),
        "order": build.integer([len(term) for term in model.terms]),
        "intercept": build.integer(int(model.intercept)),
        "response": build.integer(int(model.has_response)),
        "class": x.attrs["class"],
        ".Environment": environment_of(x),
    }
    return {name: value for name, value in found.items() if value is not None}


IMPLIED_ATTRIBUTES["terms"] = _attributes


def _with_specials(x: Language, names: Value) -> Value:
    """For each of these functions, the positions of the variables that call it."""
    model = terms_of(x)
    positions = {name: [i + 1 for i in sorted(model.calls_of(name))] for name in names.data}
    specials = {name: build.integer(at) if at else NULL for name, at in positions.items()}
    return x.with_attrs({"specials": build.record(specials)})


@r_function("terms", package="stats", effects=PURE, ignores_call=True)
def terms(
    x: Input, *args: Input, specials: Input = None, data: Input = None, simplify: Input = False
) -> Value:
    """The terms of a formula, in which `.` stands for the columns of `data`, or those of a fit.

    >>> from pyimpl import r
    >>> print(r.attr(terms("y ~ a * b"), "term.labels"))
    [1] "a"   "b"   "a:b"
    """
    value = as_value(x)
    if value.inherits("terms"):
        return value
    if not is_formula(value):
        held = dollar(value, "terms")
        if held.is_null and "terms" not in value.attrs:
            raise RError("no terms component nor attribute")
        return value.attrs["terms"] if held.is_null else held
    if len(args) > 1:
        raise Unsupported("the arguments of terms after `specials`, unless they are named")
    columns = None if is_absent(data) else list(columns_of(as_value(data)))
    model = terms_of(read_formula(value), columns)
    made = model.formula
    if condition(simplify):
        made = make_formula(simplified(model), made.env, "terms")
    names = as_value(args[0] if args else specials)
    return made if names.is_null else _with_specials(made, names)


@r_function("delete.response", package="stats", effects=PURE)
def delete_response(termobj: Input) -> Value:
    """The terms without their response."""
    x = as_value(termobj)
    if not (isinstance(x, Language) and x.inherits("terms") and len(x.tree.arguments) == 2):
        return x
    whole = terms_of(x)
    if any(0 in term for term in whole.terms):
        raise Unsupported("deleting a response that is also in a term")
    made = Language("language", call("~", x.tree.operands[1]), x.attrs, x.env)
    # The positions that R works out anew here are doubles.
    changes = {"response": build.double(0)}
    if offsets := sorted(whole.calls_of("offset")):
        changes["offset"] = build.double(offsets)
    if isinstance(predvars := x.attrs.get("predvars"), Language):
        changes["predvars"] = value_of(call("list", *predvars.tree.operands[1:]))
    if (specials := x.attrs.get("specials")) is not None:
        moved = (at if at.is_null else build.double(at.data - 1) for at in specials.data)
        changes["specials"] = Value("list", build.objects(moved), specials.attrs)
    return made.with_attrs(changes)
