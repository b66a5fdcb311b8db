"""A table that is named on the command line."""

from reprlib import repr as shortened

from django.core.management import CommandError

from games.models import Table


def require_table(table_id: str) -> None:
    if not (table_id.isascii() and Table.objects.filter(pk=table_id).exists()):
        raise CommandError(f"there is no table {shortened(table_id)}: its id is in /tables/ID/")
