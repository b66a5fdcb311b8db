"""Hold'em at a live table. The lowest seat that is dealt in always has the best hand."""

import pytest

from games.selectors.history.games import games_after
from games.selectors.play.table_view import view_of
from tests.support.room import Room, highest_seat_wins

pytestmark = pytest.mark.django_db


def holdem(*seated, **settings):
    return Room(*seated, rules="holdem", **settings)


def test_when_the_button_goes_broke_the_big_blind_moves_on_and_the_other_takes_the_button():
    room = holdem("Ann", "Ben", "Cy", deck=highest_seat_wins).start()
    assert (room.table["button"], room.each_seat("bet")) == (1, {"Ann": 0, "Ben": 1, "Cy": 2})
    room.acts(("Ann", "raise", 200), ("Ben", "fold"), ("Cy", "call"))
    room.next_game()
    assert (room.table["button"], room.each_seat("bet")) == (3, {"Ann": 0, "Ben": 2, "Cy": 1})
    assert room.table["to_act"] == 3


def test_a_reload_on_the_turn_has_the_same_cards_board_pot_and_40_to_call():
    room = holdem("Ann", "Ben").start()
    room.acts(("Ann", "call"), ("Ben", "check"), ("Ben", "check"), ("Ann", "check"))
    room.act("Ben", "bet", 40)
    reloaded = room.view("Ann")
    assert reloaded == view_of(room.updates[-1].state, room.id_of("Ann"))
    you, table = reloaded["you"], reloaded["table"]
    assert (you["seat"], you["cards"], table["pot"]) == (1, ["As", "Ah"], 44)
    assert table["board"] == ["2c", "7d", "9h", "Js"]
    assert you["legal"] == {"fold": {}, "call": {"amount": 40}, "raise": {"min": 80, "max": 198}}
    assert you["presets"] == {"⅓ pot": 80, "½ pot": 82, "¾ pot": 103, "Pot": 124, "All-in": 198}


@pytest.mark.parametrize("leaves", [False, True])
def test_an_all_in_is_played_out_once_and_not_refunded_when_its_player_goes(leaves):
    room = holdem("Ann", "Ben", deck=highest_seat_wins)
    room.arrive("Ann")
    room.start().act("Ann", "raise", 200)
    room.vanish("Ann")
    if leaves:
        room.send("Ann", "leave")
    room.act("Ben", "call")
    room.until(lambda: room.table["status"] == "finished")
    (game,) = games_after(table=room.row, after=0)
    assert [player.money for player in game.players] == [0, 400]


def test_a_run_out_and_each_pot_are_steps_of_their_own_and_survive_a_restart():
    room = holdem(min_buy_in=20)
    for name, money in [("Ann", 20), ("Ben", 50), ("Cy", 200)]:
        room.send(name, "sit", buy_in=money)
    room.start().acts(("Ann", "raise", 20), ("Ben", "raise", 50), ("Cy", "call"))
    seen = []
    while not room.table["game_over"]:
        room.restart()
        room.step()
        table = room.view("Watcher")["table"]
        shown = sum(seat["cards"] is not None for seat in table["seats"])
        seen.append((shown, len(table["board"]), table["pot"], [*room.each_seat("money").values()]))
    assert seen == [
        *((3, cards, 120, [0, 0, 150]) for cards in (0, 3, 4, 5)),
        (3, 5, 60, [0, 60, 150]),
        (3, 5, 0, [60, 60, 150]),
    ]
    high = {"board": 0, "half": "high", "words": "wins $60"}
    assert [(pot["name"], pot["players"], pot["winners"]) for pot in table["pots"]] == [
        (
            "main pot",
            ["Ben", "Cy", "Ann"],
            [{"player": "Ann", "amount": 60, "label": "main pot"} | high],
        ),
        ("side pot", ["Ben", "Cy"], [{"player": "Ben", "amount": 60, "label": "side pot"} | high]),
    ]


