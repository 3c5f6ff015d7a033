"""Dates, moments and spans of time, and their zones, between Python and R."""

import datetime
import re
from typing import Any, cast

import numpy as np
import pandas as pd

from pyimpl.values import build
from pyimpl.values.na import NA_REAL, Array
from pyimpl.values.value import Value

TIME_CLASSES = frozenset({"Date", "POSIXct", "difftime"})
TIME_TYPES = (datetime.date, datetime.timedelta, np.datetime64, np.timedelta64, type(pd.NaT))
_SECONDS = {"secs": 1, "mins": 60, "hours": 3600, "days": 86400, "weeks": 604800}
_EPOCH = datetime.date(1970, 1, 1)
# POSIX counts a zone's offset westward, so its sign is the opposite of the usual one.
_POSIX_ZONE = re.compile(r"(?:<[^>]*>|[A-Za-z]{3,})([-+]?)(\d\d?)(?::(\d\d))?(?::(\d\d))?")


def seconds_in_unit(x: Value) -> int:
    """Of a `Date`, a `POSIXct` or a `difftime`."""
    if x.inherits("difftime"):
        return _SECONDS[x.attrs["units"].data[0]]
    return _SECONDS["days"] if x.inherits("Date") else 1


def zone_name(zone: datetime.tzinfo) -> str:
    """R's name for a zone. "" is the computer's."""
    if name := getattr(zone, "key", None) or getattr(zone, "zone", None):
        return str(name)
    if (offset := zone.utcoffset(None)) is not None:
        if not offset:
            return "UTC"
        east = offset > datetime.timedelta(0)
        clock = str(abs(offset)).removesuffix(":00").zfill(5)
        return f"<{'+' if east else '-'}{clock.replace(':', '')}>{'-' if east else '+'}{clock}"
    if file := re.fullmatch(r"tzfile\('(?:.*zoneinfo[^/]*/)?(.*)'\)", repr(zone)):
        return "" if file[1] == "/etc/localtime" else file[1]
    if repr(zone) == "tzlocal()":
        return ""
    raise TypeError(f"the time zone {zone!r} has no name in R; convert it with tz_convert")


def zone_of(name: str) -> datetime.tzinfo | None:
    """The zone that R means by this name, or None for the computer's."""
    if not (fixed := _POSIX_ZONE.fullmatch(name)):
        return pd.Timestamp(0, tz=name).tzinfo if name else None
    hours, minutes, seconds = (int(part or 0) for part in fixed.groups()[1:])
    offset = datetime.timedelta(hours=hours, minutes=minutes, seconds=seconds)
    return datetime.timezone(offset if fixed[1] == "-" else -offset)


def from_time_array(array: Array, masked: Any, zone: str = "UTC") -> Value:
    if array.dtype.kind == "M":
        spans = array - np.datetime64(0, "s")
        attrs = {"class": build.character(["POSIXct", "POSIXt"]), "tzone": build.character(zone)}
    else:
        spans = array
        attrs = {"class": build.character("difftime"), "units": build.character("secs")}
    seconds = np.where(np.isnat(array) | masked, NA_REAL, spans / np.timedelta64(1, "s"))
    return build.double(seconds).with_attrs(attrs)


def from_moments(moments: pd.DatetimeIndex) -> Value:
    if moments.tz is None:
        return from_time_array(moments.to_numpy(), False)
    return from_time_array(moments.tz_convert(None).to_numpy(), False, zone_name(moments.tz))


def from_time_objects(items: list[Any]) -> Value | None:
    """A vector, if the items are all dates, all moments or all spans. None stands for NA."""
    known = [item for item in items if item is not None]
    if known and all(type(item) is datetime.date for item in known):
        days = [NA_REAL if item is None else (item - _EPOCH).days for item in items]
        return build.double(days).with_attrs({"class": build.character("Date")})
    if known and all(isinstance(item, datetime.timedelta | np.timedelta64) for item in known):
        return from_time_array(pd.TimedeltaIndex(items).to_numpy(), False)
    if not all(isinstance(item, datetime.datetime | np.datetime64) for item in known):
        return None
    zones = [getattr(item, "tzinfo", None) for item in known]
    if not any(zones):
        return from_moments(pd.DatetimeIndex(items))
    if not all(zones):
        raise TypeError("times with a zone and times without one cannot share an R vector")
    # An R vector has one zone. The moments stay what they are.
    in_utc = [item and item.astimezone(datetime.UTC) for item in items]
    moments = pd.DatetimeIndex(in_utc).tz_convert(None).to_numpy()
    return from_time_array(moments, False, zone_name(cast(datetime.tzinfo, zones[0])))


def to_time_index(x: Value) -> "pd.Index[Any]":
    """Of a `Date`, a `POSIXct` or a `difftime`, whose numbers are given as doubles."""
    if (np.abs(x.data) * seconds_in_unit(x) > 2**63 / 1e6).any():
        raise ValueError(f"pandas has no form for a {x.classes[0]} that is infinite or so large")
    known = ~np.isnan(x.data)
    seconds = np.where(known, x.data, 0) * seconds_in_unit(x)
    whole = np.floor(seconds)
    # A double holds today's date to the microsecond only.
    ticks = whole.astype(np.int64) * 10**6 + np.rint((seconds - whole) * 1e6).astype(np.int64)
    spans = np.where(known, ticks.astype("m8[us]"), np.timedelta64("NaT", "us"))
    if x.inherits("difftime"):
        return pd.TimedeltaIndex(spans)
    moments = pd.DatetimeIndex(spans.view("M8[us]"))
    if x.inherits("Date"):
        return moments
    zone = x.attrs["tzone"].data[0] if "tzone" in x.attrs else ""
    return moments.tz_localize("UTC").tz_convert(zone_of(zone or "UTC"))
