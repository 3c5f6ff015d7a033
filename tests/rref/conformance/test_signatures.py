"""Every function takes R's arguments in R's order with R's defaults, or names those it refuses."""

import inspect

import pytest

import rref
from pyimpl import r
from pyimpl.values.arguments import MISSING
from pyimpl.values.registry import FUNCTIONS, python_name

# For a generic, its default method's arguments; a constant default as its value.
FORMALS = """function(name, package) {
  generic <- getExportedValue(package, name)
  method <- utils::getS3method(name, "default", optional = TRUE, envir = asNamespace(package))
  lapply(list(if (is.null(method)) generic else method, generic), function(f) {
    lapply(as.list(formals(args(f))), function(default) if (is.atomic(default)) default)
  })
}"""
NAMED = [
    entry for name, entry in FUNCTIONS.items() if name.replace(".", "").replace("_", "").isalnum()
]


@pytest.mark.parametrize("entry", NAMED, ids=lambda entry: entry.r_name)
def test_signature_follows_r(session, entry):
    method, generic = session.call(FORMALS, entry.r_name, entry.package).unwrap().data
    formals = dict(zip(r.names(method).data, method.data, strict=True))
    parameters = inspect.signature(entry.function).parameters
    takes_any = any(p.kind is p.VAR_KEYWORD for p in parameters.values())
    spelled = {name: python_name(name) for name in formals if name != "..."}
    assert set(entry.refused) <= {*formals, *r.names(generic).data}
    assert not {python_name(name) for name in entry.refused} & set(parameters)
    absent = {name for name, ours in spelled.items() if ours not in parameters} - set(entry.refused)
    assert takes_any or not absent
    in_r_order = [ours for ours in spelled.values() if ours in parameters]
    positional = [name for name, p in parameters.items() if p.kind is p.POSITIONAL_OR_KEYWORD]
    assert [n for n in in_r_order if n in positional] == [n for n in positional if n in in_r_order]
    for name, ours in spelled.items():
        default = parameters[ours].default if ours in parameters else MISSING
        if not formals[name].is_null and default is not MISSING and default is not None:
            assert rref.compare(default, formals[name]).ok, name


def test_every_function_is_exported():
    exported = {id(item) for item in vars(r).values()}
    assert [entry.r_name for entry in NAMED if id(entry.function) not in exported] == []
