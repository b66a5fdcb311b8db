"""The host changes the settings, and corrects stacks."""

import pytest

from games.selectors.audit import audit
from games.selectors.tables.standings import ledger_after
from tests.support.room import Room, browser_of

pytestmark = pytest.mark.django_db


def cash_game(*seated, **settings):
    return Room(*seated or ("Host", "Ann", "Ben"), rules="holdem", allows_rebuys=True, **settings)


def blinds_of(room):
    return room.table["stakes"]["small_blind"], room.table["stakes"]["big_blind"]


def ledger_of(room):
    entries = ledger_after(table=room.row, after=0)
    return [(each["name"], each["kind"], each["amount"], each["by"]) for each in entries]


def test_changes_in_a_hand_add_up_survive_a_restart_and_wait_for_its_end():
    room = cash_game().start()
    room.send("Host", "configure", small_blind=2, big_blind=5)
    room.send("Host", "configure", rules="omaha", turn_seconds=10, straddle=True)
    assert room.chat[-2] == "Host changed the settings for the next hand. Blinds: $2/$5"
    room.restart()
    assert (blinds_of(room), room.table["turn_seconds"]) == ((1, 2), 30)
    assert room.view("Ann")["table"]["pending"]["settings"] == {
        **{"small_blind": 2, "big_blind": 5},
        **{"rules": "omaha", "turn_seconds": 10, "straddle": True},
    }
    room.next_game()
    table = room.table
    assert (blinds_of(room), table["rules"], table["turn_seconds"]) == ((2, 5), "omaha", 10)
    assert (table["pending"], table["betting"]) == (None, "pot_limit")
    assert audit() == []


def test_the_host_can_undo_what_waits():
    room = cash_game().start()
    room.send("Host", "configure", big_blind=0.5)
    room.send("Host", "configure", on=False)
    room.send("Host", "adjust", seat=2, amount=5)
    room.send("Host", "adjust", seat=2, on=False)
    assert room.table["pending"] is None
    room.next_game()
    assert (blinds_of(room), room.table["chip"], room.seat("Ann")["brought"]) == ((1, 2), 1, 200)


@pytest.mark.parametrize(
    ("sent", "expected"),
    [
        ({"small_blind": 5}, (5, 10, 40, 200, 200)),
        ({"big_blind": 4}, (1, 4, 40, 200, 200)),
        ({"big_blind": 0.5}, (0.25, 0.5, 40, 200, 200)),
        ({"small_blind": 500, "big_blind": 1000}, (500, 1000, 40, 200, 200)),
        ({"max_buy_in": 100}, (1, 2, 40, 100, 100)),
        ({"max_buy_in": 20}, (1, 2, 20, 20, 20)),
        ({"min_buy_in": 300}, (1, 2, 300, 300, 300)),
        ({"money": 500}, (1, 2, 40, 500, 500)),
    ],
)
def test_a_setting_that_was_not_sent_changes_only_if_it_would_clash(sent, expected):
    room = cash_game()
    room.send("Host", "configure", **sent)
    names = ("small_blind", "big_blind", "min_buy_in", "money", "max_buy_in")
    assert tuple(map(room.row.chosen, names)) == expected
    assert audit() == []


@pytest.mark.parametrize(
    ("sent", "code", "cause"),
    [
        ({}, "invalid", "takes the settings"),
        ({"blinds": 2}, "malformed", "not a known field"),
        ({"bots": 2}, "malformed", "not a known field"),
        ({"big_blind": "2"}, "malformed", "a number"),
        ({"big_blind": 0.505}, "invalid", "finer than a cent"),
        ({"big_blind": 0.5, "chip": 1}, "invalid", "whole dollars"),
        ({"small_blind": 5, "big_blind": 4}, "invalid", "small blind"),
        ({"rules": "classic"}, "invalid", "a cash game"),
        ({"rotation": ["holdem", "classic"]}, "invalid", "has none"),
        ({"format": "sit_and_go"}, "invalid", "cannot change"),
        ({"fixed_bet": 2}, "invalid", "has no fixed_bet"),
        ({"rules": "omaha5", "n_player": 10}, "invalid", "2 to 9"),
        ({"n_player": 2}, "invalid", "3 seats are taken"),
        ({"n_player": 3}, "invalid", "Cy has seat 4"),
        ({"n_games": 1}, "invalid", "2 hands have been dealt"),
        ({"name": " "}, "invalid", "needs a name"),
    ],
)
def test_a_change_that_does_not_fit_is_refused(sent, code, cause):
    room = cash_game("Ann", "Ben")
    room.send("Cy", "sit", seat=4)
    room.start().next_game()
    assert room.refuses("Host", "configure", cause, **sent) == code


def test_a_started_sit_and_go_keeps_its_levels_and_may_change_its_clock():
    room = Room("Ann", "Ben", rules="holdem", format="sit_and_go")
    room.send("Host", "configure", big_blind=10)
    room.start()
    room.refuses("Host", "configure", "has started", big_blind=20)
    room.send("Host", "configure", turn_seconds=5)


