"""Gives each stored game its table's rules and visibility, and its pot in exact cents."""

import sys
from typing import Any

from django.db import migrations
from django.db.models import Case, F, OuterRef, Subquery, Sum, Value, When
from django.db.models.functions import Coalesce

GAMES_AT_A_TIME = 10_000


def copy_rules(apps: Any, schema_editor: Any) -> None:
    games, hands, tables = (
        apps.get_model("games", name).objects.using(schema_editor.connection.alias)
        for name in ("Game", "Hand", "Table")
    )
    table = tables.filter(pk=OuterRef("table"))
    staked = hands.filter(game=OuterRef("pk")).values("game").annotate(all=Sum("staked"))
    changes = {
        **{name: Subquery(table.values(name)) for name in ("rules", "fixed_bet", "open_cards")},
        "betting": Case(When(blinds__isnull=True, then=Value("")), default=Value("no_limit")),
        # The column holds dollars so far, and a game in cents had its pot rounded to them.
        "pot_cents": Case(
            When(is_in_cents=True, then=Coalesce(Subquery(staked.values("all")), 0)),
            default=F("pot_cents") * 100,
            output_field=games.model._meta.get_field("pot_cents"),
        ),
    }
    total, done, last_id = games.count(), 0, 0
    in_order = games.order_by("pk").values_list("pk", flat=True)
    while ids := list(in_order.filter(pk__gt=last_id)[:GAMES_AT_A_TIME]):
        done += games.filter(pk__range=(ids[0], ids[-1])).update(**changes)
        last_id = ids[-1]
        if total > GAMES_AT_A_TIME:
            print(f"Upgrading games: {done:,} of {total:,}.", file=sys.stderr)


class Migration(migrations.Migration):
    dependencies = [("games", "0015_games_own_their_rules")]

    operations = [migrations.RunPython(copy_rules, migrations.RunPython.noop)]
