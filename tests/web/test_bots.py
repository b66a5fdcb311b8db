"""Picking built-ins, and where their reasons may be read."""

import json

import pytest
from django.test import Client

from games.formats.exports import FORMATS
from games.models import Table
from games.selectors.play.table_view import view_of
from games.services.players.guests import create_guest_with_token
from tests.support.packed import stored_actions
from tests.support.room import Room
from tests.support.tables import finished_table

pytestmark = pytest.mark.django_db

REASON = "<b>Aces</b> & no doubt"


def post_table(**fields):
    headers = {"Authorization": f"Bearer {create_guest_with_token(name='Host')}"}
    return Client().post("/api/tables/", fields, "application/json", headers=headers)


def line_up(table):
    return list(table.seats.values_list("number", "name", "strategy"))


def test_the_api_seats_the_named_bots_and_leaves_the_other_seats_free():
    post_table(n_player=5, strategies=["caller", "standard:7", "shark"])
    assert line_up(Table.objects.get()) == [
        (3, "Caller 3", "caller"),
        (4, "Player 4", "standard:7"),
        (5, "Shark 5", "shark"),
    ]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"strategies": ["whale"]}, "no built-in bot called 'whale'. Choose from standard, "),
        ({"strategies": ["mine.py:Bot"]}, "no built-in bot called 'mine.py'"),
        ({"strategies": ["standard:10"]}, "from 0 to 9"),
        ({"strategies": ["standard:7"], "rules": "holdem"}, "only the classic game's"),
        ({"strategies": ["shark"], "bots": 2}, "bots is 2, but strategies names 1"),
        ({"strategies": ["shark"] * 7}, "n_player is 6, but strategies names 7"),
        ({"strategies": "shark"}, "must be a list"),
    ],
)
def test_a_bad_line_up_is_refused(fields, cause):
    response = post_table(**fields)
    assert (response.status_code, Table.objects.count()) == (400, 0)
    assert cause in response.json()["message"]


def test_the_lobby_picks_a_bot_for_each_seat_and_play_again_keeps_them(client):
    seats = {"seat_1": "shark", "seat_3": "random", "seat_4": "caller"}
    url = client.post("/new/", {"rules": "classic", "who": "bots", "n_player": 3, **seats}).url
    client.post(f"{url}again/")
    picked = [(1, "Shark 1", "shark"), (2, "Player 2", "standard"), (3, "Random 3", "random")]
    assert [line_up(table) for table in Table.objects.all()] == [picked, picked]


def test_the_lobby_refuses_an_unknown_bot(client):
    response = client.post("/new/", {"who": "bots", "seat_2": "whale"})
    assert "There is no built-in bot called whale." in response.content.decode()
    assert not Table.objects.exists()


@pytest.mark.parametrize("ticked", [{}, {"open_cards": "on"}])
def test_a_table_for_friends_has_open_cards_if_asked(client, ticked):
    client.post("/new/", {"who": "friends", **ticked})
    table = Table.objects.get()
    assert (table.open_cards, line_up(table)) == (bool(ticked), [])


def test_a_host_adds_a_built_in_at_a_seat():
    room = Room()
    room.send("Host", "add_bot", strategy="shark", seat=2)
    room.send("Host", "add_bot")
    assert line_up(room.row) == [(2, "Shark 2", "shark"), (4, "Player 4", "standard")]
    assert room.refuses("Host", "add_bot", "Choose from", strategy="") == "invalid"
    assert room.refuses("Host", "add_bot", seat=2) == "seat_taken"


def test_each_seat_is_played_by_its_own_built_in():
    finished_table(n_player=2, n_games=5, money=99, threshold=0, strategies=("caller", "standard"))
    assert {(each.seat, each.kind) for each in stored_actions()} == {(1, "bet"), (2, "fold")}


def all_that_is_told(open_cards, browser):
    """Of a finished table at which a program gave a reason and built-ins played, by route."""
    room = Room(rules="holdem", n_games=1, bots=1, open_cards=open_cards)
    room.send("Robo", "sit", bot=True)
    room.send("Host", "add_bot", strategy="shark")
    room.start().until_turn("Robo")
    room.send("Robo", "act", turn=room.you("Robo")["turn"], action="fold", reason=REASON)
    room.until(lambda: room.row.is_finished)
    updates = [
        [view_of(each.state, room.id_of("Robo")), [event.as_dict() for event in each.events]]
        for each in room.updates
    ]
    api, page = f"/api/tables/{room.id}/", f"/tables/{room.id}/"
    urls = {"view": api, "games": f"{api}games/", "page": page, "replay": f"{page}games/1/"}
    urls |= {f"{name} export": f"{api}export/?format={name}" for name in FORMATS}
    responses = {name: browser.get(url) for name, url in urls.items()}
    assert {response.status_code for response in responses.values()} == {200}
    return {"socket": json.dumps(updates)} | {
        name: b"".join(response).decode() for name, response in responses.items()
    }


def test_with_open_cards_a_reason_is_told_as_text(client):
    told = all_that_is_told(True, client)
    routes = {name for name, text in told.items() if "no doubt" in text}
    assert routes == {"socket", "view", "games", "page", "replay", "json export"}
    assert REASON not in told["page"] + told["replay"]


def test_with_hidden_cards_no_reason_is_told_or_even_stored(client):
    told = all_that_is_told(False, client)
    assert [name for name, text in told.items() if "no doubt" in text] == []
    assert {action.reason for action in stored_actions()} == {""}


@pytest.mark.parametrize(
    ("level", "bots"),
    [("easy", {"caller", "dreamer"}), ("medium", {"standard"}), ("hard", {"shark"})],
)
def test_a_level_picks_the_bots_of_a_practice_table(client, level, bots):
    client.post("/play/", {"rules": "holdem", "level": level})
    table = Table.objects.get()
    assert {strategy for _, _, strategy in line_up(table)[1:]} == bots
    assert (table.status, table.seats.count()) == ("running", 6)


def test_an_unknown_level_is_refused(client):
    page = client.post("/play/", {"level": "brutal"})
    assert (page.status_code, "easy, medium, hard" in page.text) == (400, True)
    assert not Table.objects.exists()
