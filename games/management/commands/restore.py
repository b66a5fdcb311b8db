from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from games.management import base
from games.management.backups.restoring import restore
from games.models import Game, Table
from games.plurals import counted


class Command(base.Command):
    help = "Replaces the database with a backup, and keeps a backup of what it held."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="from `pokersite backup`")

    def handle(self, *args: Any, **options: Any) -> None:
        restore(options["file"], self.notify)
        games, tables = Game.objects.count(), Table.objects.count()
        self.stdout.write(f"Restored {counted(games, 'game')} at {counted(tables, 'table')}.")
