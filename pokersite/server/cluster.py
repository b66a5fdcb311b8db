"""Checks PostgreSQL and Redis as a server starts, and sets up the pool of connections."""

import logging
import time
from contextlib import AbstractContextManager
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from games.management.database import SERVERS_LOCK
from pokersite.environment import missing_extra

SECONDS_FOR_LAST_SERVER_TO_STOP = 2

# A server has two more connections: the dealer's, and the one that holds its advisory lock.
# A larger pool would serve no more pages, since they all share one interpreter.
_POOL = {"min_size": 4, "max_size": 4, "timeout": 10, "reconnect_timeout": 2}
_PREPARE_AFTER_RUNS = 5  # planning each statement again would double PostgreSQL's work for a step
_SESSION = (
    "-c synchronous_commit=on"  # whatever the database's own default is
    " -c lock_timeout=20s"
    # A server that freezes, or whose machine is gone, must let go of its tables.
    " -c idle_in_transaction_session_timeout=3s"
)
_NOTICE_DEAD_NETWORK = {"keepalives_idle": 5, "keepalives_interval": 2, "tcp_user_timeout": 10_000}


def check_redis() -> None:
    if not settings.DATABASE_URL:
        raise CommandError(
            "REDIS_URL needs DATABASE_URL: servers cannot share SQLite, and one alone needs no "
            "Redis. Set both, or unset REDIS_URL."
        )
    try:
        import redis
    except ImportError:
        raise missing_extra("REDIS_URL") from None
    try:
        client = redis.Redis.from_url(
            settings.REDIS_URL, socket_timeout=5, socket_connect_timeout=5
        )
        with client:
            client.publish("pokersite:", "")
    except (ValueError, TypeError):  # their messages could quote the password
        raise CommandError("REDIS_URL cannot be read. Write it as redis://host:6379") from None
    except redis.RedisError as error:
        raise CommandError(f"cannot use the Redis in REDIS_URL: {error}") from None


def claim_database() -> AbstractContextManager[object]:
    """Takes the advisory lock for servers. Several can share it only if REDIS_URL is set."""
    import psycopg

    connection.ensure_connection()  # Django's errors are the ones that the command reports
    holder = psycopg.connect(**connection.get_connection_params(), autocommit=True)
    if (encoding := holder.info.parameter_status("server_encoding")) != "UTF8":
        raise CommandError(f"the database is in {encoding}. Names need one with ENCODING 'UTF8'.")
    attempt = f"SELECT pg_try_advisory_lock{'_shared' if settings.REDIS_URL else ''}(%s)"
    give_up = time.monotonic() + SECONDS_FOR_LAST_SERVER_TO_STOP
    while holder.execute(attempt, [SERVERS_LOCK]).fetchone() != (True,):
        if time.monotonic() > give_up:
            raise CommandError(
                "another Pokersite server, or a restore, is using this database. "
                "Several servers can share one only if each has REDIS_URL."
            )
        time.sleep(0.1)
    return holder


def use_pool() -> None:
    """Call this last in a start, because a pool would hide why the first connection fails."""
    connection.close()
    database: dict[str, Any] = connection.settings_dict
    chosen = database["OPTIONS"]
    options = f"{_SESSION} {chosen.get('options', '')}"
    ours = {"pool": _POOL, "options": options, "prepare_threshold": _PREPARE_AFTER_RUNS}
    database["OPTIONS"] = _NOTICE_DEAD_NETWORK | chosen | ours
    database["CONN_HEALTH_CHECKS"] = True
    logging.getLogger("psycopg.pool").setLevel(logging.ERROR)  # the dealer logs an outage, once
