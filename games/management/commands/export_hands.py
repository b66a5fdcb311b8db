import io
import sys
from typing import Any

from django.core.management import CommandParser

from games.formats.exports import FORMATS
from games.management import base
from games.management.database import prepare_database
from games.models import Table
from games.selectors.history.exports import Export, games_to_export
from games.selectors.history.games import finished_games, record_for_admin


class Command(base.Command):
    help = "Writes finished games to standard output, with the cards that the admin may see."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("table_id", nargs="?", metavar="TABLE_ID", help="as in the table's link (all tables)")
        add(
            "--format",
            required=True,
            type=str.lower,
            choices=FORMATS,
            help="phh and pokerstars cannot hold the classic game",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_database()
        table_id, format_name = options["table_id"], options["format"]
        if table_id is None:
            games = finished_games()
        else:
            base.require_table(table_id)
            games = games_to_export(Table.objects.get(pk=table_id), format_name)
        export = Export(games, format_name, seen=record_for_admin)
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")  # the same file everywhere
        for text in export.text():
            self.stdout.write(text, ending="")
        if export.notice:
            self.notify(export.notice)
        elif not games.exists():
            self.notify("There are no finished games.")
