import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.models import Player, Table
from games.models.settings import SETTINGS
from tests.support.room import Room, browser_of
from tests.support.tables import finished_table, started_table

pytestmark = pytest.mark.django_db


def test_the_lobby_lists_running_and_finished_tables_but_no_link_only_ones(client):
    listed = [started_table().row, finished_table(n_games=1).row]
    unlisted = [started_table(is_public=False).row, finished_table(n_games=1, is_public=False).row]
    lobby = client.get("/").text
    assert [table.pk in lobby for table in listed + unlisted] == [True, True, False, False]
    assert client.get(unlisted[0].get_absolute_url()).status_code == 200


def test_the_lobby_has_pages_and_a_fixed_number_of_queries(client):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            client.get("/")
        return len(captured)

    oldest = started_table().row
    with_one = queries()
    for _ in range(6):
        started_table()
    assert queries() == with_one
    assert oldest.pk not in client.get("/").text
    assert oldest.pk in client.get("/?running=2").text


def test_the_form_makes_a_running_table_whose_maker_is_its_host(client):
    form = {"n_player": 3, "n_games": 4, "threshold": 7, "fixed_bet": 2, "money": 20, "pace": 0.5}
    page = client.post(
        "/new/", form | {"rules": "classic", "who": "bots", "visibility": "link"}, follow=True
    )
    table = Table.objects.get(status="running", is_public=False, **form)
    assert page.redirect_chain == [(table.get_absolute_url(), 302)]
    assert page.context["view"]["is_host"]
    assert not Client().get(table.get_absolute_url()).context["view"]["is_host"]


@pytest.mark.parametrize(
    ("who", "visibility", "is_listed"),
    [
        ("friends", "", False),
        ("friends", "public", True),
        ("bots", "", True),
        ("bots", "link", False),
    ],
)
def test_a_table_for_people_is_link_only_unless_its_maker_lists_it(
    client, who, visibility, is_listed
):
    client.post("/new/", {"who": who, "visibility": visibility})
    body = {"bots": 5 if who == "friends" else 6}
    body |= {"public": visibility == "public"} if visibility else {}
    client.post("/api/tables/", body, "application/json")
    lobby = Client().get("/").text
    assert [table.pk in lobby for table in Table.objects.all()] == [is_listed] * 2


def test_empty_fields_take_their_defaults(client):
    client.post("/new/", {"n_player": "", "n_games": " 3 "})
    assert Table.objects.filter(n_player=8, n_games=3, money=200, is_public=False).exists()


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("n_player", "1", "Seats must be a whole number from 2 to 23"),
        ("n_player", "24", "Seats must be a whole number from 2 to 23"),
        ("n_player", "three", "Seats must be a whole number from 2 to 23"),
        ("n_games", "5e", "Hands must be a whole number from 1 to 100,000"),
        ("n_games", "0", "Hands must be a whole number from 1 to 100,000"),
        ("pace", "nan", "Pace must be a number from 0 to 3,600"),
        ("name", "x" * 65, "at most 64 characters"),
        ("name", "a\0b", "Null characters"),
        ("name", "\u200b", "A name cannot be empty"),
    ],
)
def test_a_bad_field_is_named_and_what_was_typed_stays(client, field, value, message):
    response = client.post("/new/", {"money": 77, field: value})
    assert response.status_code == 400
    assert message in response.text
    assert 'value="77"' in response.text
    assert not Table.objects.exists()
    assert not Player.objects.exists()


def test_anybody_can_have_another_table_with_the_same_settings(client):
    old = finished_table(name="Friday", n_player=3, n_games=1, fixed_bet=2, is_public=False).row
    page = client.post(f"/tables/{old.pk}/again/", follow=True)
    new = Table.objects.exclude(pk=old.pk).get()
    assert Table.objects.values(*SETTINGS).distinct().count() == 1
    assert [seat.strategy for seat in new.seats.all()] == ["standard"] * 3
    assert (new.status, page.context["view"]["is_host"]) == ("running", True)


