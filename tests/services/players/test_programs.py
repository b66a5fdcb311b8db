"""A guest's program at a table: a bot by its label, and a guest by the rules."""

import pytest

from tests.support.room import Room

pytestmark = pytest.mark.django_db


def room_with(*programs, people=(), **settings):
    room = Room(*people, **settings)
    for name in programs:
        room.send(name, "sit", bot=True)
    return room


def bet(room, who, reason):
    room.until_turn(who)
    room.send(who, "act", turn=room.you(who)["turn"], action="bet", amount=1, reason=reason)


def reasons(room):
    return [action["reason"] for each in room.table["rounds"] for action in each["actions"]]


def test_a_program_is_labelled_as_a_bot_and_is_on_the_clock():
    room = room_with("Robo", bots=1, turn_seconds=7, time_bank=0)
    room.send("Ann", "sit")
    labels = [(each["bot"], each["program"], each["strategy"]) for each in room.table["seats"]]
    assert labels == [(True, True, None), (False, False, None), (True, False, "standard")]
    room.start()
    assert room.due_in == 7
    room.step()
    assert "Robo ran out of time" in room.chat


def test_a_program_gives_reasons_until_it_is_muted_and_a_person_gives_none():
    room = room_with("Robo", people=["Ann"], open_cards=True).start()
    turn = {"turn": room.you("Ann")["turn"], "action": "fold"}
    assert room.refuses("Ann", "act", '"bot": true', reason="Why not", **turn) == "invalid"
    room.act("Ann")
    bet(room, "Robo", "Kings are good")
    room.send("Host", "mute", seat=2)
    room.act("Ann")
    bet(room, "Robo", "Something rude")
    assert reasons(room) == [None, "Kings are good", None, None]


@pytest.mark.parametrize("open_cards", [True, False])
@pytest.mark.parametrize(("reason", "cause"), [("x" * 121, "at most 120"), ("a\nb", "one line")])
def test_a_reason_that_is_not_one_short_line_is_refused(open_cards, reason, cause):
    room = room_with("Robo", "Tin", open_cards=open_cards).start()
    turn = {"turn": room.you("Robo")["turn"], "action": "fold"}
    assert room.refuses("Robo", "act", cause, reason=reason, **turn) == "illegal_action"


def test_a_program_never_becomes_the_host():
    room = room_with("Robo", "Tin")
    room.arrive("Robo", "Tin")
    room.wait(3600)
    assert room.view("Host")["is_host"]
    assert room.refuses("Host", "hand_over", "a bot's", seat=1) == "wrong_seat"
    assert room.refuses("Host", "seat_link", "a bot's", seat=1, token="t") == "wrong_seat"


def test_a_program_that_is_removed_stays_out():
    room = room_with("Robo")
    room.send("Host", "remove", seat=1)
    assert room.refuses("Robo", "sit", bot=True) == "removed"


def test_a_table_of_programs_with_no_set_number_of_games_plays_until_one_has_it_all():
    room = room_with("Robo", "Tin", money=4).start()
    room.next_game()
    room.next_game()
    assert room.table["ending"] == "one_player_left"


def test_a_table_whose_programs_have_all_gone_silent_waits_and_its_built_in_with_it():
    room = room_with("Robo", "Tin", bots=1).start()
    room.until(lambda: room.due_in is None)
    assert (room.table["needs_players"], room.table["game"]) == (True, 2)
