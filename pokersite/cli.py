"""The `pokersite` command: Django's own, with the database made ready and errors kept short."""

import gc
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
from games.management.database import make_data_folder, prepare_database
from games.services.errors import RefusedError

# Django's own commands, by what they need. Ours see to that themselves.
NEED_DATA_FOLDER = {"makemigrations", "migrate", "showmigrations", "sqlmigrate"}
NEED_DATABASE = {
    *("changepassword", "clearsessions", "createsuperuser", "dbshell", "dumpdata", "flush"),
    *("inspectdb", "loaddata", "remove_stale_contenttypes", "shell"),
}

# With Python's 700, a start searches the modules just loaded for garbage again and again.
OBJECTS_BETWEEN_COLLECTIONS = 20_000

OVERVIEW = """\
Pokersite, a poker room.

  pokersite serve                 run the site
  pokersite play 6 10             let six bots play ten games here
  pokersite play 6 10 --rules holdem
                                  the same, in No-Limit Hold'em
  pokersite new_bot my_bot.py     write a bot to start from
  pokersite arena my_bot.py:MyBot shark
                                  measure bots against each other
  pokersite connect URL my_bot.py:MyBot
                                  seat a bot at a table of any server
  pokersite import_hands day.phhs replay and store Hold'em hand histories
  pokersite export_hands --format csv
                                  write finished games to standard output
  pokersite odds AhKh QsQd        each hand's exact share of the pot
  pokersite rank AhKd --board "Qh Jh Ts"
                                  name hands and say which wins
  pokersite audit                 replay every stored game, and balance every table
  pokersite backup                copy the database, while games run
  pokersite restore FILE          bring a backup back
  pokersite changepassword admin  set the admin's password

Add --help to any of them. `pokersite help` lists Django's commands too."""


def main() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pokersite.settings")
    if sys.argv[1:] in ([], ["-h"], ["--help"]):
        print(OVERVIEW)
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack a name's letters

    command = sys.argv[1]
    try:
        settings.INSTALLED_APPS  # noqa: B018 (Django would go on without settings that it cannot read)
        _prepare_for(command)
        execute_from_command_line(["pokersite", *sys.argv[1:]])
        sys.stdout.flush()
    except CommandError as error:
        _fail(command, str(error), error.returncode)
    except (ImproperlyConfigured, PokerError, RefusedError) as error:
        _fail(command, str(error))
    except DatabaseError as error:
        where = "DATABASE_URL" if settings.DATABASE_URL else settings.DATA_DIR
        first_line = str(error).partition("\n")[0]
        _fail(command, f"cannot use the database in {where}: {first_line}{_note_on_room()}")
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again as it exits.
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


def _note_on_room() -> str:
    """SQLite needs a little even to read, and calls the lack of it an I/O error."""
    with suppress(OSError):
        if not settings.DATABASE_URL and shutil.disk_usage(settings.DATA_DIR).free < 2**20:
            return ". Its disk is full: make some room, and try again"
    return ""


def _fail(command: str, message: str, status: int = 1) -> NoReturn:
    print(f"pokersite {command}: {printable(message)}", file=sys.stderr)
    sys.exit(status)
