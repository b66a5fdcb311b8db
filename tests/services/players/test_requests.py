"""Approval of seats and money, and the waiting list."""

import json

import pytest

from games import limits
from games.live.updates.broadcast import OwnBroadcast, Update
from games.selectors.audit import audit
from games.selectors.tables.standings import ledger_after
from games.services.tables.state import load_table
from tests.support.room import NOON, Room

pytestmark = pytest.mark.django_db


def with_approval(*seated, **settings):
    room = Room(*seated or ("Host", "Ann"), rules="holdem", allows_rebuys=True, **settings)
    room.send("Host", "configure", approve_buy_ins=True)
    return room


def full_table(*waiting):
    room = Room("Host", "Ann", rules="holdem", n_player=2)
    room.arrive("Host", *waiting)
    for name in waiting:
        room.send(name, "sit", wait=True)
    return room


def asked(room, who):
    return room.view(who)["request"]


def answer(room, who, **fields):
    room.send("Host", "approve", request=asked(room, who)["id"], **fields)


def last_entry(room):
    entry = ledger_after(table=room.row, after=0)[-1]
    return entry["name"], entry["kind"], entry["amount"], entry["by"]


def listed(room):
    return [each["name"] for each in room.table["waiting_list"]]


def test_a_request_is_private_survives_a_restart_and_can_be_changed_in_amount():
    room = with_approval()
    room.send("Ben", "sit", buy_in=150, seat=4)
    room.restart()
    (request,) = room.table["requests"]
    assert (request["kind"], request["name"], request["amount"]) == ("sit", "Ben", 150)
    assert (room.you("Ben"), asked(room, "Ben")["status"]) == (None, "asked")
    assert "Ben" not in str([room.view("Ann"), room.view(), room.chat, room.updates[-1].events])
    broadcast = OwnBroadcast(Update(load_table(room.id), NOON))
    for who in ("Host", "Ann", "Ben", None):
        sent = json.loads(b"{%b}" % broadcast.message_for(room.id_of(who)))
        assert sent.items() >= room.view(who).items()
    assert room.refuses("Ann", "approve", request=request["id"]) == "not_host"
    room.refuses("Host", "approve", "from $40 to $200", request=request["id"], amount=500)
    answer(room, "Ben", amount=100)
    assert (room.you("Ben")["seat"], asked(room, "Ben"), room.table["requests"]) == (4, None, [])
    assert last_entry(room) == ("Ben", "buy_in", 100, "Host")
    assert room.chat[-2:] == ["Host approved Ben's seat", "Ben sat down"]
    assert room.refuses("Host", "approve", request=request["id"]) == "stale_request"


def test_an_answer_to_a_request_that_was_changed_or_withdrawn_is_refused():
    room = with_approval()
    room.send("Ben", "sit", buy_in=50)
    first = asked(room, "Ben")["id"]
    updates = len(room.updates)
    room.send("Ben", "sit", buy_in=50)
    assert (asked(room, "Ben")["id"], len(room.updates)) == (first, updates)
    room.send("Ben", "sit", buy_in=200)
    assert room.refuses("Host", "approve", request=first) == "stale_request"
    second = asked(room, "Ben")["id"]
    room.send("Ben", "withdraw")
    assert room.refuses("Host", "approve", request=second) == "stale_request"


def test_a_removed_player_cannot_come_back_as_a_new_guest_and_hears_the_answer():
    room = with_approval()
    room.send("Host", "watchers", on=False)
    room.send("Host", "remove", seat=2)
    room.send("Private window", "sit")
    answer(room, "Private window", on=False)
    room.restart()
    assert asked(room, "Private window")["status"] == "declined"
    assert (list(room.each_seat("seat")), room.table["requests"]) == (["Host"], [])


def test_approval_goes_on_and_off_at_once_in_a_hand():
    room = Room("Host", "Ann", rules="holdem").start()
    room.send("Host", "configure", approve_buy_ins=True)
    assert (room.table["pending"], room.chat[-1]) == (None, "Host now approves each buy-in")
    room.restart()
    room.arrive("Ben")
    room.send("Ben", "sit")
    assert (room.you("Ben"), asked(room, "Ben")["status"]) == (None, "asked")

    room.send("Host", "configure", approve_buy_ins=False)
    assert (room.table["pending"], room.you("Ben")["seat"]) == (None, 3)


def test_undoing_the_changes_that_wait_leaves_approval_on():
    room = Room("Host", "Ann", rules="holdem").start()
    room.send("Host", "configure", approve_buy_ins=True, big_blind=4)
    assert room.table["pending"]["words"] == ["Blinds: $1/$4"]
    room.send("Host", "configure", on=False)
    assert (room.table["pending"], room.table["approve_buy_ins"]) == (None, True)


def test_rebuys_and_top_ups_need_approval_except_the_hosts():
    room = with_approval("Host", "Ann", "Ben", max_buy_in=400, money=200).start()
    room.send("Ben", "top_up", to=300)
    answer(room, "Ben")
    assert (asked(room, "Ben")["status"], room.seat("Ben")["brought"]) == ("approved", 200)
    room.acts(("Host", "raise", 200), ("Ann", "call"), ("Ben", "fold"))
    room.play_out()
    assert last_entry(room) == ("Ben", "top_up", 102, "Host")
    room.send("Ann", "rebuy")
    assert room.seat("Ann")["money"] == 0
    assert room.refuses("Ann", "rebuy", "asked already", amount=50) == "no_rebuy"
    room.refuses("Host", "approve", "from $40", request=asked(room, "Ann")["id"], amount=1)
    answer(room, "Ann", amount=80)
    assert last_entry(room) == ("Ann", "rebuy", 80, "Host")
    room.send("Host", "adjust", seat=1, amount=-100)
    room.send("Host", "top_up")
    assert last_entry(room) == ("Host", "top_up", 98, None)
    assert audit() == []


