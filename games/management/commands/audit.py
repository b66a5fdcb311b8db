from typing import Any

from django.core.management import CommandError, CommandParser

from games.house_rules import offer_rules
from games.management import base
from games.management.base import add_house_rules_flag, require_table
from games.management.database import prepare_database
from games.plurals import counted
from games.selectors.audit import TableAudit, audit_tables, audit_tournaments
from games.selectors.audit.finding import MOST_FINDINGS
from games.services.history.tallies import count_again


class Command(base.Command):
    help = "Replays every stored game, balances tables and tournaments, and names what disagrees."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("table_id", nargs="?", metavar="TABLE_ID", help="as in the table's link (all tables)")
        add_house_rules_flag(parser, "replay the games of these house rules too")

    def handle(self, *args: Any, **options: Any) -> None:
        for typed in options["rules"]:
            offer_rules(typed)
        prepare_database()
        if options["table_id"] is not None:
            require_table(options["table_id"])
        tables = games = failed = 0
        for table in audit_tables(options["table_id"]):
            self._report(table)
            tables, games, failed = tables + 1, games + table.games, failed + bool(table.findings)
        unbalanced = self._audit_tournaments() if options["table_id"] is None else 0
        if failed:
            raise CommandError(f"{failed:,} of {counted(tables, 'table')} failed")
        if unbalanced:
            raise CommandError(f"{counted(unbalanced, 'tournament')} failed")
        self.stdout.write(f"All agree: {counted(games, 'game')} at {counted(tables, 'table')}.")

    def _audit_tournaments(self) -> int:
        """Returns how many have findings."""
        unbalanced = list(filter(None, audit_tournaments()))
        for findings in unbalanced:
            self.stdout.write("\n".join(map(str, findings)))
        return len(unbalanced)

    def _report(self, table: TableAudit) -> None:
        for finding in table.findings:
            self.stdout.write(str(finding))
        if len(table.findings) >= MOST_FINDINGS:
            self.notify(f"Table {table.table_id} was left after {MOST_FINDINGS} findings.")
        if any(finding.is_derived for finding in table.findings):
            list(count_again(table.table_id))
            self.notify(f"The stats of table {table.table_id} have been counted again.")
        for typed, games in table.not_replayed.items():
            self.notify(
                f"Table {table.table_id}: {counted(games, 'game')} had only the deck, checksums "
                f"and money checked. To replay them, add --rules {typed}, as the file was then."
            )
        if table.is_half_deleted:
            self.notify(f"Table {table.table_id} is partly deleted, so its seats were left out.")
