"""Runs each upload in a child process, one at a time.

On a thread, the parsing would compete with the dealer for Python's interpreter lock. The child
imports this module before Django is set up, so the project's own imports come late.
"""

import multiprocessing
import signal
import threading
from collections.abc import Sequence

import django
from django.db import connection, connections

from games import limits

SECONDS_BETWEEN_SIGNS_OF_LIFE = 20

_Files = Sequence[tuple[str, bytes]]
_turn = threading.Lock()
_unfinished: set[int] = set()


def is_full() -> bool:
    """The files of a waiting upload are in memory."""
    return len(_unfinished) >= limits.UPLOADS_AT_ONCE


def start(upload_id: int, files: _Files) -> None:
    _unfinished.add(upload_id)
    threading.Thread(target=_supervise, args=(upload_id, files), daemon=True).start()


def _supervise(upload_id: int, files: _Files) -> None:
    from games.services.clubs.bringing import report

    child = multiprocessing.get_context("spawn").Process(
        target=_run, args=(upload_id, files), daemon=True
    )
    try:
        while not _turn.acquire(timeout=SECONDS_BETWEEN_SIGNS_OF_LIFE):
            report(upload_id)
            connections.close_all()
        try:
            child.start()
            child.join(limits.IMPORT_SECONDS)
            child.kill()
            child.join()
        finally:
            _turn.release()
        if child.exitcode:
            report(upload_id, failure="The import was stopped.")
    finally:
        _unfinished.discard(upload_id)
        connections.close_all()


def _run(upload_id: int, files: _Files) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C on the server needs no traceback here
    django.setup()
    from games.services.clubs.bringing import run_upload

    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            # No table should wait for the disk on an import's account, so its commits are synced
            # later, by checkpoints that it makes itself. After a power cut, files can be resent.
            cursor.execute("PRAGMA synchronous=NORMAL")
            cursor.execute("PRAGMA wal_autocheckpoint=200")
    run_upload(upload_id, files)
