"""`summary` of dates, date-times and time differences, and its text."""

import datetime
import math
from typing import Any

import numpy as np

from pyimpl.base.frames.summary import SUMMARY
from pyimpl.base.frames.summary_numbers import MISSING_LABEL, STATISTICS, summarise_numbers
from pyimpl.base.vectors.format import format_default
from pyimpl.printing.default import print_default
from pyimpl.values import build
from pyimpl.values.arguments import MISSING
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import Unsupported
from pyimpl.values.from_python import Input
from pyimpl.values.options import OPTIONS
from pyimpl.values.times import TIME_CLASSES, zone_of
from pyimpl.values.value import Value

_DAY = 86_400
# Python knows the zones' offsets from the year 1 to 9999.
_KNOWN_SECONDS = (-62_135_000_000, 253_402_000_000)
_EPOCH = datetime.datetime(1970, 1, 1, tzinfo=datetime.UTC)


@SUMMARY.register(*TIME_CLASSES)
def _of_times(
    x: Value, digits: Input = MISSING, *, quantile_type: Input = 7, maxsum: Input = None
) -> Value:
    if x.dim is not None:
        raise Unsupported(f"the summary of an array of class {x.classes[0]}")
    if digits is MISSING:
        digits = 12 if x.inherits("Date") else 15 if x.inherits("POSIXct") else OPTIONS.digits
    (found,) = summarise_numbers([Value(x.type, x.data)], digits, quantile_type)
    statistics, absent = np.split(found.data, [len(STATISTICS)])
    return build.double(statistics).with_attrs(
        {
            "names": STATISTICS,
            "class": build.character(["summaryDefault", *x.classes]),
            "NAs": build.integer(absent) if len(absent) else None,
            "tzone": x.attrs.get("tzone"),
            "units": x.attrs.get("units"),
        }
    )


def _wall_clock(seconds: int, zone: str) -> int:
    """The seconds since 1970 that a clock in this zone shows. "" is the computer's zone."""
    if zone in ("UTC", "GMT"):
        return seconds
    nearest = min(max(seconds, _KNOWN_SECONDS[0]), _KNOWN_SECONDS[1])
    moment = _EPOCH + datetime.timedelta(seconds=nearest)
    offset = moment.astimezone(zone_of(zone)).utcoffset()
    return seconds + (int(offset.total_seconds()) if offset else 0)


def _moments(x: Value) -> list[str | None]:
    """Dates, with the time of day unless every one is at midnight."""
    finite = np.isfinite(x.data)
    known = x.data[finite].tolist()
    if x.inherits("Date"):
        seconds, midnight = [math.floor(day) * _DAY for day in known], True
    else:
        zone = x.attrs["tzone"].data[0] if "tzone" in x.attrs else ""
        seconds = [_wall_clock(math.floor(moment), zone) for moment in known]
        midnight = all(map(float.is_integer, known)) and not any(s % _DAY for s in seconds)
    stamps = np.datetime_as_string(np.array(seconds, "datetime64[s]"), "D" if midnight else "s")
    texts = coerce(build.double(x.data), "character").data.copy()
    # R does not pad the year.
    for position, stamp in zip(np.flatnonzero(finite), stamps.tolist(), strict=True):
        end = stamp.index("-", 1)
        texts[position] = f"{int(stamp[:end])}{stamp[end:].replace('T', ' ')}"
    return list(texts)


def _spans(x: Value, digits: Input, **settings: Any) -> list[str]:
    return list(format_default(build.double(x.data), digits=digits, **settings).data)


def _with_count(texts: list[str] | list[str | None], x: Value) -> Value:
    absent = [str(count) for count in x.attrs["NAs"].data] if "NAs" in x.attrs else []
    names = x.attrs.get("names")
    if names is not None and absent:
        names = build.character([*names.data, MISSING_LABEL])
    return build.character([*texts, *absent]).with_attrs({"names": names})


def format_time_summary(x: Value, digits: Input = None, **settings: Any) -> Value:
    if not x.inherits("difftime"):
        return _with_count(_moments(x), x)
    spans = _spans(x, OPTIONS.short_digits if digits is None else digits, **settings)
    return _with_count([f"{span} {x.attrs['units'].data[0]}" for span in spans], x)


def print_time_summary(x: Value, digits: Input = None, **settings: Any) -> str:
    if not x.inherits("difftime"):
        return print_default(format_time_summary(x), **settings)
    texts = _with_count(_spans(x, OPTIONS.short_digits if digits is None else digits), x)
    heading = f"Time differences in {x.attrs['units'].data[0]}\n"
    settings.setdefault("quote", False)
    return heading + print_default(texts, **settings)
