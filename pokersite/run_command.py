"""Runs a command as Django does, with the database made ready and errors kept short."""

import io
import os
import shutil
import sys
from contextlib import suppress
from typing import NoReturn

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line
from django.db import DatabaseError

from games.engine import PokerError
from games.formats.names import printable
from games.management.data_folder import make_data_folder
from games.management.database import prepare_database
from games.services.errors import RefusedError

# Django's own commands, by what they need. This project's commands prepare for themselves.
NEED_DATA_FOLDER = {"makemigrations", "migrate", "showmigrations", "sqlmigrate"}
NEED_DATABASE = {
    *("changepassword", "clearsessions", "createsuperuser", "dbshell", "dumpdata", "flush"),
    *("inspectdb", "loaddata", "remove_stale_contenttypes", "shell"),
}


def run(command: str, *arguments: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack a name's letters

    try:
        settings.INSTALLED_APPS  # noqa: B018 (raises for bad settings, which Django would hide)
        _prepare_for(command)
        execute_from_command_line(["pokersite", command, *arguments])
        sys.stdout.flush()
    except CommandError as error:
        _fail(command, str(error), error.returncode)
    except (ImproperlyConfigured, PokerError, RefusedError) as error:
        _fail(command, str(error))
    except DatabaseError as error:
        where = "DATABASE_URL" if settings.DATABASE_URL else settings.DATA_DIR
        first_line = str(error).partition("\n")[0]
        _fail(command, f"cannot use the database in {where}: {first_line}{_full_disk_hint()}")
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The reader, such as `head`, has closed the pipe. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except OSError as error:
        _fail(command, str(error))


def _prepare_for(command: str) -> None:
    if command in NEED_DATA_FOLDER:
        make_data_folder()
    elif command in NEED_DATABASE:
        django.setup()
        prepare_database()


def _full_disk_hint() -> str:
    """SQLite needs disk space even to read, and reports a full disk as an I/O error."""
    with suppress(OSError):
        if not settings.DATABASE_URL and shutil.disk_usage(settings.DATA_DIR).free < 2**20:
            return ". Its disk is full: make some room, and try again"
    return ""


def _fail(command: str, message: str, status: int = 1) -> NoReturn:
    print(f"pokersite {command}: {printable(message)}", file=sys.stderr)
    sys.exit(status)
