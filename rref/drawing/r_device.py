"""The R side of a canvas: devices that record, and the reading of their display lists.

The state lives in an option, where clearing the workspace does not reach it.
"""

from pathlib import Path

_FOLDER = Path(__file__).with_name("device")

OPEN = (_FOLDER / "open.R").read_text("utf-8")

CLOSE = (_FOLDER / "close.R").read_text("utf-8")

HAS_DRAWN = (_FOLDER / "has_drawn.R").read_text("utf-8")

END_OF_STEP = "rref: end of step"

# The display list holds calls, not their effects. So each call is made again on a scratch PDF,
# followed by a line of text that marks its end. A page that is as it was last read comes as NULL.
READ = (_FOLDER / "read.R").read_text("utf-8")

PICTURE = (_FOLDER / "picture.R").read_text("utf-8")
