"""Coming, going and buying in. The lowest seat that is dealt in always has the best hand."""

import pytest

from games.selectors.tables.standings import ledger_after
from tests.support.room import Room

pytestmark = pytest.mark.django_db


def cash_game(*seated, **settings):
    return Room(*seated, **{"rules": "holdem", "allows_rebuys": True} | settings)


def ledger(room):
    return [(e["name"], e["kind"], e["amount"]) for e in ledger_after(table=room.row, after=0)]


def forced_bets(room):
    actions = room.table["rounds"][0]["actions"]
    return {each["player"]: each["action"] for each in actions}


def test_a_buy_in_is_chosen_from_the_range():
    room = cash_game("Ann", max_buy_in=300)
    for amount in (39, 301, 0, -5):
        assert room.refuses("Ben", "sit", "from $40 to $300", buy_in=amount) == "invalid"
    room.send("Ben", "sit", buy_in=40)
    assert room.each_seat("money") == {"Ann": 200, "Ben": 40}
    assert Room().refuses("Ben", "sit", "is $10", buy_in=40) == "invalid"


def test_a_rebuy_is_from_the_range_too_and_the_table_waits_for_it():
    room = cash_game("Ann", "Ben").start()
    room.acts(("Ann", "raise", 200), ("Ben", "call"))
    room.play_out()
    assert (room.due_in, room.refuses("Ben", "rebuy", amount=201)) == (None, "invalid")
    room.send("Ben", "rebuy", amount=75)
    room.step()
    assert (room.table["game"], ledger(room)[-1]) == (2, ("Ben", "rebuy", 75))


def test_a_top_up_waits_for_the_end_of_the_game_and_never_passes_the_range():
    room = cash_game("Ann", "Ben").start()
    for name in ("Ann", "Ben"):
        room.send(name, "top_up")
    room.acts(("Ann", "raise", 30), ("Ben", "call"))
    assert (room.seat("Ben")["money"], room.you("Ben")["top_up_to"]) == (170, 200)
    room.restart()
    room.play_out()
    assert room.each_seat("money") == {"Ann": 230, "Ben": 200}
    assert (ledger(room)[2:], room.you("Ben")["top_up_to"]) == ([("Ben", "top_up", 30)], None)
    assert room.refuses("Ann", "top_up", "$230 already") == "no_rebuy"
    assert room.refuses("Ben", "top_up", to=201) == "invalid"


def test_between_games_a_top_up_is_at_once_and_buys_no_place():
    room = cash_game("Ann")
    room.send("Ben", "sit", buy_in=40)
    room.send("Cy", "sit", buy_in=40)
    room.start().acts(("Ann", "fold"), ("Ben", "fold"))
    room.step()
    room.send("Ben", "top_up", to=150)
    assert room.each_seat("money") == {"Ann": 200, "Ben": 150, "Cy": 41}
    assert room.each_seat("place") == {"Ann": 2, "Ben": 3, "Cy": 1}


@pytest.mark.parametrize("room", [{"rules": "holdem"}, {"allows_rebuys": True}])
def test_top_ups_need_a_cash_game_with_rebuys(room):
    assert Room("Ann", **room).refuses("Ann", "top_up") == "no_rebuy"


def test_a_latecomer_posts_a_big_blind_once():
    room = cash_game("Ann", "Ben", "Cy", "Di", n_player=6).start()
    room.send("Eve", "sit", seat=6)
    room.send("Flo", "sit", seat=5)
    for name in ("Eve", "Flo"):
        room.send(name, "wait_for_big_blind", on=False)
    assert room.seat("Eve")["big_blind_owed"] == "post"
    room.next_game()
    assert forced_bets(room) == {
        "Cy": "small_blind",
        "Di": "big_blind",
        "Flo": "post",
        "Eve": "post",
    }
    room.next_game()
    assert forced_bets(room) == {"Di": "small_blind", "Flo": "big_blind"}


def test_a_latecomer_waits_for_a_big_blind_that_is_near_and_may_for_one_that_is_not():
    room = cash_game("Ann", "Ben", "Cy", "Di", n_player=6).start()
    for name in ("Eve", "Flo"):
        room.send(name, "sit")
    assert [room.seat(name)["big_blind_owed"] for name in ("Eve", "Flo")] == ["wait", "post"]
    room.send("Flo", "wait_for_big_blind")
    room.next_game()
    assert (room.seat("Eve")["in_game"], room.seat("Eve")["big_blind_owed"]) == (False, "wait")
    room.next_game()
    assert forced_bets(room) == {"Di": "small_blind", "Eve": "big_blind"}
    assert room.refuses("Eve", "wait_for_big_blind") == "nothing_owed"


@pytest.mark.parametrize(("away", "owed"), [("Di", "post"), ("Ann", None)])
def test_only_a_player_who_was_away_for_their_big_blind_owes_one(away, owed):
    room = cash_game("Ann", "Ben", "Cy", "Di", "Eve", n_player=5).start()
    room.send(away, "sit_out")
    room.next_game()
    room.send(away, "come_back")
    assert room.seat(away)["big_blind_owed"] == owed
    room.next_game()
    actions = room.table["rounds"][0]["actions"]
    posted = [each["action"] for each in actions if each["player"] == away]
    assert posted == (["post", "dead_blind"] if owed else [])


