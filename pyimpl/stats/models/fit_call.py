"""The call that a fit keeps."""

from pyimpl.language.code import Language
from pyimpl.values.arguments import is_absent, text
from pyimpl.values.from_python import Input
from pyimpl.values.value import Opaque


def fit_call(call: Input, generic: str) -> Opaque:
    """The `call` argument, which is R's call or its text, or else the `generic` text."""
    if isinstance(call, Opaque):
        return call
    return Language("language", generic if is_absent(call) else text(call, "call"))
