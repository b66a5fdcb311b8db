"""When a hand was played, as far as its file says."""

from collections.abc import Mapping
from datetime import UTC, datetime, time, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

_YEARS = range(1900, 3000)


def played_at(fields: Mapping[str, Any]) -> datetime | None:
    """None without a whole date. These fields only label a hand, so a wrong one refuses nothing."""
    clock = fields["time"] if isinstance(fields.get("time"), time) else time(12)
    try:
        day = datetime(fields["year"], fields["month"], fields["day"], tzinfo=UTC)
    except (KeyError, TypeError, ValueError, OverflowError):
        return None
    if day.year not in _YEARS:
        return None
    return datetime.combine(day, clock, _zone(fields)).astimezone(UTC)


def _zone(fields: Mapping[str, Any]) -> tzinfo:
    """Online rooms write Eastern time. A time with no known zone is taken for UTC."""
    is_eastern = fields.get("time_zone_abbreviation") in ("ET", "EST", "EDT")
    try:
        return ZoneInfo(fields.get("time_zone", "America/New_York" if is_eastern else "UTC"))
    except (KeyError, TypeError, ValueError, OSError):
        return UTC
