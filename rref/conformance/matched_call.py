"""The call that a fit keeps."""

from pyimpl.values.registry import Entry
from pyimpl.values.value import Value
from rref.session import Session

_MATCH_CALL = """function(call, name, package) {
  first <- if (length(call) > 1L) call[[2L]]
  on_formula <- is.call(first) && identical(first[[1L]], quote(`~`)) || "formula" %in% names(call)
  home <- asNamespace(package)
  method <- utils::getS3method(name, if (on_formula) "formula" else "default", TRUE, home)
  if (is.null(method)) method <- get(name, home)
  tryCatch(match.call(method, call), error = function(e) call)
}"""


def matched_call(session: Session, entry: Entry, call: Value) -> Value:
    """The call as R's function keeps it in its result: with every argument under its full name."""
    return session.call(_MATCH_CALL, call, entry.r_name, entry.package).unwrap()
