"""Imported games get the results that their files give, and their tables become link-only."""

from dataclasses import replace
from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef

from games.selectors.paging import pages_of

GAMES_PER_PAGE = 200


def read_imports_again(apps: Any, schema_editor: object) -> None:
    tables = apps.get_model("games", "Table").objects.filter(origin="imported")
    tables.update(is_public=False)
    for page in pages_of(tables, "pk", size=100):
        for (table_id,) in page:
            ImportedTable(apps, tables.get(pk=table_id)).read_again()


def count_all_ins_again(apps: Any, schema_editor: object) -> None:
    """All-in adjusted used to leave folded cards out of the deck, where cards were open."""
    games, rounds, tables, tallies = (
        apps.get_model("games", name).objects for name in ("Game", "Round", "Table", "Tally")
    )
    run_out = rounds.filter(game=OuterRef("pk"), number=4, actions=None)
    affected = games.filter(
        Exists(run_out), table=OuterRef("pk"), hands__has_folded=True, hands__cards__gt=""
    )
    counted = tallies.filter(table=OuterRef("pk"), all_ins__gt=0)
    stale = tables.filter(Exists(counted), Exists(affected), open_cards=True)
    for page in pages_of(stale, "pk", size=100):
        for (table_id,) in page:
            count_again(tables.get(pk=table_id))


def count_again(table: Any) -> None:
    table.tallies.all().delete()
    table.games.update(is_counted=False)


class ImportedTable:
    def __init__(self, apps: Any, table: Any) -> None:
        self.apps, self.table = apps, table
        self.currencies: dict[int, str] = {}  # by player: that of their first game
        self.namesakes: dict[tuple[int, str], Any] = {}  # by player and other currency
        self.seats: dict[tuple[int, int], Any] = {}  # the namesakes', by player and number

    def read_again(self) -> None:
        from games.formats.phh import replay_source

        has_changed = False
        games = self.table.games.prefetch_related("hands__seat__player", "rounds__actions")
        for page in pages_of(self.table.games.all(), "number", size=GAMES_PER_PAGE):
            for game in games.filter(number__in=[number for (number,) in page]).order_by("number"):
                replay = replay_source(game.source)
                if replay.record:  # `audit` reports a source that is damaged
                    has_changed |= self.rewrite(game, replay)
        if has_changed:
            count_again(self.table)

    def rewrite(self, game: Any, replay: Any) -> bool:
        """Returns whether the players' stats may have changed."""
        from games.services import rows

        record = replace(replay.record, number=game.number)
        new = rows.game_row(self.table, record, (), game.started_at)
        rows.fill_in_results(new, record, game.finished_at)
        new.pk, new.source = game.pk, game.source
        new.fingerprint, new.known_cards = replay.identity.fingerprint, replay.identity.cards
        update(game, new, ["blinds", "currency", "fingerprint", "known_cards", "is_in_cents"])
        has_changed = update(game, new, rows.GAME_RESULTS)

        hands = {hand.seat.number: hand for hand in game.hands.all()}
        seats = {number: self.seat_in(new.currency, hand.seat) for number, hand in hands.items()}
        for player, hand in zip(record.players, rows.hand_rows(new, record, seats), strict=True):
            names = ["seat_id", "cards", "money_before", *rows.HAND_RESULTS]
            has_changed |= update(hands[player.seat], hand, names)

        names = ["number", "seat_id", "kind", "amount", "rank", "checksum"]
        for row, round_ in zip(game.rounds.all(), record.rounds, strict=False):
            numbers = range(1, len(round_.actions) + 1)
            actions = [values(rows.action_row(new, row, round_, n, seats), names) for n in numbers]
            if actions != [values(action, names) for action in row.actions.all()]:
                row.actions.all().delete()
                row.actions.bulk_create(row.actions.model(round=row, **each) for each in actions)
        return has_changed

    def seat_in(self, currency: str, seat: Any) -> Any:
        """A name is another player in each currency, so that no total mixes two."""
        if self.currencies.setdefault(seat.player_id, currency) == currency:
            return seat
        if (key := (seat.player_id, currency)) not in self.namesakes:
            players = self.apps.get_model("games", "Player").objects
            self.namesakes[key] = players.create(name=seat.player.name, kind="imported")
        player = self.namesakes[key]
        if (player.pk, seat.number) not in self.seats:
            same = values(seat, ["number", "name", "status", "brought", "money"])
            self.seats[player.pk, seat.number] = self.table.seats.create(player=player, **same)
        return self.seats[player.pk, seat.number]


def values(row: object, names: list[str]) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}


def update(stored: Any, new: object, names: list[str]) -> bool:
    """Returns whether any of these fields differed."""
    if differs := values(stored, names) != values(new, names):
        type(stored).objects.filter(pk=stored.pk).update(**values(new, names))
    return differs


class Migration(migrations.Migration):
    dependencies = [("games", "0013_currency_and_known_cards")]

    operations = [
        migrations.RunPython(read_imports_again, migrations.RunPython.noop),
        migrations.RunPython(count_all_ins_again, migrations.RunPython.noop),
    ]
