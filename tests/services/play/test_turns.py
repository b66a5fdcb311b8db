"""Actions, and the clock that waits for them."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.bots import StandardBot
from games.engine import ClassicRules, parse_cards
from games.services.play.turn_clock import TIME_TO_RECONNECT, restart_clocks
from games.services.tables.state import load_table
from tests.support.room import Room

pytestmark = pytest.mark.django_db


def test_only_the_player_to_act_is_offered_anything():
    room = Room("Ann", "Ben", free_bets=True).start()
    ann, ben = room.you("Ann"), room.you("Ben")
    assert (ann["seat"], ann["cards"], ann["hand"]) == (1, ["As", "Ah"], "one pair, aces")
    assert ann["legal"] == {"fold": {}, "bet": {"min": 1, "max": 10}}
    assert (ben["cards"], ben["turn"], ben["legal"]) == (["Ks", "Kh"], None, {})
    assert room.you("Host") is None


@pytest.mark.parametrize(
    ("who", "change", "code", "cause"),
    [
        ("Ben", {}, "not_your_turn", "not your turn"),
        ("Ben", {"turn": None}, "not_your_turn", "not your turn"),
        ("Host", {}, "not_seated", "need a seat"),
        (None, {}, "not_seated", "need a seat"),
        ("Ann", {"turn": 0}, "stale_turn", "for turn 0, and this is turn 1"),
        ("Ann", {"turn": 2}, "stale_turn", "for turn 2"),
        ("Ann", {"turn": None}, "stale_turn", "for turn null"),
        ("Ann", {"turn": True}, "malformed", "turn must be a whole number"),
        ("Ann", {"amount": -1}, "illegal_action", "the minimum is $1"),
        ("Ann", {"amount": 0}, "illegal_action", "the minimum is $1"),
        ("Ann", {"amount": 11}, "illegal_action", "more than the $10"),
        ("Ann", {"amount": 10**40}, "illegal_action", "more than the $10"),
        ("Ann", {"amount": None}, "illegal_action", "needs an amount"),
        ("Ann", {"amount": 1.5}, "illegal_action", "plays in whole dollars, not 1.50"),
        ("Ann", {"amount": "2"}, "malformed", "amount must be a number, not '2'"),
        ("Ann", {"amount": True}, "malformed", "amount must be a number, not true"),
        ("Ann", {"action": "raise"}, "illegal_action", "fold or bet, not 'raise'"),
        ("Ann", {"action": "fold"}, "illegal_action", "a fold has no amount"),
    ],
    ids=str,
)
def test_a_bad_action_is_named_and_changes_nothing(who, change, code, cause):
    room = Room("Ann", "Ben", free_bets=True).start()
    good = {"turn": room.you("Ann")["turn"], "action": "bet", "amount": 2}
    assert room.refuses(who, "act", cause, **good | change) == code
    room.send("Ann", "act", **good)
    assert room.table["pot"] == 2


def test_an_action_never_counts_twice_or_for_a_later_decision():
    room, used = Room("Ann", bots=1, n_player=2).start(), []
    while len(used) < 5:
        room.until_turn("Ann")
        for turn in used:
            assert room.refuses("Ann", "act", turn=turn, action="fold") == "stale_turn"
        used.append(room.you("Ann")["turn"])
        room.act("Ann")
        assert room.refuses("Ann", "act", turn=used[-1], action="fold") == "not_your_turn"
    assert room.table["game"] == 3


def test_a_player_who_comes_back_finds_the_same_seat_cards_board_pot_and_decision():
    room = Room("Ann", "Ben", money=100, free_bets=True).start()
    for who, amount in [("Ann", 5), ("Ben", 5), ("Ann", 40)]:
        room.act(who, amount=amount)
    before = room.view("Ben")
    room.wait(20)
    assert room.view("Ben") == before
    assert (before["table"]["pot"], before["table"]["seats"][0]["bet"]) == (50, 40)
    room.send("Ben", "act", turn=before["you"]["turn"], action="bet", amount=40)


@pytest.mark.parametrize("goes", [None, "leave", "sit_out"])
def test_an_all_in_player_who_goes_is_played_out_once_and_not_refunded(goes):
    room = Room("Ann", "Ben", free_bets=True, n_games=1).start()
    room.act("Ann", amount=3)
    room.act("Ben", amount=10)
    if goes:
        room.send("Ben", goes)
    room.act("Ann", amount=1)
    room.until(lambda: room.table["status"] == "finished")
    assert dict(room.row.seats.values_list("name", "money")) == {"Ann": 20, "Ben": 0}
    assert room.row.games.get().had_showdown


def test_the_turns_seconds_run_and_then_the_bank_and_then_the_player_folds():
    room = Room("Ann", "Ben", turn_seconds=20, time_bank=15).start()
    began = room.now.timestamp()
    assert room.table["clock"] == {"bank_from": began + 20, "ends_at": began + 35}
    turn = room.you("Ann")["turn"]
    assert room.wait(34.9).updates == []
    (update,) = room.wait(0.1).updates
    assert [event.type for event in update.events] == ["time_out", "chat", "fold"]
    assert (room.seat("Ann")["status"], room.due_in) == ("playing", 35)
    assert room.refuses("Ann", "act", turn=turn, action="bet", amount=1) == "not_your_turn"


def test_the_bank_pays_only_for_time_over_and_comes_back_slowly():
    room = Room("Ann", "Ben", turn_seconds=20, time_bank=15).start()
    room.wait(26)
    room.act("Ann")
    room.wait(19)
    room.act("Ben")
    room.until_turn("Ann")
    assert room.due_in == 20 + 9
    room.play_out()
    room.step()
    assert (room.table["to_act"], room.due_in) == (2, 20 + 15)
    room.act("Ben")
    assert room.due_in == 20 + 11


def test_two_time_outs_in_a_row_sit_a_player_out_but_not_two_with_an_action_between():
    room = Room("Ann", bots=2).start()
    for is_awake, status in [(0, "playing"), (1, "playing"), (0, "playing"), (0, "sitting_out")]:
        room.until_turn("Ann")
        room.act("Ann", "fold") if is_awake else room.step()
        assert room.seat("Ann")["status"] == status
    assert room.chat[-1] == "Ann ran out of time twice, and sits out"

    room.until(lambda: room.due_in is None)
    room.send("Ann", "come_back")
    room.until_turn("Ann")
    room.step()
    assert room.seat("Ann")["status"] == "playing"


def test_a_table_whose_people_all_sit_out_has_no_deadline_and_is_never_read():
    room = Room("Ann", "Ben", bots=2).start()
    for who in ("Ann", "Ben"):
        room.send(who, "sit_out")
    room.play_out()
    assert (room.due_in, room.table["needs_players"]) == (None, True)
    with CaptureQueriesContext(connection) as queries:
        outcome = room.runner.run([], room.now.replace(year=2040))
    assert (outcome.updates, outcome.next_due) == ([], None)
    assert not [query for query in queries if room.id in query["sql"]]

    room.send("Ben", "come_back")
    room.step()
    assert [name for name, plays in room.each_seat("in_game").items() if not plays] == ["Ann"]


@pytest.mark.parametrize(
    ("who", "type", "fields"),
    [
        ("Ann", "chat", {"text": "one moment"}),
        ("Ann", "sit_out", {}),
        ("Ann", "come_back", {}),
        ("Ann", "seat_link", {"token": "secret"}),
        ("Cy", "sit", {}),
        ("Host", "add_bot", {}),
        ("Host", "lock", {}),
        ("Host", "end", {}),
        ("Host", "hand_over", {"seat": 1}),
    ],
    ids=str,
)
def test_nothing_else_that_happens_puts_off_a_clock_or_a_bot(who, type, fields):
    for has_acted in (False, True):
        room = Room("Ann", bots=1).start()
        if has_acted:
            room.act("Ann")
        due_at = room.row.due_at
        room.wait(0.5)
        room.send(who, type, **fields)
        assert room.row.due_at == due_at


def test_the_speed_leaves_a_clock_alone_and_a_step_cannot_fold_for_a_person():
    room = Room("Ann", "Ben").start()
    room.wait(10)
    room.send("Host", "speed", speed=4)
    assert room.due_in == 50
    assert room.refuses("Host", "step") == "wrong_status"


def test_a_pause_stops_the_clock_and_the_same_decision_goes_on_after_it():
    room = Room("Ann", "Ben").start()
    turn = room.you("Ann")["turn"]
    room.wait(40)
    room.send("Host", "pause")
    room.wait(3600)
    assert (room.table["clock"], room.you("Ann")["legal"]) == (None, {})
    assert room.refuses("Ann", "act", "paused", turn=turn, action="fold") == "wrong_status"
    room.send("Host", "resume")
    assert (room.you("Ann")["turn"], room.due_in) == (turn, 30 + 20)


def test_a_bot_is_given_its_own_cards_and_the_board_and_no_way_to_more(monkeypatch):
    given = []
    monkeypatch.setattr(StandardBot, "act", lambda _, view: given.append(view) or view.fold())
    room = Room("Ann", bots=1).start()
    room.play_out()
    (view,) = given
    assert not hasattr(view, "__dict__")
    assert view._asdict() == {
        "seat": view.seat,
        "rules": ClassicRules(fixed_bet=1),
        "cards": tuple(parse_cards("Ks Kh")),
        "board": tuple(parse_cards("2c 7d 9h")),
        "second_board": (),
        "legal": {"fold": {}, "bet": {"min": 1, "max": 1}},
        "history": ((1, 1, "bet", 1),),
        "rows": ((1, 9, 1, 1, False), (view.seat, 10, 0, 0, False)),
    }


def test_after_down_time_a_turn_starts_afresh_and_other_deadlines_stand():
    room, between_steps = Room("Ann", "Ben", turn_seconds=20, time_bank=10).start(), Room(bots=2)
    between_steps.send("Host", "start")
    before = load_table(room.id).row
    room.now += timedelta(hours=1)
    restart_clocks(room.now)
    after = load_table(room.id).row
    assert (after.version, after.turn) == (before.version + 1, before.turn)
    assert after.due_at == room.now + TIME_TO_RECONNECT + timedelta(seconds=30)
    assert between_steps.due_in == 1
    between_steps.send("Host", "pause")
    assert room.wait(34).updates == []
    assert room.wait(1).updates[0].events[0].type == "time_out"