def test_forms_need_their_csrf_token():
    table, browser = finished_table(n_games=1).row, Client(enforce_csrf_checks=True)
    assert browser.post("/new/", {}).status_code == 403
    assert browser.post(f"/tables/{table.pk}/again/").status_code == 403
    assert Table.objects.count() == 1


def test_an_unknown_table_is_a_friendly_404(client):
    response = client.get("/tables/nowhere/")
    assert (response.status_code, "no such table" in response.text) == (404, True)


def test_the_site_is_not_healthy_without_its_dealer(client):
    assert client.get("/healthz").status_code == 503


@pytest.mark.parametrize(
    ("form", "fixed_bet"), [({}, 1), ({"fixed_bet": 3}, 3), ({"free_bets": "on"}, None)]
)
def test_a_table_for_friends_waits_with_hidden_cards_and_no_set_number_of_games(
    client, form, fixed_bet
):
    table = client.post("/new/", form | {"rules": "classic"}, follow=True).context["table"]
    assert (table["status"], table["seats"], table["n_games"]) == ("waiting", [], None)
    assert (table["open_cards"], table["rebuys"], table["fixed_bet"]) == (False, False, fixed_bet)


def test_a_bet_cannot_be_both_fixed_and_free(client):
    assert (
        "not both"
        in client.post("/new/", {"rules": "classic", "fixed_bet": 3, "free_bets": "on"}).text
    )


@pytest.mark.parametrize("name", ["Guest", "Player 2"])
def test_playing_against_bots_is_one_request_whatever_the_players_name(client, name):
    client.get(started_table().row.get_absolute_url())
    Player.objects.filter(name="Guest").update(name=name)
    view = client.post("/play/", follow=True).context["view"]
    assert (view["you"]["seat"], view["table"]["status"]) == (1, "running")
    assert [seat["bot"] for seat in view["table"]["seats"]] == [False, True, True, True]


def test_the_lobby_lists_your_own_tables_to_you_alone():
    room = Room("Ann", is_public=False)
    listed = {
        name: room.id in browser_of(room, name).get("/").text for name in ("Host", "Ann", "Cy")
    }
    assert listed == {"Host": True, "Ann": True, "Cy": False}


def test_practice_does_not_push_a_table_of_friends_off_your_tables(client):
    friends = client.post("/new/", {}).url
    for _ in range(3):
        client.post("/play/", {"rules": "holdem"})
    assert client.get("/").context["yours"]["listings"][0].table.get_absolute_url() == friends


def test_a_listing_has_the_blinds_and_the_leaders_profit_in_cents(client):
    room = Room("Ann", "Ben", rules="holdem", small_blind=0.25).start()
    room.acts(("Ann", "raise", 1.35), ("Ben", "call"))
    room.play_out()
    lobby = client.get("/").text
    assert "$0.25/$0.50 Hold&#x27;em cash game" in lobby
    assert "Ann</bdi> leads with +$1.35" in lobby


def test_a_table_without_watchers_shows_an_outsider_no_play_anywhere():
    name = "Ann-Marie"  # a page's random CSRF token can spell a name of letters alone
    room = Room(name, "Ben").start()
    room.play_out()
    room.send("Host", "watchers", on=False)
    outsider, table = Client(), f"/tables/{room.id}/"
    for path in ("/", table, f"/api{table}"):
        assert name not in outsider.get(path).text
    for part in ("games", "chat", "ledger"):
        refusal = outsider.get(f"/api{table}{part}/")
        assert (refusal.status_code, refusal.json()["code"]) == (403, "no_watchers")
        assert name in browser_of(room, "Ben").get(f"/api{table}{part}/").text


def test_the_admin_lists_a_table_of_people_but_not_those_who_only_looked(admin_client, client):
    room = Room("Ann", "Ben").start()
    room.play_out()
    room.send("Ben", "leave")
    client.get(f"/tables/{room.id}/")
    assert Player.objects.count() == 4
    assert room.id in admin_client.get("/admin/games/table/").text
    assert "<td>Left</td>" in admin_client.get(f"/admin/games/table/{room.id}/change/").text
    players = admin_client.get("/admin/games/player/").context["cl"].result_list
    assert {player.name for player in players} == {"Host", "Ann", "Ben"}
