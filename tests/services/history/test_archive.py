import pytest

from games.management.plans import plan_bots, terminal_draft
from games.models import Table
from games.selectors.tables.lobby import finished_tables
from games.services.history import archive
from games.services.history.stored_game import rebuild_game

pytestmark = pytest.mark.django_db


def test_after_every_transaction_the_stored_table_is_whole(monkeypatch):
    monkeypatch.setattr(archive, "GAMES_PER_TRANSACTION", 3)
    plan = plan_bots(terminal_draft(n_games=7, money=100), seed=1)
    stored, records, progress = archive.Archive(table=plan.draft.table, strategy="standard"), [], []
    for game in plan.games:
        records.append(game.record())
        stored.add(records[-1], game.deck)
        progress.append(Table.objects.values_list("game_number", "ending").first())
    assert not finished_tables().exists()
    stored.close()

    assert progress == [None] * 2 + [(3, "stopped")] * 3 + [(6, "stopped")] * 2
    table = finished_tables().get()
    assert (table.status, table.ending, table.game_number) == ("finished", "all_games_played", 7)
    games = table.games.order_by("number")
    assert [game.record() for game in games] == records
    assert [rebuild_game(game).record() for game in games] == records
    assert [seat.money for seat in table.seats.all()] == [p.money for p in records[-1].players]


def test_holdem_games_replay_from_their_decks_too():
    plan = plan_bots(terminal_draft(rules="holdem", n_games=8, money=10), seed=1)
    stored, records = archive.Archive(table=plan.draft.table, strategy="standard"), []
    for game in plan.games:
        records.append(game.record())
        stored.add(records[-1], game.deck)
    games = stored.close().games.order_by("number")
    assert [rebuild_game(game).record() for game in games] == records
