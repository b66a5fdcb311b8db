"""Runs `pokersite`, and kills it with SIGKILL just before a chosen SQL statement.

    python tests/released/killing.py N PATTERN ARGUMENT...

The statement is the Nth that matches the pattern. If there are fewer, the command runs to its end.
"""

import os
import re
import runpy
import signal
import sys
from itertools import count
from pathlib import Path

from django.db.backends.signals import connection_created

ROOT = Path(__file__).parents[2]


def main(nth, pattern, *arguments):
    matches = count(1)

    def kill_or_execute(execute, sql, *more):
        if re.match(pattern, sql) and next(matches) == int(nth):
            os.kill(os.getpid(), signal.SIGKILL)
        return execute(sql, *more)

    def watch(connection, **_):
        if kill_or_execute not in connection.execute_wrappers:
            connection.execute_wrappers.append(kill_or_execute)

    connection_created.connect(watch)
    sys.path[0], sys.argv[1:] = str(ROOT), arguments
    runpy.run_path(str(ROOT / "manage.py"), run_name="__main__")


if __name__ == "__main__":
    main(*sys.argv[1:])