def test_the_small_blind_and_then_the_button_are_dead_when_the_big_blind_leaves():
    room = cash_game("Ann", "Ben", "Cy", "Di", "Eve", n_player=5).start()
    room.send("Cy", "leave")
    room.next_game()
    assert (room.table["button"], forced_bets(room)) == (2, {"Di": "big_blind"})
    room.next_game()
    assert (room.table["button"], forced_bets(room)) == (
        3,
        {"Di": "small_blind", "Eve": "big_blind"},
    )


@pytest.mark.parametrize("seat", [3, 4, 6])
@pytest.mark.parametrize("times", [1, 2])
def test_the_big_blind_who_sits_down_again_anywhere_does_not_pay_twice_running(seat, times):
    room = cash_game("Ann", "Ben", "Cy", n_player=6)
    room.send("Di", "sit", seat=5)
    room.start().play_out()
    for _ in range(times):
        room.send("Cy", "leave")
        room.send("Cy", "sit", seat=seat)
    room.step()
    small_blind = {"Cy": "small_blind" if seat == 3 else "dead_blind"}
    assert (forced_bets(room), room.seat("Cy")["in_game"]) == (
        small_blind | {"Di": "big_blind"},
        True,
    )


def test_nor_heads_up():
    room = cash_game()
    room.send("Ann", "sit", seat=2)
    room.send("Ben", "sit", seat=4)
    room.start().play_out()
    room.send("Ben", "leave")
    room.send("Ben", "sit", seat=1)
    room.step()
    assert forced_bets(room) == {"Ben": "small_blind", "Ann": "big_blind"}


@pytest.mark.parametrize(
    ("seat", "pays"), [(5, "big_blind"), (4, "big_blind"), (6, "big_blind"), (8, "post")]
)
def test_the_next_big_blind_dodges_nothing_by_sitting_down_again(seat, pays):
    room = cash_game("Ann", "Ben", "Cy", n_player=8)
    for name, number in [("Di", 5), ("Eve", 7)]:
        room.send(name, "sit", seat=number)
    room.start().play_out()
    room.send("Di", "leave")
    room.send("Di", "sit", seat=seat)
    room.attempt("Di", "wait_for_big_blind", on=False)
    room.step()
    assert forced_bets(room)["Di"] == pays


@pytest.mark.parametrize(
    ("name", "buy_in", "money"), [("Ben", 200, 200), ("Ben", 40, 150), ("Ann", 200, 250)]
)
def test_a_player_who_returns_can_add_to_their_money_but_take_none_off(name, buy_in, money):
    room = cash_game("Ann", "Ben").start()
    room.acts(("Ann", "raise", 50), ("Ben", "call"))
    room.play_out()
    room.send(name, "leave")
    room.send(name, "sit", buy_in=buy_in)
    said = "topped up by $50" if money == buy_in else f"has the ${money} that they left with"
    assert (room.seat(name)["money"], room.chat[-1]) == (money, f"{name} {said}")


def test_nobody_brings_money_or_takes_a_seat_once_the_last_game_is_dealt():
    room = cash_game("Ann", "Ben", "Cy", n_games=1).start()
    room.acts(("Ann", "raise", 200), ("Ben", "call"), ("Cy", "fold"))
    assert room.refuses("Cy", "top_up", "last hand") == "no_rebuy"
    room.play_out()
    places = room.each_seat("place")
    for who, order in [("Ben", "rebuy"), ("Cy", "top_up")]:
        assert room.refuses(who, order, "last hand") == "no_rebuy"
    for who, order in [("Di", "sit"), ("Host", "add_bot")]:
        assert room.refuses(who, order, "last hand") == "table_locked"
    room.step()
    assert room.each_seat("place") == places == {"Ann": 1, "Ben": 3, "Cy": 2}


def test_a_top_up_to_no_more_than_the_stack_is_refused_in_mid_game_too():
    room = cash_game("Ann", "Ben", "Cy").start()
    assert room.refuses("Ann", "top_up", "$200 already") == "no_rebuy"
    assert room.refuses("Ben", "top_up", "$199 already", to=150) == "no_rebuy"


def test_a_waiting_top_up_can_be_cancelled():
    room = cash_game("Ann", "Ben").start()
    room.send("Ben", "top_up")
    room.send("Ben", "top_up", on=False)
    assert room.you("Ben")["top_up_to"] is None
    room.play_out()
    assert room.seat("Ben")["money"] == 198


@pytest.mark.parametrize(
    ("who", "meanwhile", "bet", "money", "why"),
    [
        ("Ben", None, 200, 0, "they have lost their stack, and can choose to rebuy"),
        ("Ann", None, 10, 210, "they have $210 already"),
        ("Ben", ("Host", "end"), 10, 190, "that was the last hand"),
    ],
)
def test_a_top_up_that_is_not_made_says_why(who, meanwhile, bet, money, why):
    room = cash_game("Ann", "Ben").start()
    room.send(who, "top_up")
    room.acts(("Ann", "raise", bet), ("Ben", "call"))
    if meanwhile:
        room.send(*meanwhile)
    room.play_out()
    assert (room.seat(who)["money"], room.you(who)["top_up_to"]) == (money, None)
    assert room.chat[-1] == f"{who} does not top up: {why}"
    assert [kind for _, kind, _ in ledger(room)] == ["buy_in"] * 2
