import hashlib

import pytest
from django.test import Client

from games.models import Device, Player, Table
from tests.support.tables import finished_table, waiting_table

pytestmark = pytest.mark.django_db


def post(client, path, body, **headers):
    return client.post(path, body, content_type="application/json", headers=headers)


@pytest.fixture
def program():
    token = post(Client(), "/api/players/", {"name": "Bot"}).json()["token"]
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token}"})


def made_table(program, body):
    response = post(program, "/api/tables/", body)
    assert response.status_code == 201
    return program.get(f"/api/tables/{response.json()['id']}/").json()["table"]


def assert_refused(response, status, code, cause=""):
    assert (response.status_code, response.json()["code"]) == (status, code)
    assert set(response.json()) == {"code", "message"}
    assert cause in response.json()["message"]


def test_a_token_is_stored_only_as_its_hash():
    response = post(Client(enforce_csrf_checks=True), "/api/players/", {"name": " Zoë "})
    assert response.status_code == 201
    token, stored = response.json()["token"], Device.objects.values().get()
    assert token not in str([stored, Player.objects.values().get()])
    assert stored["key"] == hashlib.sha256(token.encode()).hexdigest()
    assert Player.objects.get().name == "Zoë"


@pytest.mark.parametrize("body", [{}, {"name": ""}, {"name": "x" * 500}, {"name": 5}, ""])
def test_a_bad_name_is_refused(client, body):
    assert_refused(post(client, "/api/players/", body), 400, "invalid")
    assert not Player.objects.exists()


@pytest.mark.parametrize("body", [{}, ""], ids=["empty object", "no body"])
def test_every_setting_is_optional(program, body):
    table = made_table(program, body)
    assert (table["status"], table["open_cards"], table["fixed_bet"]) == ("waiting", True, None)
    assert [(s["seat"], s["money"]) for s in table["seats"]] == [(n, 10) for n in range(1, 7)]
    assert Table.objects.get().host.name == "Bot"


def test_the_answer_has_an_unguessable_id_and_the_pages_address(program):
    made = post(program, "/api/tables/", {}).json()
    assert len(made["id"]) == 20
    assert made["url"] == f"http://testserver/tables/{made['id']}/"


def test_a_seat_for_a_person_hides_cards_and_fixes_the_bet_unless_told_otherwise(program):
    table = made_table(program, {"n_player": 4, "bots": 2})
    assert [seat["seat"] for seat in table["seats"]] == [3, 4]
    assert (table["open_cards"], table["fixed_bet"]) == (False, 1)
    table = made_table(program, {"bots": 0, "fixed_bet": None, "open_cards": True})
    assert (table["open_cards"], table["fixed_bet"], table["seats"]) == (True, None, [])


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"n_player": 1}, "n_player must be from 2 to 23, not 1"),
        ({"n_player": 24}, "n_player must be from 2 to 23, not 24"),
        ({"n_player": "three"}, "n_player must be a whole number"),
        ({"n_player": 2.5}, "n_player must be a whole number"),
        ({"n_player": True}, "n_player must be a whole number"),
        ({"n_games": 0}, "n_games must be from 1 to 100,000"),
        ({"n_games": 100_001}, "n_games must be from 1 to 100,000"),
        ({"bots": 7}, "bots must be from 0 to 6, not 7"),
        ({"bots": -1}, "bots must be from 0 to 6, not -1"),
        ({"money": 10**30}, "money must be from 0.01 to"),
        ({"threshold": 10}, "threshold must be from 0 to 9"),
        ({"fixed_bet": 0}, "fixed_bet must be from 0.01 to"),
        ({"turn_seconds": 0}, "turn_seconds must be from 1 to"),
        ({"time_bank": -1}, "time_bank must be from 0 to"),
        ({"pace": -1}, "pace must be from 0 to"),
        ('{"pace": NaN}', "pace must be from 0 to"),
        ({"rules": "stud"}, "rules must be classic, holdem, "),
        ({"rules": "omaha5", "n_player": 10}, "Five-Card Omaha must be from 2 to 9"),
        ({"rotation": ["holdem", "omaha5"], "n_player": 10}, "Five-Card Omaha must be from 2 to 9"),
        ({"rotation": ["holdem", "classic"]}, "a rotation is of games with blinds"),
        ({"straddle": True}, "the classic game has no straddle"),
        ({"money": 1.005}, "money: 1.005 is finer than a cent"),
        ({"money": 2.5, "chip": 1}, "money: this table plays in whole dollars, not 2.50"),
        ({"chip": 0.05}, "chip must be 1 or 0.01, not 0.05"),
        ({"name": "x" * 65}, "at most 64"),
        ({"n_players": 3}, "'n_players' is not a known field"),
        ("[1]", "must be a JSON object"),
    ],
    ids=str,
)
def test_a_bad_setting_is_named_and_nothing_is_stored(program, body, cause):
    assert_refused(post(program, "/api/tables/", body), 400, "invalid", cause)
    assert (Table.objects.count(), Player.objects.count()) == (0, 1)


