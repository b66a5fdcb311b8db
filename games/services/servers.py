"""What the servers that share a database tell each other through it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import connection, transaction

from games.models import Audience, Secret, Server
from games.services import fast_sql

DEAD_AFTER = timedelta(seconds=3)

Audiences = dict[str, tuple[int, list[int]]]
"""By table id: the number of open sockets, and the ids of the connected players and host."""
Heartbeats = Mapping[str, datetime]
"""The time of each server's latest heartbeat, by server id."""

_AT_OUR_TABLES = """WHERE server_id <> %s
    AND table_id IN (SELECT table_id FROM games_audience WHERE server_id = %s)"""


@dataclass(frozen=True)
class OtherServers:
    heartbeats: Heartbeats
    audiences: list[Audiences]
    """Only at the tables that this server's heartbeat named."""
    has_lost_server: bool


class Heartbeat:
    def __init__(self, server_id: str) -> None:
        self._id = server_id
        self._stored: Audiences | None = None

    def send(self, audiences: Audiences, now: datetime) -> OtherServers:
        """Writes this server's heartbeat, and deletes the rows of servers that have gone silent.

        A server that was only slow loses nothing, because its next heartbeat writes its rows again.
        """
        stored, self._stored = self._stored, None  # unknown, should the commit fail
        self._write(audiences, stored, now)
        self._stored = audiences
        if connection.vendor == "sqlite":  # SQLite allows one server, so the others have stopped
            Server.objects.exclude(pk=self._id).delete()
        others = fast_sql.select(Server, "WHERE id <> %s", self._id)
        # A heartbeat from the future was written before the clock was set back.
        earliest, latest = now - DEAD_AFTER, now + DEAD_AFTER
        alive = {s.id: s.heartbeat_at for s in others if earliest <= s.heartbeat_at <= latest}
        if has_lost_server := len(alive) < len(others):
            _delete_silent(earliest, latest)
        return OtherServers(alive, self._read_audiences() if alive else [], has_lost_server)

    @transaction.atomic
    def _write(self, audiences: Audiences, stored: Audiences | None, now: datetime) -> None:
        """Writes only the audiences that have changed."""
        server, own = Server(self._id, now), Audience.objects.filter(server=self._id)
        if not fast_sql.update(server, ["heartbeat_at"]) or stored is None:
            server.save()
            own.delete()
            stored = {}
        if outdated := [table for table, each in stored.items() if audiences.get(table) != each]:
            own.filter(table_id__in=outdated).delete()
        Audience.objects.bulk_create(
            Audience(server=server, table_id=table_id, sockets=sockets, members=members)
            for table_id, (sockets, members) in audiences.items()
            if stored.get(table_id) != (sockets, members)
        )

    def _read_audiences(self) -> list[Audiences]:
        by_server: defaultdict[str, Audiences] = defaultdict(dict)
        for each in fast_sql.select(Audience, _AT_OUR_TABLES, self._id, self._id):
            by_server[each.server_id][each.table_id] = each.sockets, each.members
        return list(by_server.values())


@transaction.atomic
def _delete_silent(earliest: datetime, latest: datetime) -> None:
    """The lock keeps a server that wakes meanwhile from adding to rows that are being deleted."""
    silent = Server.objects.exclude(heartbeat_at__range=(earliest, latest))
    for server in silent.select_for_update(skip_locked=True):
        server.delete()


def agree_on_secret_key(*, proposed: str) -> str:
    """The first server's key becomes the site's."""
    return Secret.objects.get_or_create(pk=1, defaults={"key": proposed})[0].key