def test_a_time_out_checks_when_that_is_free_and_folds_when_it_is_not():
    room = holdem("Ann", "Ben").start()
    room.act("Ann", "call")
    room.step()
    assert [event.type for event in room.updates[-1].events] == ["time_out", "chat", "check"]
    room.acts(("Ben", "bet", 10))
    room.step()
    assert [event.type for event in room.updates[-1].events] == ["time_out", "chat", "fold"]


def test_a_player_who_leaves_folds_even_when_checking_is_free():
    room = holdem("Ann", "Ben").start()
    room.send("Ben", "leave")
    room.act("Ann", "call")
    room.step()
    assert room.seat("Ben")["folded"]


@pytest.mark.parametrize(
    ("action", "amount", "cause"),
    [
        ("check", None, "You can fold or call or raise"),
        ("bet", 4, "You can fold or call or raise"),
        ("big_blind", 2, "You can fold or call or raise"),
        ("raise", None, "A raise needs an amount"),
        ("raise", 3, "the minimum raise is to $4"),
        ("raise", 201, "more than the $199 they have left and the $1 they have bet"),
        ("call", 5, "the call is $1"),
    ],
)
def test_what_is_not_legal_is_refused_with_the_rule(action, amount, cause):
    room = holdem("Ann", "Ben").start()
    act = {"turn": room.you("Ann")["turn"], "action": action, "amount": amount}
    assert room.refuses("Ann", "act", cause, **act) == "illegal_action"


def test_those_with_a_turn_to_come_know_their_price():
    room = holdem("Ann", "Ben", "Cy").start()

    def prices():
        return [room.you(name)["to_call"] for name in ("Ann", "Ben", "Cy")]

    assert prices() == [2, 1, 0]
    room.act("Ann", "call")
    assert prices() == [None, 1, 0]
    room.act("Ben", "raise", 10)
    assert prices() == [8, None, 8]


def test_a_beaten_hand_is_mucked_until_its_owner_shows_it():
    room = holdem("Ann", "Ben", deck=highest_seat_wins).start()
    assert room.refuses("Ann", "show") == "nothing_to_show"
    room.play_out()
    assert room.each_seat("cards") == {"Ann": None, "Ben": ["As", "Ah"]}
    assert (room.you("Ann")["can_show"], room.refuses("Ben", "show")) == (True, "nothing_to_show")
    room.wait(1)
    room.send("Ann", "show")
    assert (room.seat("Ann")["cards"], room.due_in) == (["Ks", "Kh"], 4)
    assert all(player.hand for player in games_after(table=room.row, after=0)[0].players)


def test_a_winner_whom_nobody_called_may_show_but_not_after_the_next_deal():
    room = holdem("Ann", "Ben").start()
    room.act("Ann", "fold")
    room.step()
    room.send("Ben", "show")
    assert (room.seat("Ben")["cards"], room.table["showdown"]) == (["Ks", "Kh"], False)
    room.step()
    assert room.refuses("Ann", "show") == "nothing_to_show"


def test_the_classic_game_has_no_showing_and_no_big_blind_to_owe():
    room = Room("Ann", "Ben").start()
    room.acts(("Ann", "bet"), ("Ben", "fold"))
    room.step()
    room.send("Cy", "sit")
    assert room.refuses("Ben", "show") == "nothing_to_show"
    assert room.refuses("Cy", "wait_for_big_blind") == "nothing_owed"


def test_once_a_round_has_gone_on_too_long_a_raise_must_be_all_in(monkeypatch):
    monkeypatch.setattr("games.limits.ACTIONS_A_ROUND", 4)
    room = Room("Ann", "Ben", rules="holdem").start()
    room.acts(("Ann", "raise"), ("Ben", "raise"))
    room.restart()
    you = room.you("Ann")
    assert you["legal"]["raise"] == {"min": 200, "max": 200}
    too_small = {"turn": you["turn"], "action": "raise", "amount": 8}
    assert room.refuses("Ann", "act", "must be all-in", **too_small) == "illegal_action"
    room.act("Ann", "raise", 200)