def test_a_seat_that_is_being_taken_away_is_not_given_out():
    room = cash_game().start()
    room.send("Host", "configure", n_player=3)
    assert room.refuses("Cy", "sit") == "table_full"
    assert room.refuses("Cy", "sit", seat=4) == "seat_taken"


def test_a_new_rotation_begins_a_new_orbit_and_rules_alone_end_it():
    room = cash_game("Ann", "Ben", rotation=["holdem", "omaha"]).start()
    room.send("Host", "configure", rotation=["omaha5", "holdem"])
    dealt = []
    for _ in range(3):
        room.next_game()
        dealt.append(room.table["rules"])
        room.send("Host", "configure", turn_seconds=len(dealt))
    assert dealt == ["omaha5", "omaha5", "holdem"]
    room.send("Host", "configure", rules="omaha")
    room.next_game()
    assert (room.table["rules"], room.table["rotation"]) == ("omaha", [])


def test_a_table_goes_over_to_cents_with_its_stacks_and_ledger_and_never_back():
    room = cash_game("Host", "Ann", "Ben", "Cy").start()
    room.play_out()
    room.send("Cy", "leave")
    room.step()
    room.send("Ann", "top_up")
    room.send("Host", "adjust", seat=3, amount=-10)
    room.send("Host", "configure", small_blind=0.25, big_blind=0.5)
    room.next_game()
    room.send("Cy", "sit")
    room.next_game()
    room.play_out()
    assert (room.table["chip"], blinds_of(room)) == (0.01, (0.25, 0.5))
    assert room.each_seat("brought") == {"Host": 200, "Ann": 204, "Ben": 190, "Cy": 200}
    assert sum(round(100 * net) for net in room.each_seat("net").values()) == 0
    assert ledger_of(room)[0] == ("Host", "buy_in", 200, None)
    assert audit() == []
    room.refuses("Host", "configure", "cannot go back", chip=1, small_blind=1, big_blind=2)


def test_opening_the_cards_opens_no_hand_that_was_dealt_before():
    room = cash_game().start()
    room.send("Host", "configure", open_cards=True)
    assert room.seat("Host")["cards"] == ["As", "Ah"]
    assert room.seat("Ann")["cards"] is None
    room.acts(("Host", "fold"), ("Ann", "fold"))
    room.play_out()
    assert room.table["open_cards"]
    assert room.seat("Ann")["cards"] is None
    room.step()
    assert room.seat("Ann")["cards"] == ["Ks", "Kh"]
    browser, api = browser_of(room, "Host"), f"/api/tables/{room.id}"
    exports = [f"{api}/export/?format={name}" for name in ("json", "csv", "phh", "pokerstars")]
    for address in (f"{api}/games/", f"/tables/{room.id}/games/1/", *exports):
        page = browser.get(address)
        text = b"".join(page) if page.streaming else page.content
        assert (page.status_code, b"As" in text, b"Kh" in text) == (200, True, False), address


def test_a_correction_counts_as_a_buy_in_and_is_in_the_ledger_with_who_made_it():
    room = cash_game().start()
    room.send("Host", "adjust", seat=2, amount=20)
    room.send("Host", "adjust", seat=2, amount=5)
    assert room.table["pending"]["corrections"] == [{"seat": 2, "amount": 25, "by": "Host"}]
    room.send("Host", "hand_over", seat=3)
    room.restart()
    room.play_out()
    assert room.chat[-1] == "Host added $25 to Ann's stack"
    room.send("Ben", "adjust", seat=1, amount=-204)
    assert ledger_of(room)[3:] == [
        ("Ann", "correction", 25, "Host"),
        ("Host", "correction", -204, "Ben"),
    ]
    assert room.each_seat("money") == {"Host": 0, "Ann": 223, "Ben": 198}
    assert room.each_seat("net") == {"Host": 4, "Ann": -2, "Ben": -2}
    room.send("Host", "leave")
    room.send("Host", "sit", buy_in=50)
    assert room.seat("Host")["net"] == 4
    room.step()
    assert audit() == []


def test_a_correction_never_takes_a_stack_below_zero():
    room = cash_game()
    room.refuses("Host", "adjust", "less than zero", seat=2, amount=-201)
    room.refuses("Host", "adjust", "needs an amount", seat=2, amount=0)
    room.refuses("Host", "adjust", "whole dollars", seat=2, amount=0.5)
    room.refuses("Host", "adjust", "is empty", seat=4, amount=1)
    assert room.refuses("Ann", "adjust", seat=2, amount=1) == "not_host"
    room.start()
    room.send("Host", "adjust", seat=2, amount=-199)
    room.refuses("Host", "adjust", "less than zero", seat=2, amount=-1)
    room.play_out()
    assert "made no correction: taking $199 off Ann's $198" in room.chat[-1]
    assert room.seat("Ann")["money"] == 198


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"rebuys": False}, "turned rebuys off"), ({"max_buy_in": 250}, "max buy-in is now $250")],
)
def test_a_top_up_that_waits_is_held_to_the_new_settings(change, cause):
    room = cash_game(max_buy_in=400).start()
    room.send("Ann", "top_up", to=300)
    room.send("Host", "configure", **change)
    room.play_out()
    assert room.seat("Ann")["brought"] == 200
    assert cause in room.chat[-1]
