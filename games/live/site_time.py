"""The time of day that deadlines go by.

On PostgreSQL it is the database's, so that servers agree on it whatever their own clocks say.
"""

from datetime import datetime, timedelta
from time import monotonic

from django.db import connection
from django.utils import timezone

from games.services.fast_sql import execute


class SiteTime:
    def __init__(self) -> None:
        self._last_reading: tuple[datetime, float] | None = None

    def read(self) -> datetime:
        """May query the database. The dealer's thread calls this each second on PostgreSQL."""
        if connection.vendor == "sqlite":
            return timezone.now()
        now: datetime = execute("SELECT clock_timestamp()")[0][0]
        self._last_reading = now, monotonic()
        return now

    def now(self) -> datetime:
        """Makes no query, so the event loop may call this."""
        if self._last_reading is None:
            return timezone.now()
        then, read_at = self._last_reading
        return then + timedelta(seconds=monotonic() - read_at)


site_time = SiteTime()
