"""Runs a command in the test's own process, which saves the half second that a new one takes."""

import io
from contextlib import redirect_stderr, redirect_stdout
from subprocess import CompletedProcess
from unittest.mock import patch

from django.db import connections

from pokersite.run_command import run


def run_here(*arguments, stdin=""):
    """Answers as `Site.run` does. A command that stores anything uses the test's database."""
    status, piped = 0, io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8")
    with (
        redirect_stdout(io.StringIO()) as stdout,
        redirect_stderr(io.StringIO()) as stderr,
        patch("sys.stdin", piped),
        patch.object(connections, "close_all"),  # which would end the test's transaction
    ):
        try:
            run(*map(str, arguments))
        except SystemExit as exit_:
            status = exit_.code
    return CompletedProcess(arguments, status, stdout.getvalue(), stderr.getvalue())
