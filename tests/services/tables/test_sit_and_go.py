"""The lowest seat that is dealt in always has the best hand."""

import pytest

from games.selectors.tables.settling import balance_sheet
from games.services.errors import InvalidError
from games.services.tables.rematch import open_successor
from tests.support.room import Room, shuffled

pytestmark = pytest.mark.django_db


def sit_and_go(*seated, **settings):
    return Room(*seated, rules="holdem", format="sit_and_go", **settings)


def places(room):
    return {seat["name"]: seat["place"] for seat in room.table["seats"] + room.table["left"]}


def test_the_blinds_and_antes_rise_as_the_schedule_says():
    room = sit_and_go("Ann", "Ben", games_per_level=2, ante=1).start()
    schedule = [(each["from_game"], each["big_blind"]) for each in room.table["levels"]]
    assert schedule[:4] == [(1, 2), (3, 4), (5, 6), (7, 10)]
    pots = []
    for _ in range(5):
        pots.append(room.table["pot"])
        room.next_game()
    assert pots == [5, 5, 10, 10, 15]


def test_stacks_are_equal_and_nobody_joins_or_buys_after_the_start():
    room = sit_and_go("Ann", "Ben")
    assert room.refuses("Cy", "sit", "is $200", buy_in=100) == "invalid"
    room.start()
    assert room.refuses("Cy", "sit", "has started") == "table_locked"
    assert room.refuses("Host", "add_bot", "has started") == "table_locked"
    assert [room.refuses("Ann", order) for order in ("rebuy", "top_up")] == ["no_rebuy"] * 2
    assert room.table["free_seats"] == 0


def test_those_knocked_out_together_are_placed_by_the_money_that_they_began_the_game_with():
    room = sit_and_go("Ann", "Ben", "Cy", "Di", "Eve", n_player=5).start()
    room.acts(("Di", "fold"), ("Eve", "fold"), ("Ann", "raise", 6), ("Ben", "fold"), ("Cy", "fold"))
    room.next_game()
    room.acts(("Eve", "call"), ("Ann", "raise", 203))
    room.play_out()
    room.step()
    assert (room.table["status"], room.table["ending"]) == ("finished", "one_player_left")
    assert places(room) == {"Ann": 1, "Di": 2, "Eve": 2, "Ben": 4, "Cy": 5}


def test_payouts_share_all_the_stacks_by_place_and_settle_the_night():
    room = sit_and_go("Ann", "Ben", "Cy", "Di", n_player=4, payouts=[50, 30, 20]).start()
    assert room.refuses("Host", "configure", "has started", payouts=[100]) == "invalid"
    room.send("Di", "leave")
    room.acts(("Ann", "fold"), ("Ben", "fold"))
    room.until(lambda: room.table["game"] == 2)
    room.play_out()
    room.send("Cy", "leave")
    room.wait(0.1)
    room.send("Ben", "leave")
    room.until(lambda: room.row.is_finished)
    seats = room.table["seats"] + room.table["left"]
    prizes = {each["name"]: each["prize"] for each in seats}
    assert prizes == {"Ann": 400, "Ben": 240, "Cy": 160, "Di": 0}
    sheet = balance_sheet(room.row)
    payments = {(each.payer, each.payee, each.amount) for each in sheet.payments}
    assert payments == {("Di", "Ann", 200), ("Cy", "Ben", 40)}
    assert "Ann: +$200 (bought in $200, prize $400)" in sheet.text


def test_with_more_prizes_than_players_the_rest_are_shared_in_proportion():
    room = sit_and_go("Ann", "Ben", payouts=[50, 30, 20]).start()
    room.send("Ben", "leave")
    room.until(lambda: room.row.is_finished)
    assert [each.stack for each in balance_sheet(room.row).lines] == ["$250", "$150"]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"payouts": [60, 30]}, "100%, not 90%"),
        ({"payouts": [50, 30, 20], "n_player": 2}, "from 1 to 2"),
        ({"payouts": [100], "format": "cash"}, "a cash game has no payouts"),
    ],
)
def test_payouts_that_cannot_work_are_refused(settings, cause):
    with pytest.raises(InvalidError, match=cause):
        Room(**{"rules": "holdem", "format": "sit_and_go"} | settings)


def test_a_player_who_sits_out_pays_the_blinds_and_is_not_waited_for():
    room = sit_and_go("Ann", "Ben")
    room.send("Ann", "sit_out")
    room.start()
    assert (room.seat("Ann")["bet"], room.you("Ann")["turn"], room.due_in) == (1, None, 1)
    room.play_out()
    assert room.each_seat("money") == {"Ann": 199, "Ben": 201}


def test_to_leave_after_the_last_game_costs_no_place():
    room = sit_and_go("Ann", "Ben", n_games=1).start()
    room.play_out()
    room.send("Ann", "leave")
    room.step()
    assert places(room) == {"Ann": 1, "Ben": 2}


def test_to_leave_is_to_take_the_lowest_open_place_whatever_ones_money():
    room = sit_and_go("Ann", "Ben", "Cy").start()
    room.acts(("Ann", "raise", 50), ("Ben", "call"), ("Cy", "fold"))
    room.play_out()
    room.send("Ann", "leave")
    assert places(room) == {"Cy": 1, "Ben": 2, "Ann": 3}
    assert room.refuses("Ann", "sit") == "table_locked"
    room.send("Cy", "leave")
    room.step()
    assert (room.table["status"], places(room)["Ben"]) == ("finished", 1)


def test_whoever_leaves_later_finishes_higher():
    room = sit_and_go("Ann", "Ben", "Cy").start()
    room.acts(("Ann", "raise", 50), ("Ben", "call"), ("Cy", "fold"))
    room.play_out()
    for name in ("Ann", "Ben"):
        room.send(name, "leave")
        room.wait(0.1)
    assert places(room) == {"Cy": 1, "Ben": 2, "Ann": 3}


def test_a_lost_seat_is_taken_back_in_mid_game_with_no_earlier_hand():
    room = sit_and_go("Ann", "Ben").start()
    room.play_out()
    room.send("Host", "seat_link", seat=1, token="secret")
    room.step()
    room.send("Phone", "claim_seat", token="secret")
    assert room.you("Phone")["cards"] == ["As", "Ah"]
    assert [each.first_game for each in room.row.seats.filter(number=1).order_by("pk")] == [1, 2]


def test_bots_play_it_to_its_winner_after_the_last_person_is_out_and_it_can_be_played_again():
    room = sit_and_go("Ann", bots=3, money=12, games_per_level=1, deck=shuffled(1)).start()
    room.send("Ann", "leave")
    room.until(lambda: room.row.is_finished)
    assert (room.table["ending"], places(room)["Ann"]) == ("one_player_left", 4)
    assert sum(money > 0 for money in room.each_seat("money").values()) == 1
    again = open_successor(table_id=room.id, player=room.row.host, takes_seat=False, now=room.now)
    assert (again.levels, again.is_sit_and_go) == (room.row.levels, True)


def test_a_player_who_leaves_in_mid_game_is_placed_as_of_then_even_if_the_host_ends_the_table():
    room = sit_and_go("Ann", "Ben", "Cy").start()
    room.send("Cy", "leave")
    assert set(places(room).values()) == {1}, "places change when a game is over"
    room.acts(("Ann", "fold"), ("Ben", "fold"))
    room.step()
    room.send("Ben", "leave")
    room.send("Host", "end")
    assert places(room) == {"Ann": 1, "Ben": 2, "Cy": 3}
