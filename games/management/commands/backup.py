import os
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import connection

from games.management import base
from games.management.backups.checking import damage_in
from games.management.backups.writing import back_up, dated_path
from games.management.schema import Schema


class Command(base.Command):
    help = "Copies the database to one file, while games go on."

    def add_arguments(self, parser: CommandParser) -> None:
        explained = "a new file, or a folder for a dated one (backups/ in the data folder)"
        parser.add_argument("file", nargs="?", metavar="FILE", help=explained)

    def handle(self, *args: Any, **options: Any) -> None:
        _require_database()
        path = back_up(_path_for(options["file"]))
        if damage := damage_in(path):
            raise CommandError(f"{path} is written, but the database is damaged: {damage}")
        self.stdout.write(str(path))


def _require_database() -> None:
    """Creates no database, so that a backup of the wrong folder cannot look like a success."""
    is_sqlite = connection.vendor == "sqlite"
    is_missing = is_sqlite and not Path(connection.settings_dict["NAME"]).exists()
    if is_missing or Schema(connection).is_empty:
        place = f"in {settings.DATA_DIR}" if is_sqlite else "at DATABASE_URL"
        raise CommandError(f"there is nothing to back up: no site is stored {place}")


def _path_for(typed: str | None) -> Path:
    if typed is None:
        return dated_path()
    if typed in ("", "-"):
        raise CommandError("give a file's name: a backup cannot go to standard output")
    path = Path(typed)
    return dated_path(folder=path) if path.is_dir() or typed.endswith(os.sep) else path
