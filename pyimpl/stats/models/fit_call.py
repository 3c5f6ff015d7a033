"""The call that a fit keeps."""

from pyimpl.language.code import Language
from pyimpl.runtime.search_path import EMPTY_ENVIRONMENT
from pyimpl.values.arguments import is_absent, text
from pyimpl.values.from_python import Input
from pyimpl.values.value import Opaque


def fit_call(call: Input, generic: str) -> Opaque:
    """The `call` argument, which is R's call or its text, or else the `generic` text."""
    if isinstance(call, Opaque):
        return call
    if is_absent(call):
        return Language("language", generic, env=EMPTY_ENVIRONMENT)
    return Language("language", text(call, "call"))


def is_made_up(call: Language) -> bool:
    """Whether the call only stands in for the real one, so that it must not be run."""
    return call.env is EMPTY_ENVIRONMENT
