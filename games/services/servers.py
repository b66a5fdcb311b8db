"""What the servers that share a database tell each other through it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import connection

from games.models import Secret, Server

DEAD_AFTER = timedelta(seconds=3)

Audiences = dict[str, tuple[int, list[int]]]
"""By table id: the number of open sockets, and the ids of the connected players and host."""
Heartbeats = Mapping[str, datetime]
"""The time of each server's latest heartbeat, by server id."""


@dataclass(frozen=True)
class OtherServers:
    heartbeats: Heartbeats
    audiences: list[Audiences]
    has_lost_server: bool


def send_heartbeat(*, server_id: str, audiences: Audiences, now: datetime) -> OtherServers:
    """Writes this server's heartbeat, and deletes the rows of servers that have gone silent.

    A server that was only slow loses nothing, because its next heartbeat writes its row again.
    """
    Server.objects.bulk_create(
        [Server(server_id, now, audiences)],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["heartbeat_at", "audiences"],
    )
    stored = Server.objects.exclude(pk=server_id)
    if connection.vendor == "sqlite":  # SQLite allows one server, so the others have stopped
        stored.delete()
    others = list(stored)
    # A heartbeat from the future was written before the clock was set back.
    earliest, latest = now - DEAD_AFTER, now + DEAD_AFTER
    alive = [each for each in others if earliest <= each.heartbeat_at <= latest]
    if has_lost_server := len(alive) < len(others):
        Server.objects.exclude(heartbeat_at__range=(earliest, latest)).delete()
    heartbeats = {each.id: each.heartbeat_at for each in alive}
    return OtherServers(heartbeats, [each.audiences for each in alive], has_lost_server)


def agree_on_secret_key(*, proposed: str) -> str:
    """The first server's key becomes the site's."""
    return Secret.objects.get_or_create(pk=1, defaults={"key": proposed})[0].key
