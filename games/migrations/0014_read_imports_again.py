"""Imported tables become link-only, and are marked to be read again from their files' text."""

from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef


def mark_imports(apps: Any, schema_editor: object) -> None:
    tables = apps.get_model("games", "Table").objects.filter(origin="imported")
    tables.update(is_public=False, needs_reading_again=True)


def count_all_ins_again(apps: Any, schema_editor: object) -> None:
    """Where cards are open, a stored All-in adjusted leaves folded cards out of the deck."""
    games, rounds, tables, tallies = (
        apps.get_model("games", name).objects for name in ("Game", "Round", "Table", "Tally")
    )
    run_out = rounds.filter(game=OuterRef("pk"), number=4, actions=None)
    affected = games.filter(
        Exists(run_out), table=OuterRef("pk"), hands__has_folded=True, hands__cards__gt=""
    )
    counted = tallies.filter(table=OuterRef("pk"), all_ins__gt=0)
    stale = tables.filter(Exists(counted), Exists(affected), open_cards=True)
    for table_id in list(stale.values_list("pk", flat=True)):
        tallies.filter(table=table_id).delete()
        games.filter(table=table_id).update(is_counted=False)


class Migration(migrations.Migration):
    dependencies = [("games", "0013_currency_and_known_cards")]

    operations = [
        migrations.RunPython(mark_imports, migrations.RunPython.noop),
        migrations.RunPython(count_all_ins_again, migrations.RunPython.noop),
    ]
