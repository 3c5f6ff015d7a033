"""Every function takes R's arguments in R's order with R's defaults, or names those it refuses."""

import inspect

import pytest

import rref
from pyimpl import r
from pyimpl.runtime.registry import FUNCTIONS, Entry
from pyimpl.values.arguments import MISSING
from pyimpl.values.dispatch import Methods
from pyimpl.values.from_python import as_value
from pyimpl.values.names import python_name

# The formals of the default method, if there is one, and of the function itself. A default that
# is a constant comes in a list of one, and any other as NULL.
FORMALS = """function(name, package) {
  generic <- getExportedValue(package, name)
  method <- utils::getS3method(name, "default", optional = TRUE, envir = asNamespace(package))
  constant <- function(e) is.null(e) || is.atomic(e) ||
    (is.call(e) && identical(e[[1L]], quote(`-`)) && length(e) == 2L && is.atomic(e[[2L]]))
  lapply(list(if (is.null(method)) generic else method, generic), function(f) {
    lapply(as.list(formals(args(f))), function(default) if (constant(default)) list(eval(default)))
  })
}"""
NAMED = [
    entry for name, entry in FUNCTIONS.items() if name.replace(".", "").replace("_", "").isalnum()
]
# Where one Python function stands for several of R's methods, whose defaults differ.
EXCEPTIONS = {"tail": ["keepnums lacks R's default"]}


def parameters_of(entry):
    """The function's own, and those that its `**settings` hand to its default method."""
    found = dict(inspect.signature(entry.function).parameters)
    if any(p.kind is p.VAR_KEYWORD for p in found.values()):
        for item in inspect.unwrap(entry.function).__globals__.values():
            if isinstance(item, Methods) and item.generic == entry.r_name:
                method = item.by_class.get("default", entry.function)
                for name, p in list(inspect.signature(method).parameters.items())[1:]:
                    if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD):
                        found.setdefault(name, p.replace(kind=p.KEYWORD_ONLY))
    return {n: p for n, p in found.items() if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)}


def faults(session, entry):
    method, generic = session.call(FORMALS, entry.r_name, entry.package).unwrap().data
    formals = dict(zip(r.names(method).data, method.data, strict=True))
    parameters = parameters_of(entry)
    by_method = FUNCTIONS.get(f"{entry.r_name}.default", entry)
    for name in entry.refused:
        if name not in {*formals, *r.names(generic).data} or python_name(name) in parameters:
            yield f"the refusal of {name} is stale"
    for name, constant in formals.items():
        parameter = parameters.get(python_name(name))
        if parameter is None and name not in ("...", *entry.refused, *by_method.refused):
            yield f"{name} is neither taken nor refused"
        elif parameter is not None and not has_default(parameter, constant):
            yield f"{name} lacks R's default"
    # A position must mean the same as in R, so what follows a refused argument goes by name.
    positional = [name for name, p in parameters.items() if p.kind is not p.KEYWORD_ONLY]
    for ours, name in zip(positional, formals, strict=False):
        if name == "...":
            break
        if ours != python_name(name):
            yield f"{ours} stands where R has {name}"
            break


def has_default(parameter, constant):
    if constant.is_null or parameter.default is MISSING:
        return True
    if parameter.default is parameter.empty:
        return False
    ours, theirs = as_value(parameter.default), constant.data[0]
    if ours.type == "double" and (theirs.type == "integer" or r.is_na(theirs).data.any()):
        ours, theirs = r.as_numeric(ours), r.as_numeric(theirs)
    return rref.compare(ours, theirs).verdict == "identical"


@pytest.mark.parametrize("entry", NAMED, ids=lambda entry: entry.r_name)
def test_signature_follows_r(session, entry):
    assert list(faults(session, entry)) == EXCEPTIONS.get(entry.r_name, [])


@pytest.mark.parametrize(
    ("function", "refused", "fault"),
    [
        (lambda x, center=True: x, (), "scale is neither taken nor refused"),
        (lambda x, center=True, **rest: x, (), "scale is neither taken nor refused"),
        (lambda x, center=True, scale=False: x, (), "scale lacks R's default"),
        (lambda x, center=True, scale=None: x, (), "scale lacks R's default"),
        (lambda x, center, scale=True: x, (), "center lacks R's default"),
        (lambda x, scale=True, center=True: x, (), "scale stands where R has center"),
        (lambda x, scale=True: x, ("center",), "scale stands where R has center"),
        (lambda x, center=True, scale=True: x, ("scale",), "the refusal of scale is stale"),
        (lambda x, center=True, scale=True: x, ("na.rm",), "the refusal of na.rm is stale"),
    ],
)
def test_a_wrong_signature_is_found(session, function, refused, fault):
    assert list(faults(session, Entry("scale", "base", function, refused, False))) == [fault]


def test_every_function_is_exported():
    exported = {id(item) for item in vars(r).values()}
    assert [entry.r_name for entry in NAMED if id(entry.function) not in exported] == []
