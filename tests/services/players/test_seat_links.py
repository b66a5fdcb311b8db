import pytest
from django.core.management import call_command

from games.selectors.history.games import games_after
from tests.support.room import Room, stored_rows

pytestmark = pytest.mark.django_db


def own_past_hands(room, who):
    games = games_after(table=room.row, after=0, player_id=room.id_of(who))
    return [game.players[0].hand is not None for game in games]


@pytest.fixture
def room():
    """Ann, in seat 1, has folded game 1, which is over."""
    room = Room("Ann", "Ben", "Cy").start()
    room.act("Ann", "fold")
    room.play_out()
    return room


def test_a_player_moves_in_mid_turn_with_their_cards_decision_history_and_role(room):
    room.send("Host", "hand_over", seat=1)
    room.step()
    room.act("Ben")
    room.act("Cy")
    before, due_at = room.you("Ann"), room.row.due_at
    room.send("Ann", "seat_link", token="secret")
    assert "secret" not in str(stored_rows())
    room.send("Tablet", "claim_seat", token="secret")
    assert (room.you("Tablet"), room.you("Ann"), room.row.due_at) == (before, None, due_at)
    assert (room.view("Tablet")["is_host"], own_past_hands(room, "Tablet")) == (True, [True])
    assert room.refuses("Ann", "act", turn=before["turn"], action="fold") == "not_seated"


def test_a_link_works_once_for_ten_minutes_and_for_nobody_who_has_a_seat(room):
    room.send("Host", "pause")
    for token in ("replaced", "late"):
        room.send("Ann", "seat_link", token=token)
    assert room.refuses("Ben", "claim_seat", token="late") == "already_seated"
    for token in ("replaced", "guessed", ""):
        assert room.refuses("Tablet", "claim_seat", token=token) == "bad_link"
    room.wait(600)
    assert room.refuses("Tablet", "claim_seat", token="late") == "bad_link"
    room.send("Ann", "seat_link", token="fresh")
    room.send("Tablet", "claim_seat", token="fresh")
    assert room.refuses("Laptop", "claim_seat", token="fresh") == "bad_link"


def test_the_host_gives_a_lost_seat_back_and_the_table_is_told(room):
    assert room.refuses("Ben", "seat_link", seat=1, token="secret") == "not_host"
    room.send("Host", "seat_link", seat=1, token="secret")
    assert "Ann sits out: the host made a link" in room.chat[-1]
    room.send("Host", "lock")
    room.send("New phone", "claim_seat", token="secret")
    assert "by the host's link" in room.chat[-1]
    room.step()
    assert (room.you("New phone")["cards"], room.seat("Ann")["money"]) == (["As", "Ah"], 10)


def test_the_hosts_link_is_no_way_to_a_past_or_running_hand(room):
    room.send("Host", "seat_link", seat=1, token="secret")
    room.send("Host", "claim_seat", token="secret")
    assert (room.you("Host")["cards"], own_past_hands(room, "Host")) == (None, [False])

    room.send("Host", "seat_link", seat=2, token="kept for later")
    room.step()
    assert room.refuses("Host", "seat_link", seat=3, token="now") == "mid_game"
    room.send("Spy", "claim_seat", token="kept for later")
    assert room.you("Spy")["cards"] is None


def test_a_player_who_has_not_lost_their_seat_voids_the_hosts_link(room):
    room.send("Host", "seat_link", seat=1, token="secret")
    room.send("Ann", "come_back")
    assert room.refuses("Host", "claim_seat", token="secret") == "bad_link"


def test_a_seat_taken_for_the_meantime_does_not_replace_the_one_that_is_given_back(room):
    room.send("Host", "pause")
    room.send("New phone", "sit", name="Cy again")
    room.send("Host", "seat_link", seat=3, token="secret")
    for type, fields in [("leave", {}), ("claim_seat", {"token": "secret"}), ("leave", {})]:
        room.wait(1)
        room.send("New phone", type, **fields)
    room.send("New phone", "sit")
    assert (room.seat("Cy")["money"], room.table["left"]) == (8, [])


def test_a_session_and_its_cards_stay_with_their_player_whatever_links_are_used(room):
    sessions = dict(room.row.seats.values_list("pk", "player"))
    room.send("Host", "seat_link", seat=1, token="from the host")
    room.send("Spy", "claim_seat", token="from the host")
    room.step()
    room.send("Spy", "seat_link", token="own")
    room.send("Friend", "claim_seat", token="own")
    assert own_past_hands(room, "Spy") == [False]
    room.play_out()
    seen = {who: own_past_hands(room, who)[0] for who in ("Ann", "Spy", "Friend")}
    assert seen == {"Ann": True, "Spy": False, "Friend": False}
    assert dict(room.row.seats.filter(pk__in=sessions).values_list("pk", "player")) == sessions
    assert room.row.seats.filter(ledger__isnull=False).count() == 3
    call_command("audit")


def test_a_hand_can_still_be_shown_after_its_seat_has_moved():
    room = Room("Ann", "Ben", rules="holdem").start()
    room.act("Ann", "fold")
    room.play_out()
    room.send("Ann", "seat_link", token="secret")
    room.send("Tablet", "claim_seat", token="secret")
    room.send("Tablet", "show")
    assert own_past_hands(room, "Ben") == [True]
