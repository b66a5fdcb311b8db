"""Who is led to a group's next table, and what they find there."""

import pytest
from django.test import Client

from games.models import Table
from games.selectors.audit import audit
from tests.support.room import Room, browser_of

pytestmark = pytest.mark.django_db


def press(room, name, table_id=None):
    return browser_of(room, name).post(f"/tables/{table_id or room.id}/again/", follow=True)


def move_on(room, name):
    """Ends the table, and takes the room to the one that this player's Play again opens."""
    host = next(each for each, known_as in room.players.items() if known_as == room.row.host_id)
    room.send(host, "end")
    old, room.id = room.id, press(room, name).context["table"]["id"]
    return old


def is_offered(room, name, table_id):
    browser = browser_of(room, name)
    in_page = 'type="submit">Play again' in browser.get(f"/tables/{table_id}/").text
    assert browser.get(f"/tables/{table_id}/again/").json() == {"allowed": in_page}
    return in_page


def played_a_game(*names, **settings):
    room = Room(*names, **settings).start()
    room.play_out()
    return room


def test_friends_meet_at_one_table_with_the_same_bots_and_switches():
    room = Room("Ann", "Ben", bots=1)
    room.send("Host", "watchers", on=False)
    old = move_on(room, "Ann")
    assert [press(room, name, old).context["table"]["id"] for name in ("Ben", "Ann")] == [
        room.id
    ] * 2
    table = room.view("Ann")["table"]
    assert [seat["name"] for seat in table["seats"]] == ["Ann", "Player 4"]
    assert not table["watchers"]
    assert room.id not in Client().get(f"/api/tables/{old}/").text


def test_a_bot_that_filled_a_friends_seat_gives_it_back():
    room = played_a_game("Host", "Ann", "Ben", bots=1)
    room.send("Host", "leave")
    room.send("Host", "add_bot", strategy="rock")
    move_on(room, "Ann")
    for name in ("Ben", "Host"):
        room.send(name, "sit")
    assert list(room.each_seat("seat")) == ["Ann", "Ben", "Host", "Player 4"]


def test_the_table_grows_if_more_played_than_it_had_seats():
    room = played_a_game("Ann", "Ben", n_player=2)
    room.send("Ben", "leave")
    room.send("Cy", "sit")
    room.step()
    room.play_out()
    move_on(room, "Ben")
    for name in ("Ann", "Cy"):
        room.send(name, "sit")
    assert list(room.each_seat("seat")) == ["Ben", "Ann", "Cy"]


def test_whoever_presses_first_only_stands_in_for_the_host():
    room = Room("Ann", "Ben")
    move_on(room, "Ann")
    assert (room.row.host.name, room.row.absent_host.name) == ("Ann", "Host")
    room.send("Ben", "sit")
    move_on(room, "Ben")
    assert (room.row.host.name, room.row.absent_host.name) == ("Ben", "Host")
    assert browser_of(room, "Host").get("/").context["yours"]["listings"][0].table.pk == room.id
    move_on(room, "Host")
    assert (room.row.host.name, room.row.absent_host) == ("Host", None)


def test_a_friend_who_is_tables_late_joins_the_others_where_they_are():
    room = Room("Ann", "Ben")
    first = move_on(room, "Ann")
    move_on(room, "Ann")
    page = press(room, "Ben", first)
    assert page.redirect_chain == [(f"/tables/{room.id}/#sit", 302)]
    assert (page.context["view"]["is_host"], Table.objects.count()) == (False, 3)

    room.send("Ann", "end")
    his = press(room, "Ben", first).context["table"]["id"]
    assert press(room, "Ann").context["table"]["id"] == his != room.id


def test_a_stranger_and_a_removed_player_get_neither_the_next_table_nor_a_twin():
    room = Room("Ann", "Pest")
    room.send("Host", "remove", seat=2)
    room.send("Host", "end")
    offers = {name: is_offered(room, name, room.id) for name in ("Host", "Ann", "Pest", "Cy")}
    assert offers == {"Host": True, "Ann": True, "Pest": False, "Cy": False}
    for name, cause in {"Pest": "has removed you", "Cy": "for those who played"}.items():
        page = press(room, name)
        assert (page.status_code, cause in page.text) == (403, True)
    assert Client().post(f"/tables/{room.id}/again/").status_code == 403
    assert Table.objects.count() == 1


def test_a_removal_lasts_from_table_to_table_until_the_host_takes_it_back():
    room = Room("Ann", "Pest", is_public=False)
    first = move_on(room, "Host")
    room.send("Pest", "sit")
    room.send("Host", "remove", seat=1)
    for _ in range(2):
        move_on(room, "Host")
        assert (room.refuses("Pest", "sit"), room.table["removed"]) == ("removed", 1)
        assert press(room, "Pest", first).status_code == 403
        assert room.id not in browser_of(room, "Pest").get("/").text
    room.send("Host", "readmit")
    assert press(room, "Pest", first).context["table"]["id"] == room.id


def test_a_player_who_is_let_back_at_the_next_table_buys_in_like_anybody():
    room = Room("Ann", "Pest")
    room.send("Host", "remove", seat=2)
    move_on(room, "Host")
    room.send("Host", "readmit")
    assert room.view("Pest")["left_with"] is None
    room.send("Pest", "sit")
    assert (room.seat("Pest")["money"], room.table["left"], audit()) == (10, [], [])


def test_one_who_sat_down_and_left_before_any_game_is_a_stranger():
    room = Room("Ann", "Ben", "Passer-by")
    room.send("Passer-by", "leave")
    room.start().play_out()
    room.send("Host", "end")
    assert not is_offered(room, "Passer-by", room.id)
    assert (press(room, "Passer-by").status_code, Table.objects.count()) == (403, 1)


def test_a_bot_that_took_a_late_friends_seat_at_one_table_does_not_keep_it_at_the_next():
    room = played_a_game("Ann", "Ben", "Cy", n_player=3)
    first = move_on(room, "Ann")
    room.send("Ben", "sit")
    room.send("Ann", "add_bot")
    move_on(room, "Ann")
    room.send("Ben", "sit")
    assert press(room, "Cy", first).context["table"]["id"] == room.id
    room.send("Cy", "sit")
    assert list(room.each_seat("name")) == ["Ann", "Ben", "Cy"]
