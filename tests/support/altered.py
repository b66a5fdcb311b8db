"""Runs `pokersite` as on another kind of machine. Only this process is affected."""

import os
import select
import selectors
import sqlite3
import sys
import time
from datetime import UTC, datetime
from pathlib import Path

PROGRAM = (sys.executable, "-P", __file__)


def shift_clock(file):
    """The time of day is ahead by the seconds in the file, which a test can change."""
    from django.utils import timezone

    true_time = time.time
    time.time = lambda: true_time() + float(file.read_text())
    timezone.now = lambda: datetime.fromtimestamp(time.time(), UTC)


def select_as_on_windows():
    true_select = select.select

    def limited(*arguments):
        if any(len(each) > 512 for each in arguments[:3]):
            raise ValueError("too many file descriptors in select()")
        return true_select(*arguments)

    select.select, selectors.SelectSelector._select = limited, staticmethod(limited)
    selectors.DefaultSelector = selectors.SelectSelector


if __name__ == "__main__":
    if "CLOCK_FILE" in os.environ:
        shift_clock(Path(os.environ["CLOCK_FILE"]))
    if "WINDOWS_SELECT" in os.environ:
        select_as_on_windows()
    if "OLD_SQLITE" in os.environ:
        sqlite3.sqlite_version_info = sqlite3.dbapi2.sqlite_version_info = (3, 34, 1)
        sqlite3.sqlite_version = "3.34.1"

    from pokersite.cli import main

    main()
