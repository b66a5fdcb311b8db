"""Built-in bots at a table with blinds: their names, and their top-ups against one person."""

import pytest

from games.models import LedgerEntry, Table
from games.selectors.audit import audit
from games.services.tables.creation import starting_bots
from games.services.tables.settings import draft_table
from tests.support.room import Room

pytestmark = pytest.mark.django_db

PRACTICE = {"rules": "holdem", "n_player": 3, "bots": 1, "strategies": ["caller"], "money": 20}
PRACTICE |= {"allows_rebuys": True}


def after_the_bot_loses(bet, *, also=None, is_program=False, **settings):
    """Ann has the best cards, and the bot calls anything."""
    room = Room(**PRACTICE | settings)
    room.send("Ann", "sit", bot=is_program)
    room.start()
    if also:
        room.send(also, "sit")
    room.act("Ann", "raise", bet)
    room.play_out()
    return room


@pytest.mark.parametrize(
    ("bet", "stack", "bought"),
    [(20, 20, [("rebuy", 20)]), (11, 20, [("top_up", 11)]), (10, 10, [])],
)
def test_a_bot_with_under_half_a_stack_tops_up_and_the_books_balance(bet, stack, bought):
    room = after_the_bot_loses(bet)
    assert room.each_seat("money") == {"Ann": 20 + bet, "Caller 3": stack}
    entries = LedgerEntry.objects.exclude(kind="buy_in")
    assert list(entries.values_list("kind", "amount")) == bought
    room.step()
    assert room.row.game_number == 2
    room.play_out()
    assert audit() == []


@pytest.mark.parametrize(
    "difference",
    [
        {"allows_rebuys": False},
        {"n_games": 5},
        {"also": "Ben"},
        {"is_program": True},
        {"format": "sit_and_go", "allows_rebuys": False},
    ],
)
def test_anywhere_else_a_bot_that_goes_broke_stays_broke(difference):
    assert after_the_bot_loses(20, **difference).seat("Caller 3")["money"] == 0


def test_a_table_of_bots_alone_still_ends():
    room = Room(**PRACTICE | {"n_player": 2, "bots": 2, "strategies": ["caller"] * 2, "money": 4})
    room.start().until(lambda: room.row.is_finished or room.row.game_number > 5)
    assert room.row.ending == Table.Ending.ONE_PLAYER_LEFT


@pytest.mark.parametrize(
    ("settings", "names"),
    [
        ({"rules": "omaha"}, ["Axle Bot", "Bolt Bot"]),
        ({"rules": "holdem", "strategies": ["shark", "standard"]}, ["Shark 1", "Bolt Bot"]),
        ({"rules": "holdem", "origin": "terminal"}, ["Player 1", "Player 2"]),
        ({"rules": "classic"}, ["Player 1", "Player 2"]),
    ],
)
def test_bots_have_names_at_live_tables_with_blinds(settings, names):
    assert [bot.name for bot in starting_bots(draft_table(n_player=2, **settings))] == names


def test_a_bot_whose_name_a_person_has_takes_another():
    room = Room("diode bot", rules="holdem")
    room.send("Host", "add_bot")
    assert list(room.each_seat("seat")) == ["diode bot", "Gizmo Bot"]
