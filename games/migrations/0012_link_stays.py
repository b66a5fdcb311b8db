"""Links a player's sessions at a table, and takes direction overrides out of names."""

from collections import Counter

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models import Value
from django.db.models.functions import Replace

DIRECTION_OVERRIDES = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def link_sessions(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    using = schema_editor.connection.alias
    seats = apps.get_model("games", "Seat").objects.using(using)
    ledger = apps.get_model("games", "LedgerEntry").objects.using(using)
    returned = seats.filter(status="returned").order_by("table_id")
    for table_id in list(returned.values_list("table_id", flat=True).distinct()):
        bought_in, added = Counter[int](), Counter[int]()
        for entry in ledger.filter(seat__table_id=table_id).exclude(kind="cash_out"):
            (bought_in if entry.kind == "buy_in" else added)[entry.seat_id] += entry.amount
        sessions = list(seats.filter(table_id=table_id).order_by("pk"))
        opening = {
            each.pk: (
                each.brought - added[each.pk],
                each.rebought - added[each.pk],
                bought_in[each.pk],
            )
            for each in sessions
        }
        for earlier in (each for each in sessions if each.status == "returned"):
            closing = (earlier.brought, earlier.rebought, earlier.money)
            later = [
                each
                for each in sessions
                if each.pk > earlier.pk and not each.continues_id and opening[each.pk] == closing
            ]
            # A seat that has moved to another device has another player, but keeps its name.
            later.sort(
                key=lambda each: (each.player_id != earlier.player_id, each.name != earlier.name)
            )
            if later:
                later[0].continues_id = earlier.continues_id or earlier.pk
                later[0].save(update_fields=["continues"])


def count_again_where_seats_moved(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Where a seat has moved, stored stats may merge two people's or split one's."""
    using = schema_editor.connection.alias
    chat, games, tallies = (
        apps.get_model("games", name).objects.using(using) for name in ("ChatLine", "Game", "Tally")
    )
    moved = chat.filter(author=None, text__contains="another device").values("table_id")
    games.filter(table_id__in=moved).update(is_counted=False)
    tallies.filter(table_id__in=moved).delete()


def clean_names(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for model in ("Player", "Seat", "Table", "ChatLine"):
        rows = apps.get_model("games", model).objects.using(schema_editor.connection.alias)
        for char in DIRECTION_OVERRIDES:
            rows.filter(name__contains=char).update(name=Replace("name", Value(char)))


class Migration(migrations.Migration):
    dependencies = [("games", "0011_unlist_tables_for_people")]

    operations = [
        migrations.RunPython(each, migrations.RunPython.noop)
        for each in (link_sessions, count_again_where_seats_moved, clean_names)
    ]