@pytest.mark.parametrize("body", ["{oops", "[" * 50_000, b"\xff\xfe\x00"], ids=len)
def test_a_body_that_is_not_json_is_refused(program, body):
    assert_refused(post(program, "/api/tables/", body), 400, "malformed", "not valid JSON")


def test_a_huge_body_is_refused(program):
    assert_refused(post(program, "/api/tables/", {"name": "x" * 100_000}), 413, "too_large")


def test_making_a_table_needs_a_known_caller(client):
    assert_refused(post(client, "/api/tables/", {}), 401, "unauthorized")
    assert_refused(post(client, "/api/tables/", {}, Authorization="Bearer no"), 401, "bad_token")


def test_a_call_by_cookie_needs_the_csrf_token_and_this_origin():
    browser = Client(enforce_csrf_checks=True)
    csrf = {"X-CSRFToken": browser.get("/").cookies["csrftoken"].value}
    assert_refused(post(browser, "/api/tables/", {}), 403, "csrf")
    foreign = post(browser, "/api/tables/", {}, Origin="http://other.example", **csrf)
    assert_refused(foreign, 403, "csrf")
    assert post(browser, "/api/tables/", {}, **csrf).status_code == 201
    assert_refused(post(browser, "/api/tables/", {}), 403, "csrf")


def test_finished_games_come_a_page_at_a_time(client):
    url = f"/api/tables/{finished_table(n_player=2, n_games=53, threshold=0).row.pk}/games/"

    def numbers(**query):
        return [game["number"] for game in client.get(url, query).json()["games"]]

    assert numbers() == list(range(1, 51))
    assert numbers(after=50) == [51, 52, 53]
    assert numbers(after=53) == []
    assert numbers(after=3, limit=2) == [4, 5]


@pytest.mark.parametrize("after", ["x", "-1", "9" * 30])
def test_a_bad_page_is_refused(client, after):
    response = client.get(f"/api/tables/{waiting_table().row.pk}/games/", {"after": after})
    assert_refused(response, 400, "invalid", "after must be")


def test_unknown_tables_routes_and_methods_get_json_too(client):
    assert_refused(client.get("/api/tables/nowhere/"), 404, "unknown_table")
    assert_refused(client.get("/api/tables/nowhere/games/"), 404, "unknown_table")
    assert_refused(client.get("/api/nothing/"), 404, "not_found")
    assert_refused(client.get("/api/players/"), 405, "wrong_method", "POST")
    assert_refused(post(client, "/api/players", {"name": "Bot"}), 404, "not_found", "slash")


@pytest.mark.django_db
def test_no_token_is_given_for_the_admins_name(client):
    answer = client.post("/api/players/", {"name": "The Admin"}, content_type="application/json")
    assert (answer.status_code, answer.json()["code"]) == (400, "invalid")
