"""Cents, rotations and the home game's options at a live table."""

import pytest
from django.core.management import call_command

from tests.support.packed import cards_in
from tests.support.room import Room, shuffled

pytestmark = pytest.mark.django_db


def cash_game(*people, **settings):
    return Room(*(people or ("Ann", "Ben", "Cy")), **{"rules": "holdem"} | settings)


def all_in(**settings):
    room = cash_game("Ann", "Ben", run_twice="ask", **settings).start()
    room.acts(("Ann", "raise", 200), ("Ben", "call"))
    return room


def test_a_table_in_cents_speaks_dollars():
    room = cash_game("Ann", "Ben", small_blind=0.25, big_blind=0.5).start()
    assert (room.table["chip"], room.table["pot"], room.table["money"]) == (0.01, 0.75, 50)
    assert room.you("Ann")["legal"]["call"] == {"amount": 0.25}
    turn = room.you("Ann")["turn"]
    room.refuses("Ann", "act", "finer than a cent", turn=turn, action="raise", amount=1.155)
    room.acts(("Ann", "raise", 1.15), ("Ben", "fold"))
    room.play_out()
    assert room.each_seat("money") == {"Ann": 50.5, "Ben": 49.5}


def test_each_game_of_a_rotation_lasts_as_many_hands_as_it_began_with_players():
    room = cash_game("Ann", "Ben", rotation=["omaha", "holdem"], deck=shuffled(1)).start()
    room.send("Cy", "sit")
    dealt = []
    for _ in range(6):
        dealt.append(room.table["title"])
        room.next_game()
        room.restart()
    players = room.row.games.get(number=3).hands.count()
    assert dealt[: 3 + players] == ["Pot-Limit Omaha"] * 2 + ["Hold'em"] * players + dealt[:1]


def test_a_player_straddles_until_they_say_otherwise():
    room = cash_game(allows_straddles=True)
    room.send("Ann", "straddle")
    assert room.start().each_seat("bet") == {"Ann": 4, "Ben": 1, "Cy": 2}
    room.send("Ann", "straddle", on=False)
    for _ in range(3):
        room.next_game()
    assert sorted(room.each_seat("bet").values()) == [0, 1, 2]
    assert cash_game().refuses("Ann", "straddle", "no straddles") == "not_allowed"


def test_bomb_pots_come_every_so_many_hands_and_at_the_hosts_word():
    room = cash_game(bomb_pot_every=3, has_double_board=True, deck=shuffled(2)).start()
    assert room.refuses("Ann", "bomb_pot") == "not_host"
    room.send("Host", "bomb_pot")
    assert room.table["next_game"]["bomb_pot_ante"] == 4
    boards = []
    for _ in range(4):
        room.play_out()
        boards.append(len(room.table["boards"]))
        room.step()
    assert boards == [1, 2, 2, 1]
    call_command("audit")


def test_it_is_run_twice_once_everybody_agrees_even_across_a_restart():
    room = all_in()
    assert (room.table["run_twice_asked"], room.due_in) == ([1, 2], 10)
    room.send("Ann", "run_twice")
    room.restart()
    assert room.refuses("Ann", "run_twice") == "not_asked"
    assert [seat["cards"] for seat in room.view()["table"]["seats"]] == [None, None]
    room.send("Ben", "run_twice")
    room.restart()
    room.play_out()
    assert [len(board) for board in room.table["boards"]] == [5, 5]
    call_command("audit")


@pytest.mark.parametrize("refuses", [True, False])
def test_silence_or_a_refusal_means_once(refuses):
    room = all_in()
    room.send("Ann", "run_twice")
    room.send("Ben", "run_twice", on=False) if refuses else room.wait(10)
    assert room.refuses("Ben", "run_twice") == "not_asked"
    room.play_out()
    assert len(room.table["boards"]) == 1


def test_a_hands_players_can_rabbit_hunt_once():
    room = cash_game("Ann", "Ben", allows_rabbit=True).start()
    room.refuses("Ann", "rabbit")
    room.act("Ann", "fold")
    room.play_out()
    room.send("Cy", "sit")
    room.refuses("Cy", "rabbit")
    assert "rabbit_cards" not in room.table
    room.send("Ann", "rabbit")
    assert room.view()["table"]["rabbit_cards"] == [cards_in(room.row.games.get().deck)[4:9]]
    room.refuses("Ben", "rabbit")
    call_command("audit")


def test_each_share_of_a_showdown_stays_long_enough_to_read():
    room = cash_game("Ann", "Ben", run_twice="always", pace=1).start()
    room.acts(("Ann", "raise", 200), ("Ben", "call"))
    room.until(lambda: room.table["winners"])
    assert (room.table["game_over"], room.due_in) == (False, 3)
