"""Runs each upload in a worker process, one at a time.

On a thread, the parsing would compete with the dealer for Python's interpreter lock. The worker
imports this module before Django is set up, so the project's own imports come late.
"""

import signal
import threading
from collections.abc import Sequence
from concurrent.futures import wait
from functools import partial

import django
from django.db import connection, connections

from games import limits
from games.live.workers import Workers

SECONDS_BETWEEN_SIGNS_OF_LIFE = 20

_Files = Sequence[tuple[str, bytes]]
_importer = Workers(at_once=1, are_reused=False)  # an import is rare, and leaves its process large
_unfinished: set[int] = set()


def is_full() -> bool:
    """The files of a waiting upload are in memory."""
    return len(_unfinished) >= limits.UPLOADS_AT_ONCE


def start(upload_id: int, files: _Files) -> None:
    _unfinished.add(upload_id)
    threading.Thread(target=_supervise, args=(upload_id, files), daemon=True).start()


def _supervise(upload_id: int, files: _Files) -> None:
    from games.services.clubs.bringing import report

    try:
        job = _importer.submit(partial(_run, upload_id, files), limits.IMPORT_SECONDS)
        while not wait([job], SECONDS_BETWEEN_SIGNS_OF_LIFE).done:
            report(upload_id)
            connections.close_all()
        if job.exception():
            report(upload_id, failure="The import was stopped.")
    finally:
        _unfinished.discard(upload_id)
        connections.close_all()


def _run(upload_id: int, files: _Files) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # so the server has time to report a Ctrl-C
    django.setup()
    from games.services.clubs.bringing import run_upload

    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            # No table should wait for the disk on an import's account, so its commits are synced
            # later, by checkpoints that it makes itself. After a power cut, files can be resent.
            cursor.execute("PRAGMA synchronous=NORMAL")
            cursor.execute("PRAGMA wal_autocheckpoint=200")
    run_upload(upload_id, files)
    connections.close_all()
