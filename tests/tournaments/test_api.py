import pytest

from games import limits
from games.models import Tournament
from games.services.players.guests import create_guest_with_token
from tests.support.field import Field
from tests.support.room import stored_rows

pytestmark = pytest.mark.django_db


@pytest.fixture
def post(client):
    tokens = {}

    def post(who, path="", **body):
        if who not in tokens:
            tokens[who] = create_guest_with_token(name=who)
        headers = {"Authorization": f"Bearer {tokens[who]}"}
        return client.post(f"/api/tournaments/{path}", body, "application/json", headers=headers)

    return post


def test_friends_enter_and_the_host_starts_it(post, client):
    made = post("Host", seats=2, bots=2, buy_in=2.5, levels=[[5, 10], [10, 20, 2]])
    assert (made.status_code, made.json()["url"][-34:]) == (
        201,
        f"/tournaments/{made.json()['id']}/",
    )
    path = made.json()["id"] + "/"
    assert post("Ann", path + "entries/").status_code == 201
    assert post("Ann", path + "entries/").json()["code"] == "already_entered"
    assert post("Ann", path + "start/").status_code == 403
    assert post("Host", path + "start/").status_code == 200
    assert post("Ben", path + "entries/").json()["code"] == "entry_closed"

    view = client.get(f"/api/tournaments/{path}").json()
    assert (view["status"], view["level"], view["prizes"]) == ("running", 1, [7.5])
    assert {each["table"] for each in view["players"]} == set(view["tables"])
    assert len(view["tables"]) == 2
    for player in view["players"]:
        assert (player["money"], player["place"], player["prize"]) == (10_000, None, None)
    table = client.get(f"/api/tables/{view['tables'][0]}/").json()["table"]
    assert (table["tournament"]["players_left"], table["levels"][0]["big_blind"]) == (3, 10)


def test_a_suggestion_and_a_sit_and_gos_levels_can_be_sent_back(post, client):
    suggested = client.get("/api/tournaments/structure/?players=40&minutes=240").json()
    made = post("Host", **suggested).json()
    assert client.get(f"/api/tournaments/{made['id']}/").json()["levels"] == suggested["levels"]

    stakes = {"small_blind": 1, "big_blind": 2, "ante": 0, "big_blind_ante": False}
    made = post("Host", levels=[stakes | {"from_game": 1}, stakes | {"from_game": 8}]).json()
    assert Tournament.objects.get(pk=made["id"]).level.hands == 7


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"payouts": [60, 30]}, "add up to 100%, not 90%"),
        ({"payouts": [30, 70]}, "more than the one above"),
        ({"payouts": []}, "number of payouts"),
        ({"levels": []}, "number of levels"),
        ({"levels": [[20, 10]]}, "level 1's small blind"),
        ({"levels": [[10, 20], [5, 10]]}, "level 2's big blind"),
        ({"levels": [[10]]}, "[small blind, big blind]"),
        ({"levels": [[0.5, 1]]}, "small_blind"),
        ({"levels": [[100, 200]], "money": 50}, "more than the starting stack"),
        ({"level_seconds": 0}, "seconds"),
        ({"level_seconds": 60, "level_hands": 5}, "not both"),
        ({"rules": "classic"}, "needs blinds"),
        ({"rules": "omaha5", "seats": 10}, "seats must be from 2 to 9"),
        ({"bots": 1001}, "bots"),
        ({"buy_in": 0.001}, "finer than a cent"),
        ({"re_entries": 1, "late_levels": 0}, "late entry"),
        ({"starts_at": 5}, "future"),
        ({"pace": -1}, "pace"),
    ],
)
def test_what_cannot_work_is_refused_and_changes_nothing(post, choices, cause):
    post("Host")  # so that the host has a device already
    before, answer = stored_rows(), post("Host", **choices)
    assert (answer.status_code, answer.json()["code"]) == (400, "invalid")
    assert cause in answer.json()["message"]
    assert stored_rows() == before


def test_a_tournament_counts_as_the_tables_of_its_bots(post, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "UNFINISHED_TABLES", 5)
    assert post("Host", bots=27).status_code == 201
    assert "needs 3 tables" in post("Host", bots=27).json()["message"]
    assert [post("Host").status_code for _ in range(3)] == [201, 201, 429]


def test_bots_alone_play_to_a_winner():
    field = Field(bots=12, seats=4, pace=0, money=200, level_hands=1, buy_in=10)
    field.send("Host", "start").until(lambda: field.is_over)
    view = field.view()
    assert (view["status"], view["ending"], view["tables"]) == ("finished", "won", [])
    assert [each["money"] for each in view["players"]] == [2400] + [0] * 11
    assert sum(each["prize"] for each in view["players"]) == 120