def test_coming_back_with_more_money_needs_approval():
    room = with_approval(max_buy_in=400, money=200)
    room.send("Ann", "leave")
    room.send("Ann", "sit", buy_in=400)
    assert room.you("Ann") is None
    room.refuses("Host", "approve", "$200 they left", request=asked(room, "Ann")["id"], amount=50)
    answer(room, "Ann", amount=300)
    assert last_entry(room) == ("Ann", "top_up", 100, "Host")


def test_a_players_own_seat_link_needs_approval_and_the_hosts_does_not():
    room = with_approval()
    room.send("Ann", "seat_link", token="own")
    room.send("Phone", "claim_seat", token="own")
    room.send("Tablet", "claim_seat", token="own")
    assert (room.you("Phone"), asked(room, "Phone")["kind"]) == (None, "move")
    room.wait(3600)
    answer(room, "Phone")
    assert (room.you("Phone")["seat"], asked(room, "Tablet")["status"]) == (2, "lapsed")
    room.send("Host", "seat_link", seat=2, token="from the host")
    room.send("Tablet", "claim_seat", token="from the host")
    assert (room.you("Tablet")["seat"], asked(room, "Tablet")) == (2, None)


@pytest.mark.parametrize(
    ("who", "type", "fields", "reason"),
    [
        ("Ann", "leave", {}, "need a seat"),
        ("Host", "end", {}, "has ended"),
        ("Host", "configure", {"rebuys": False}, "no rebuys"),
        ("Host", "adjust", {"seat": 2, "amount": 200}, "$400 already"),
        ("Host", "adjust", {"seat": 2, "amount": -200}, "lost your stack"),
    ],
)
def test_a_request_that_can_no_longer_be_met_lapses(who, type, fields, reason):
    room = with_approval(max_buy_in=400, money=200)
    room.send("Ann", "top_up")
    room.send(who, type, **fields)
    assert (room.table["requests"], asked(room, "Ann")["status"]) == ([], "lapsed")
    assert reason in asked(room, "Ann")["reason"]


def test_requests_pass_to_a_stand_in_and_are_granted_when_approval_is_turned_off():
    room = with_approval()
    room.arrive("Ann", "Ben", "Cy")
    room.send("Ben", "sit")
    room.send("Cy", "sit")
    room.wait(120)
    assert room.table["requests"] == []
    room.send("Ann", "approve", request=room.view("Ann")["table"]["requests"][0]["id"])
    assert last_entry(room) == ("Ben", "buy_in", 200, "Ann")
    room.send("Ann", "configure", approve_buy_ins=False)
    assert last_entry(room) == ("Cy", "buy_in", 200, None)


def test_strangers_requests_are_bounded_and_crowd_out_no_top_up(monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_A_TABLE", 2)
    room = with_approval(max_buy_in=400, money=200)
    for number in range(5):
        room.send(f"Declined {number}", "sit")
        answer(room, f"Declined {number}", on=False)
    room.send("Ben", "sit")
    room.send("Cy", "sit")
    assert room.refuses("Di", "sit") == "table_full"
    room.send("Ann", "top_up")
    assert (len(room.table["requests"]), len(room.row.requests)) == (3, 5)


def test_the_waiting_list_seats_people_in_order():
    room = full_table("Ben", "Cy", "Di")
    assert room.refuses("Ed", "sit") == "table_full"
    assert room.refuses("Ed", "sit", wait=True, name="cy") == "name_taken"
    room.send("Ben", "sit", wait=True, buy_in=50)
    assert (listed(room), asked(room, "Cy")["place"]) == (["Ben", "Cy", "Di"], 2)
    room.send("Ann", "leave")
    room.send("Ann", "sit", wait=True)
    assert (room.seat("Ben")["money"], listed(room)) == (50, ["Cy", "Di", "Ann"])
    answer(room, "Di", on=False)
    room.send("Host", "configure", n_player=3)
    assert (room.you("Cy")["seat"], listed(room)) == (3, ["Ann"])


@pytest.mark.parametrize("comes_back", [True, False])
def test_a_seat_is_kept_two_minutes_for_somebody_who_is_away(comes_back):
    room = full_table("Ben", "Cy")
    room.vanish("Ben")
    room.send("Ann", "leave")
    assert room.table["free_seats"] == 0
    for who, type in (("Cy", "sit"), ("Ed", "sit"), ("Host", "add_bot")):
        assert room.refuses(who, type, "kept for the waiting list") == "table_full"
    room.restart()
    room.arrive("Cy")
    assert (room.wait(119).next_due - room.now).total_seconds() == 1
    if comes_back:
        room.arrive("Ben")
        assert (room.you("Ben")["seat"], listed(room)) == (2, ["Cy"])
    else:
        room.wait(1)
        assert (room.you("Cy")["seat"], asked(room, "Ben")["status"]) == (2, "lapsed")


def test_under_approval_the_list_has_only_those_whom_the_host_let_in():
    room = with_approval(n_player=3)
    room.arrive("Host", "Ben", "Cy", "Di")
    for name in ("Ben", "Cy", "Di"):
        room.send(name, "sit")
    for name in ("Di", "Cy"):
        answer(room, name)
    assert (room.you("Di")["seat"], listed(room)) == (3, ["Cy"])
    answer(room, "Ben")
    room.send("Ann", "leave")
    assert (last_entry(room), listed(room)) == (("Cy", "buy_in", 200, "Host"), ["Ben"])
