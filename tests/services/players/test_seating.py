import pytest

from games.selectors.history.games import games_after
from games.selectors.tables.standings import ledger_after
from tests.support.room import Room

pytestmark = pytest.mark.django_db


def ledger(room):
    return [(e["name"], e["kind"], e["amount"]) for e in ledger_after(table=room.row, after=0)]


def test_a_player_takes_the_lowest_free_seat_or_the_one_they_ask_for():
    room = Room("Ann", bots=1)
    room.send("Ben", "sit", seat=3, name="  Ben & <b>Jerry</b> ")
    room.send("Guest", "sit")
    assert room.each_seat("seat") == {
        "Ann": 1,
        "Guest 2": 2,
        "Ben & <b>Jerry</b>": 3,
        "Player 4": 4,
    }
    assert room.refuses("Di", "sit") == "table_full"


@pytest.mark.parametrize(
    ("who", "fields", "code", "cause"),
    [
        (None, {"name": "Ben"}, "unauthorized", "a token or a cookie"),
        ("Zoë", {"name": "Twin"}, "already_seated", "seat 1"),
        ("Ben", {"seat": 1}, "seat_taken", "Seat 1 is taken"),
        ("Ben", {"seat": 4}, "seat_taken", "Seat 4 is taken"),
        ("Ben", {"seat": 0}, "invalid", "from 1 to 4"),
        ("Ben", {"seat": 5}, "invalid", "from 1 to 4"),
        ("Ben", {"seat": "2"}, "malformed", "whole number"),
        ("Ben", {"name": ""}, "invalid", "empty"),
        ("Ben", {"name": " \u200b\u3164"}, "invalid", "empty"),
        ("Ben", {"name": "x" * 500}, "invalid", "at most 64 characters, not 500"),
        ("Ben", {"name": 7}, "malformed", "text"),
        ("Ben", {"name": "Zoë"}, "name_taken", "Zoë"),
        ("Ben", {"name": " ZOE\u0308\u200b"}, "name_taken", "another name"),
        ("Ben", {"name": "player  4"}, "name_taken", "another name"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_seat_or_name_is_refused(who, fields, code, cause):
    assert Room("Zoë", bots=1).refuses(who, "sit", cause, **fields) == code


def test_a_newcomer_to_a_running_table_plays_from_the_next_game():
    room = Room("Ann", "Ben").start()
    room.send("Cy", "sit")
    assert (room.you("Cy")["cards"], room.seat("Cy")["in_game"]) == (None, False)
    room.play_out()
    room.step()
    assert room.you("Cy")["cards"] == ["Qs", "Qh"]


def test_a_player_who_leaves_in_mid_game_folds_and_takes_what_they_had_not_bet():
    room = Room("Ann", "Ben", "Cy").start()
    for who in ("Ann", "Ben", "Cy"):
        room.act(who)
    room.until_turn("Ann")
    room.send("Ann", "leave")
    assert (room.you("Ann")["turn"], room.due_in) == (None, 1)
    assert room.refuses("Ann", "come_back", "is leaving") == "wrong_seat"
    room.play_out()
    room.step()
    assert (room.you("Ann"), room.each_seat("money")) == (None, {"Ben": 13, "Cy": 8})
    assert ledger(room)[-1] == ("Ann", "cash_out", 9)
    assert [(each["name"], each["net"], each["place"]) for each in room.table["left"]] == [
        ("Ann", -1, 2)
    ]


def test_whoever_takes_a_seat_sees_nothing_of_the_hand_that_was_there():
    room = Room("Ann", "Ben").start()
    room.act("Ann", "fold")
    room.play_out()
    room.send("Ann", "leave")
    room.send("Cy", "sit", seat=1)
    assert "As" not in str(room.view("Cy"))
    assert (room.seat("Cy")["in_game"], room.seat("Cy")["folded"]) == (False, False)

    def first_hand_for(who):
        (game,) = games_after(table=room.row, after=0, player_id=room.id_of(who))
        return game.players[0]

    assert (first_hand_for("Cy").name, first_hand_for("Cy").hand) == ("Ann", None)
    assert first_hand_for("Ann").hand.description == "one pair, aces"


def test_leaving_and_sitting_again_brings_back_the_same_money_and_standing():
    room = Room("Ann", "Ben").start()
    room.play_out()
    room.send("Ben", "leave")
    assert (room.table["status"], room.due_in) == ("running", None)
    assert room.refuses("Cy", "sit", name="Ben") == "name_taken"
    room.send("Ben", "sit", seat=4, name="Benny")
    assert (room.seat("Benny")["money"], room.seat("Benny")["net"], room.table["left"]) == (
        8,
        -2,
        [],
    )
    (game,) = games_after(table=room.row, after=0)
    assert [(each.seat, each.name) for each in game.players] == [(1, "Ann"), (2, "Ben")]
    room.step()
    assert room.table["game"] == 2


def test_without_rebuys_no_money_means_leaving_and_the_seat_is_free():
    room = Room("Ann", "Ben", "Cy", n_player=3, money=2).start()
    room.act("Ann")
    room.act("Ben", "fold")
    room.play_out()
    assert room.refuses("Cy", "rebuy", "no rebuys") == "no_rebuy"
    room.send("Di", "sit")
    assert room.each_seat("money") == {"Ann": 4, "Ben": 2, "Di": 2}
    room.send("Di", "leave")
    assert room.refuses("Cy", "sit", "no chips left") == "no_rebuy"


def test_with_rebuys_the_table_waits_and_each_is_in_the_ledger():
    room = Room("Ann", "Ben", money=2, allows_rebuys=True).start()
    for who in ("Ann", "Ben", "Ann", "Ben"):
        room.act(who)
    assert room.seat("Ben")["money"] == 0
    assert room.refuses("Ben", "rebuy", "left you with $0") == "no_rebuy"  # all-in, not yet beaten
    room.play_out()
    assert (room.due_in, room.table["free_seats"]) == (None, 2)
    room.send("Ben", "rebuy")
    assert room.refuses("Ben", "rebuy") == "no_rebuy"
    assert ledger(room) == [("Ann", "buy_in", 2), ("Ben", "buy_in", 2), ("Ben", "rebuy", 2)]
    assert (room.each_seat("money"), room.each_seat("net")) == (
        {"Ann": 4, "Ben": 2},
        {"Ann": 2, "Ben": -2},
    )
    assert room.chat[-1] == "Ben rebought for $2"
    room.step()
    assert room.table["game"] == 2


def test_rebought_money_buys_no_place():
    room = Room("Ann", "Ben", "Cy", money=2, allows_rebuys=True).start()
    for who, action in [("Ann", "bet"), ("Ben", "bet"), ("Cy", "bet"), ("Ann", "bet")]:
        room.act(who, action)
    room.act("Ben", "fold")
    room.play_out()
    room.send("Cy", "rebuy")
    assert room.each_seat("money") == {"Ann": 5, "Ben": 1, "Cy": 2}
    assert room.each_seat("place") == {"Ann": 1, "Ben": 2, "Cy": 3}


@pytest.mark.parametrize(
    ("n_games", "ending", "last_game"), [(None, "no_people_left", 1), (3, "all_games_played", 3)]
)
def test_bots_play_on_without_people_only_to_a_set_number_of_games(n_games, ending, last_game):
    room = Room(bots=1, n_games=n_games, free_bets=True)
    room.send("Ann", "sit", seat=3)
    room.send("Ben", "sit", seat=2)
    room.send("Host", "add_bot")
    room.send("Ben", "leave")
    room.start().act("Ann", amount=10)
    room.until(lambda: room.table["status"] == "finished")
    assert (room.table["ending"], room.table["game"]) == (ending, last_game)
    assert room.refuses("Ben", "sit", "finished") == "wrong_status"


def test_a_table_with_no_set_number_of_games_ends_when_one_player_has_all_the_money():
    room = Room("Ann", "Ben", money=30).start()
    while room.table["status"] == "running":
        room.play_out()
        room.step()
    assert (room.table["ending"], room.table["game"]) == ("one_player_left", 15)


@pytest.mark.parametrize("how", [("Cy", "leave", {}), ("Host", "remove", {"seat": 3})], ids=str)
def test_a_player_who_goes_just_as_another_is_beaten_leaves_the_table_waiting(how):
    room = Room("Ann", "Ben", "Cy", money=1).start()
    for who, action in [("Ann", "bet"), ("Ben", "bet"), ("Cy", "fold")]:
        room.act(who, action)
    room.play_out()
    who, type, fields = how
    room.send(who, type, **fields)
    assert (room.table["needs_players"], room.due_in) == (True, None)
    assert [(each["name"], each["net"]) for each in room.table["left"]] == [("Cy", 0)]
