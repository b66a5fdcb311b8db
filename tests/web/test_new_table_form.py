"""The form for a new table, sent as a browser sends it."""

import pytest
from django.test import Client

from games.engine import STRUCTURES, VARIANTS
from games.models import Table
from games.models.declaration import BASICS
from games.models.settings import SETTINGS
from games.services.tables.changes import upcoming_settings
from games.web.tables.settings_form import SettingsForm

pytestmark = pytest.mark.django_db

HOME_GAME = {
    "small_blind": "25c",
    "big_blind": "0,50",
    "money": "$1,000",
    "rotation": ["omaha_hi_lo", "short_deck"],
    "allows_straddles": "on",
    "bomb_pot_every": "7",
    "bomb_pot_ante": "1.5",
    "has_double_board": "on",
    "run_twice": "ask",
    "allows_rabbit": "on",
    "approves_buy_ins": "on",
    "name": "Friday",
}


def send(client, path="/new/", **changes):
    shown = {field.name: field.value() for field in client.get(path).context["form"]}
    sent = {name: value for name, value in (shown | changes).items() if value is not None}
    return client.post("/new/", {name: each for name, each in sent.items() if each is not False})


def settings_of(response):
    table = Table.objects.get(pk=response.url.split("/")[-2])
    return {name: table.chosen(name) for name in SETTINGS}


def test_untouched_it_makes_a_holdem_cash_game_for_friends(client):
    expected = {"rules": "holdem", "format": "cash", "small_blind": 1, "big_blind": 2, "money": 200}
    expected |= {"allows_rebuys": True, "is_public": False, "open_cards": False, "n_games": None}
    assert settings_of(send(client)).items() >= expected.items()
    assert not Table.objects.get().seats.exists()


def test_it_takes_every_home_game_option_and_cents_as_people_type_them(client):
    expected = {"small_blind": 0.25, "big_blind": 0.5, "money": 1000, "bomb_pot_ante": 1.5}
    expected |= {"rotation": ["holdem", "omaha_hi_lo", "short_deck"], "bomb_pot_every": 7}
    expected |= {name: True for name, value in HOME_GAME.items() if value == "on"}
    assert (
        settings_of(send(client, **HOME_GAME)).items() >= (expected | {"run_twice": "ask"}).items()
    )
    assert "$0.25/$0.50 Mixed cash game: Hold&#x27;em, Omaha Hi-Lo, Short" in client.get("/").text


@pytest.mark.parametrize(
    ("rules", "betting"),
    [*((name, "") for name in VARIANTS), *(("omaha", name) for name in STRUCTURES)],
)
def test_it_offers_every_variant_and_structure(client, rules, betting):
    made = settings_of(send(client, rules=rules, betting=betting, rotation=[rules] * bool(betting)))
    assert (made["rules"], made["betting"], made["rotation"]) == (rules, betting, [])


def test_every_folded_setting_has_a_line_that_explains_it():
    assert [
        name
        for name, each in SETTINGS.items()
        if each.topic not in (None, BASICS) and not each.hint
    ] == []


@pytest.mark.parametrize(
    ("typed", "field", "cause"),
    [
        ({"small_blind": "0.255"}, "small_blind", "finer than a cent"),
        ({"money": "1.000"}, "money", "ambiguous"),
        ({"money": "0"}, "money", "Starting stack must be from $0.01 to $1,000,000,000."),
        ({"small_blind": "5"}, "small_blind", "cannot be more than the big blind"),
        ({"is_big_blind_ante": "on"}, "ante", "needs an ante"),
        ({"min_buy_in": "300"}, "min_buy_in", "is below the min buy-in, $300"),
        ({"max_buy_in": "50"}, "max_buy_in", "is above the max buy-in, $50"),
        ({"money": "1"}, "money", "The big blind, $2, is more than the starting stack, $1."),
        ({"n_player": "10", "rotation": ["omaha5"]}, "n_player", "Omaha seats at most 9"),
        ({"rotation": ["classic"]}, "rotation", "not one of the available choices"),
        ({"rules": "stud"}, "rules", "not one of the available choices"),
    ],
)
def test_an_error_stands_beside_its_field(client, typed, field, cause):
    page = send(client, **typed)
    errors = page.context["form"].errors
    assert (page.status_code, list(errors), cause in errors[field][0]) == (400, [field], True)
    assert not Table.objects.exists()


def test_it_remembers_this_persons_last_table_but_no_practice_and_no_slip(client):
    first = settings_of(send(client, **HOME_GAME, allows_rebuys=False, time_bank="0"))
    client.post("/play/", {"rules": "omaha"})
    send(client, money="lots")
    assert settings_of(send(client)) == first
    assert settings_of(send(Client()))["big_blind"] == 2
    assert settings_of(send(client, "/new/?fresh"))["big_blind"] == 2


def test_a_tables_own_settings_fill_in_a_form_of_some_of_them(client):
    send(client, **HOME_GAME)
    chosen = upcoming_settings(Table.objects.get())
    form = SettingsForm(names=["big_blind", "run_twice"], initial=chosen)
    shown = [(each.topic.key, row.field.value()) for each in form.topics() for row in each.rows]
    assert (form.kind, shown) == ("cash", [("basics", "0.50"), ("home-game", "ask")])
