"""Making a Hold'em table, by the API and in the lobby."""

import pytest
from django.test import Client

from games.models import Table

pytestmark = pytest.mark.django_db


def by_api(**body):
    token = Client().post("/api/players/", {"name": "Bot"}, "application/json").json()["token"]
    program = Client(headers={"Authorization": f"Bearer {token}"})
    made = program.post("/api/tables/", {"rules": "holdem"} | body, "application/json").json()
    return program.get(f"/api/tables/{made['id']}/").json()["table"] if "id" in made else made


def money_of(table):
    (level, *_), buy_in = table["levels"], table["buy_in"]
    return level["small_blind"], level["big_blind"], buy_in["min"], table["money"], buy_in["max"]


def test_the_default_is_a_cash_game_at_1_and_2_with_200_each():
    table = by_api(bots=3, fixed_bet=None, threshold=9)
    assert (table["format"], table["n_games"], table["fixed_bet"]) == ("cash", 10, None)
    assert (money_of(table), table["open_cards"]) == ((1, 2, 40, 200, 200), False)


@pytest.mark.parametrize(
    ("chosen", "money"),
    [
        ({"small_blind": 5}, (5, 10, 200, 1000, 1000)),
        ({"big_blind": 5}, (2, 5, 100, 500, 500)),
        ({"big_blind": 1}, (1, 1, 20, 100, 100)),
        ({"money": 7}, (1, 2, 7, 7, 7)),
        ({"min_buy_in": 500}, (1, 2, 500, 500, 500)),
        ({"max_buy_in": 100}, (1, 2, 40, 100, 100)),
        ({"format": "sit_and_go", "small_blind": 10}, (10, 20, 2000, 2000, 2000)),
    ],
)
def test_what_is_left_out_follows_what_is_chosen(chosen, money):
    assert money_of(by_api(**chosen)) == money


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"n_player": 11}, "n_player in Hold'em must be from 2 to 10, not 11"),
        ({"format": "spin"}, "format must be cash or sit_and_go"),
        ({"small_blind": 0}, "small_blind must be from 1"),
        ({"big_blind": 0}, "big_blind must be from 1"),
        ({"small_blind": 3, "big_blind": 2}, "cannot be more than the big blind"),
        ({"ante": -1}, "ante must be from 0"),
        ({"big_blind_ante": True}, "needs an ante"),
        ({"money": 50, "min_buy_in": 60, "max_buy_in": 70}, "within the buy-in range, $60 to $70"),
        ({"min_buy_in": 70, "max_buy_in": 60}, "the least buy-in cannot be more than the most"),
        ({"fixed_bet": 1}, "cash game has no fixed_bet"),
        ({"games_per_level": 5}, "cash game has no games_per_level"),
        ({"format": "sit_and_go", "rebuys": True}, "sit-and-go has no rebuys"),
        ({"format": "sit_and_go", "games_per_level": 0}, "games_per_level must be from 1"),
        ({"rules": "classic", "ante": 1}, "the classic game has no ante"),
        ({"rules": "classic", "format": "cash"}, "format is for Hold'em"),
    ],
)
def test_a_bad_setting_is_named(body, cause):
    assert cause in by_api(**body)["message"]
    assert not Table.objects.exists()


def test_the_lobby_takes_only_the_options_that_it_shows_for_the_game(client):
    form = {"who": "friends", "threshold": 7, "fixed_bet": 3, "ante": 1, "games_per_level": 4}
    for game in ("classic", "cash", "sit_and_go"):
        client.post("/", form | {"game": game})
    made = Table.objects.order_by("format")
    assert list(made.values_list("fixed_bet", "ante", "games_per_level", "allows_rebuys")) == [
        *((3, 0, None, False), (None, 1, None, True), (None, 1, 4, False))
    ]


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"n_player": 11}, "seats at most 10"),
        ({"small_blind": 9, "big_blind": 2}, "The small blind"),
    ],
)
def test_the_lobby_names_a_clash_and_keeps_what_was_typed(client, form, cause):
    page = client.post("/", {"game": "cash", "money": 77} | form)
    assert (page.status_code, cause in page.text, 'value="77"' in page.text) == (400, True, True)
