"""Times, kept in memory, at which the dealer must look at a table again."""

from datetime import datetime


class Deadlines:
    def __init__(self) -> None:
        self.deadlines: dict[str, datetime] = {}

    @property
    def next_due(self) -> datetime | None:
        return min(self.deadlines.values(), default=None)

    def take_overdue(self, now: datetime) -> list[str]:
        overdue = [table_id for table_id, due in self.deadlines.items() if due <= now]
        for table_id in overdue:
            del self.deadlines[table_id]
        return overdue
