"""Making a Hold'em table, by the API and in the lobby."""

import pytest
from django.core.exceptions import ValidationError
from django.test import Client

from games.models import Table
from games.models.settings import SETTINGS
from games.web.tables.settings_form import field_for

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
        ({"small_blind": 10**9}, (10**9,) * 5),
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
        ({"small_blind": 0}, "small_blind must be from 0.01"),
        ({"big_blind": 0}, "big_blind must be from 0.01"),
        ({"small_blind": 3, "big_blind": 2}, "cannot be more than the big blind"),
        ({"ante": -1}, "ante must be from 0"),
        ({"big_blind_ante": True}, "needs an ante"),
        ({"money": 50, "min_buy_in": 60, "max_buy_in": 70}, "$50, is below the min buy-in, $60"),
        (
            {"money": 100, "min_buy_in": 500},
            "the starting stack, $100, is below the min buy-in, $500",
        ),
        (
            {"money": 500, "max_buy_in": 30},
            "the starting stack, $500, is above the max buy-in, $30",
        ),
        ({"big_blind": 10**10}, "big_blind must be from 0.01"),
        ({"min_buy_in": 10**10}, "min_buy_in must be from 0.01"),
        ({"min_buy_in": 70, "max_buy_in": 60}, "the min buy-in cannot be more than the max"),
        ({"fixed_bet": 1}, "cash game has no fixed_bet"),
        ({"games_per_level": 5}, "cash game has no games_per_level"),
        ({"format": "sit_and_go", "rebuys": True}, "sit-and-go has no rebuys"),
        ({"format": "sit_and_go", "games_per_level": 0}, "games_per_level must be from 1"),
        ({"rules": "classic", "ante": 1}, "the classic game has no ante"),
        ({"rules": "classic", "format": "cash"}, "the classic game has no format"),
    ],
)
def test_a_bad_setting_is_named(body, cause):
    assert cause in by_api(**body)["message"]
    assert not Table.objects.exists()


def test_the_lobby_takes_only_the_options_that_it_shows_for_the_game(client):
    form = {"who": "friends", "threshold": 7, "fixed_bet": 3, "ante": 1, "games_per_level": 4}
    for game in ({"rules": "classic"}, {"format": "cash"}, {"format": "sit_and_go"}):
        client.post("/new/", form | game | {"allows_rebuys": "on"})
    made = Table.objects.order_by("format")
    assert list(made.values_list("fixed_bet", "ante", "games_per_level", "allows_rebuys")) == [
        *((3, 0, None, True), (None, 1, None, True), (None, 1, 4, False))
    ]


def test_a_slip_in_an_option_that_the_game_hides_is_no_obstacle(client):
    assert client.post("/new/", {"rules": "classic", "ante": "5e"}).status_code == 302


def test_a_program_may_have_blinds_above_the_stacks_and_its_table_can_be_played_again(client):
    table = by_api(big_blind=500, money=100)
    again = client.post(f"/tables/{table['id']}/again/", follow=True).context["table"]
    assert money_of(again) == money_of(table) == (250, 500, 100, 100, 100)


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"n_player": 11}, "seats at most 10"),
        ({"small_blind": 9, "big_blind": 2}, "The small blind"),
        (
            {"small_blind": 10**9},
            "The small blind, $1,000,000,000, is more than the starting stack",
        ),
        ({"big_blind": 100}, "The big blind, $100, is more than the starting stack, $77."),
        ({"big_blind": 20, "min_buy_in": 10}, "The big blind, $20, is more than the min buy-in"),
        ({"format": "sit_and_go", "ante": 78}, "The ante, $78, is more than the starting stack"),
        (
            {"rules": "classic", "fixed_bet": 78},
            "The fixed bet, $78, is more than the starting stack",
        ),
    ],
)
def test_the_lobby_names_a_clash_and_keeps_what_was_typed(client, form, cause):
    page = client.post("/new/", {"money": 77} | form)
    assert (page.status_code, cause in page.text, 'value="77"' in page.text) == (400, True, True)


def test_the_one_tap_table_never_deals_another_game_than_was_asked_for(client):
    page = client.post("/play/", {"rules": "x"})
    assert (page.status_code, "rules must be" in page.text, Table.objects.count()) == (400, True, 0)
    assert (
        client.post("/play/", {"rules": "omaha"}, follow=True).context["table"]["rules"] == "omaha"
    )


def test_a_setting_with_choices_becomes_a_menu():
    field = field_for(SETTINGS["betting"])
    assert ("pot_limit", "Pot-Limit") in field.choices
    with pytest.raises(ValidationError):
        field.clean("spread_limit")
