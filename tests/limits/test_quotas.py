"""Guests, tables, games, logins and seats."""

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from games import limits
from games.models import Player, Table
from games.models.settings import MAX_LIVE_GAMES
from games.web import quotas
from games.web.quotas import client_at
from tests.support.room import Room

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def fresh_counts(settings):
    settings.RATE_LIMITS = True
    quotas.forget_all()
    yield
    quotas.forget_all()


def post(client, route, **body):
    return client.post(route, body, content_type="application/json")


def program(address="192.0.2.1"):
    token = post(Client(REMOTE_ADDR=address), "/api/players/", name="Robin").json()["token"]
    return Client(REMOTE_ADDR=address, headers={"Authorization": f"Bearer {token}"})


def use_up(counter, times, rf, address="192.0.2.1"):
    request = rf.get("/", REMOTE_ADDR=address)
    for _ in range(times):
        counter.take(request)


def check_refused(response, cause):
    assert (response.status_code, int(response["Retry-After"]) > 0) == (429, True)
    if response.request["PATH_INFO"].startswith("/api/"):
        assert (response.json()["code"], cause in response.json()["message"]) == ("too_many", True)
    else:
        assert ("<h1>" in response.text, cause in response.text) == (True, True)


def test_a_client_is_an_address_or_an_ipv6_network():
    assert (
        client_at("2001:db8::1") == client_at("2001:db8::f:2%eth0") != client_at("2001:db8:0:1::")
    )
    assert client_at("::ffff:192.0.2.1") == client_at("192.0.2.1") != client_at("::ffff:192.0.2.2")


def test_every_way_to_a_new_guest_ends_with_the_quota(rf, settings):
    table_id = post(program(), "/api/tables/").json()["id"]
    use_up(quotas.guests, limits.GUESTS.most - 2, rf)
    known, new = Client(REMOTE_ADDR="192.0.2.1"), Client(REMOTE_ADDR="192.0.2.1")
    page = f"/tables/{table_id}/"
    assert known.get(page).status_code == 200
    assert new.get("/").status_code == 200
    before = [model.objects.count() for model in (Player, Session, Table)]

    check_refused(new.get(page), "400 new guests")
    check_refused(post(new, "/api/players/", name="Sam"), "400 new guests")
    check_refused(post(new, "/api/tables/"), "400 new guests")
    for route in ("/play/", f"{page}again/"):
        check_refused(new.post(route), "400 new guests")
    assert [model.objects.count() for model in (Player, Session, Table)] == before

    assert known.get(page).status_code == 200
    assert Client(REMOTE_ADDR="192.0.2.2").get(page).status_code == 200
    settings.RATE_LIMITS = False
    assert new.get(page).status_code == 200


def test_every_way_to_a_new_table_ends_with_the_quota(rf, settings):
    host = program()
    use_up(quotas.tables, limits.TABLES.most - 1, rf)
    assert post(host, "/api/tables/", n_player=1).status_code == 400  # which does not count
    table_id = post(host, "/api/tables/").json()["id"]
    check_refused(post(host, "/api/tables/"), "400 new tables")
    for route in ("/play/", f"/tables/{table_id}/again/"):
        check_refused(host.post(route), "400 new tables")
    assert Table.objects.count() == 1
    assert post(program("192.0.2.2"), "/api/tables/").status_code == 201
    settings.RATE_LIMITS = False
    assert post(host, "/api/tables/").status_code == 201


def test_a_table_that_ends_makes_room_for_another(monkeypatch):
    monkeypatch.setattr(limits, "UNFINISHED_TABLES", 2)
    host = program()
    first, _ = (post(host, "/api/tables/").json()["id"] for _ in range(2))
    quotas.forget_all()  # as a restart does
    check_refused(post(host, "/api/tables/"), "2 unfinished tables")
    assert post(program("192.0.2.2"), "/api/tables/").status_code == 201
    assert "192.0.2" not in str(list(Table.objects.values()))
    Table.objects.get(pk=first).delete()
    assert post(host, "/api/tables/").status_code == 201
    check_refused(post(host, "/api/tables/"), "2 unfinished tables")


def test_games_a_table():
    host = program()
    assert post(host, "/api/tables/", n_games=MAX_LIVE_GAMES).status_code == 201
    refusal = post(host, "/api/tables/", n_games=MAX_LIVE_GAMES + 1)
    assert (refusal.status_code, refusal.json()["code"]) == (400, "invalid")


def test_guessing_locks_out_the_address_and_not_the_admin(admin_user, rf):
    def log_in(address, password):
        form = {"username": "admin", "password": password}
        return Client(REMOTE_ADDR=address).post("/admin/login/", form)

    use_up(quotas.logins, limits.LOGINS.most - 1, rf, "2001:db8::1")
    assert log_in("2001:db8::2", "guess").status_code == 200
    check_refused(log_in("2001:db8::3", "password"), "10 login attempts")

    use_up(quotas.logins, limits.LOGINS.most - 1, rf)
    assert [log_in("192.0.2.1", "password").status_code for _ in range(2)] == [302, 302]


def test_coming_and_going_cannot_grow_a_table_without_end(monkeypatch):
    monkeypatch.setattr(limits, "PLAYERS_A_TABLE", 2)
    monkeypatch.setattr(limits, "SESSIONS_A_TABLE", 2)
    room = Room("Ann", "Bob")
    room.send("Bob", "leave")
    assert room.attempt("Cy", "sit").code == room.attempt("Host", "add_bot").code == "table_full"
    room.send("Bob", "sit")
    room.send("Bob", "leave")
    assert "2 times" in room.attempt("Bob", "sit").message
