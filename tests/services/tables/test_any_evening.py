"""Whatever people do, in whatever order, the table stays sound."""

from random import Random

import pytest

from games.selectors.audit import audit
from games.selectors.play.table_view import view_of
from games.selectors.tables.standings import ledger_after
from games.services.history.stored_game import rebuild_game
from tests.support.random_evening import do_something
from tests.support.room import GAMES, PEOPLE, Room, shuffled

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("game", "seed"),
    [
        pytest.param(
            game, n, marks=pytest.mark.exhaustive if n or game != "cash" else pytest.mark.long
        )
        for game, seeds in {"classic": 16, "cash": 4, "sit_and_go": 2}.items()
        for n in range(seeds)
    ],
)
def test_money_adds_up_memory_agrees_with_the_database_and_nothing_is_stuck(game, seed):
    random = Random(seed)
    choices = GAMES[game] | {"allows_rebuys": seed % 2 == 0 and game != "sit_and_go"}
    room = Room("Ann", "Ben", bots=1, deck=shuffled(seed), **choices).start()
    for _ in range(120):
        do_something(room, random)
        who = random.choice(PEOPLE)
        stored, announced = room.view(who), view_of(room.updates[-1].state, room.id_of(who))
        assert stored | {"version": 0} == announced | {"version": 0}

        table = stored["table"]
        entries = ledger_after(table=room.row, after=0)
        brought = sum(e["amount"] * (-1 if e["kind"] == "cash_out" else 1) for e in entries)
        assert table["pot"] + sum(seat["money"] for seat in table["seats"]) == brought
        assert sum(each["net"] for each in table["seats"] + table["left"]) == 0
        assert room.due_in is not None or table["status"] != "running" or table["needs_players"]
        if table["status"] == "finished":
            break

    games = room.row.games.exclude(finished_at=None)
    assert games
    for stored in games:
        replayed = rebuild_game(stored)
        for player, result in zip(replayed.players, stored.record().players, strict=True):
            player.has_shown |= game != "classic" and result.has_shown  # by choice, afterwards
        assert replayed.record() == stored.record()
    assert audit(room.id) == []
