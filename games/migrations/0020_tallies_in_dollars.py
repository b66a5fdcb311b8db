from typing import Any

from django.db import migrations


def count_cents_again(apps: Any, schema_editor: object) -> None:
    """A tally's stacks were in each game's chips, and are now in dollars."""
    games, tallies = (apps.get_model("games", name).objects for name in ("Game", "Tally"))
    in_cents = games.filter(is_in_cents=True).values("table")
    tallies.filter(table__in=in_cents).delete()
    games.filter(table__in=in_cents).update(is_counted=False)


class Migration(migrations.Migration):
    dependencies = [("games", "0019_the_host_runs_the_night")]

    operations = [migrations.RunPython(count_cents_again, migrations.RunPython.noop)]
