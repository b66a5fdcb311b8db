import asyncio
import gc
import io
import json
import re
import subprocess
import sys
import tomllib
import weakref

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.engine import ActionKind
from games.formats.exports import FORMATS
from games.formats.reading.files import replay_file
from games.live.dealer import priority
from games.models import Game, Player, Table
from games.selectors.history import exports
from games.selectors.history.games import finished_games, record_for_admin
from games.services.errors import RefusedError
from games.services.history.importing import Importer
from games.web.history import downloads
from tests.support.exports import (
    parser_gaps,
    phh_in_pokerkit,
    pokerstars_in_pokerkit,
    stacks,
    story,
)
from tests.support.phh import many, phh, replays
from tests.support.room import Room, browser_of, shuffled
from tests.support.site import ROOT
from tests.support.tables import finished_table, waiting_table
from tests.web.test_api import assert_refused

pytestmark = pytest.mark.django_db


def get(client, table_id, format, **query):
    return client.get(reverse("api:export", args=[table_id]), {"format": format, **query})


def text_of(response):
    assert response.status_code == 200
    return response.getvalue().decode("utf-8-sig")


def download(games, format_name, filename="games"):
    return downloads.download(games, format_name, seen=record_for_admin, filename=filename)


def imported(*hands):
    importer = Importer("file")
    list(importer.store(replay_file(io.BytesIO(many(*hands).encode()), "file")))
    return importer.table


def cards_in(text, cards):
    """In either notation, whether or not they are run together."""
    return [card for card in cards if re.search(rf"{card}(?![a-z])|\b{card.classic}\b", text)]


def assert_exports_hold_only(room, seen_by):
    game = Game.objects.get(table=room.id, number=1).record()
    for viewer, names in seen_by.items():
        browser = browser_of(room, viewer) if viewer else Client()
        for name in [name for name, each in FORMATS.items() if each.knows(room.row.rules)]:
            text = text_of(get(browser, room.id, name))
            assert room.id not in text
            for player in game.players:
                known = list(player.hand.cards) if player.name in names else []
                assert cards_in(text, player.hand.cards) == known, (viewer, name, player.name)


def test_after_a_fold_on_the_river_no_export_holds_the_other_hand():
    room = Room("Ann", "Bob", rules="holdem", n_player=2, is_public=False).start()
    room.acts(("Ann", "call"), ("Bob", "check"), *[("Bob", "check"), ("Ann", "check")] * 2)
    room.acts(("Bob", "bet"), ("Ann", "fold"))
    room.play_out()
    assert_exports_hold_only(room, {"Ann": ["Ann"], "Bob": ["Bob"], "Host": [], None: []})
    room.send("Ann", "show")
    assert_exports_hold_only(room, {"Ann": ["Ann"], "Bob": ["Ann", "Bob"], None: ["Ann"]})


def test_a_mucked_hand_is_in_its_owners_export_only():
    room = Room("Ann", "Bob", "Cy", rules="holdem").start()
    room.play_out()  # Bob shows first, Cy is beaten, and Ann wins
    assert_exports_hold_only(room, {"Cy": ["Ann", "Bob", "Cy"], "Ann": ["Ann", "Bob"]})
    for name in ("Ann", "Cy"):
        text = text_of(get(browser_of(room, name), room.id, "pokerstars"))
        assert re.findall("Dealt to (.+?) ", text) == [name]
    assert "Dealt to" not in text_of(get(Client(), room.id, "pokerstars"))


def test_a_folded_classic_hand_is_in_its_owners_export_only():
    room = Room("Ann", "Bob", "Cy").start()
    room.act("Ann", "fold")
    room.play_out()
    assert_exports_hold_only(room, {"Ann": ["Ann", "Bob", "Cy"], "Bob": ["Bob", "Cy"]})


@pytest.mark.parametrize("is_big_blind_ante", [False, True])
def test_a_live_table_with_comings_and_goings_is_read_back(client, is_big_blind_ante):
    antes = {"ante": 2, "is_big_blind_ante": is_big_blind_ante}
    room = Room("Ann", "Bob", "Cy", "Di", rules="holdem", n_player=6, deck=shuffled(1), **antes)
    room.start()
    room.send("Cy", "leave")  # the big blind, whose seat the small blind and the button then reach
    room.send("Eve", "sit", seat=6)
    room.send("Eve", "wait_for_big_blind", on=False)
    for _ in range(3):
        room.next_game()
    records = [record_for_admin(game) for game in finished_games().order_by("number")]
    setups = [each.setup for each in records]
    assert ActionKind.POST in [blind.kind for blind in setups[1].blinds]
    assert (setups[1].positions.small_blind, setups[2].positions.button) == (3, 3)

    text = text_of(get(client, room.id, "phh"))
    assert list(phh_in_pokerkit(text)) == list(map(stacks, records))
    assert [story(each.record) for each in replays(text)] == list(map(story, records))
    readable = [each for each in records if not parser_gaps(each)]
    assert len(readable) >= 2
    for record in readable:
        text = text_of(get(client, room.id, "pokerstars", game=record.number))
        assert pokerstars_in_pokerkit(text) == [stacks(record)]


def test_the_json_is_the_records_of_the_api_and_one_game_can_be_had(client, monkeypatch):
    monkeypatch.setattr(exports, "GAMES_PER_PAGE", 2)
    table = finished_table(n_games=5, name="Friday").row
    records = client.get(f"/api/tables/{table.pk}/games/").json()["games"]
    assert list(map(json.loads, text_of(get(client, table.pk, "json")).splitlines())) == records
    response = get(client, table.pk, "json", game=3)
    assert json.loads(text_of(response)) == records[2]
    assert response["Content-Disposition"] == 'attachment; filename="friday-game-3.jsonl"'
    assert "no-store" in response["Cache-Control"]


def test_a_token_gets_its_own_cards(client):
    room = Room()
    token = client.post("/api/players/", {"name": "Bot"}, "application/json").json()["token"]
    room.players["Bot"] = Player.objects.get(name="Bot").pk
    for name in ("Bot", "Ann"):
        room.send(name, "sit")
    room.start().acts(("Bot", "fold"), ("Ann", "fold"))
    room.play_out()
    program = Client(headers={"Authorization": f"Bearer {token}"})
    players = json.loads(text_of(get(program, room.id, "json")))["players"]
    assert [each["cards"] for each in players] == [["As", "Ah"], None]


def test_bad_requests_name_their_cause(client):
    room = Room("Ann", "Bob").start()
    assert_refused(get(client, "nowhere", "csv"), 404, "unknown_table")
    assert_refused(get(client, room.id, "xml"), 400, "invalid", "phh, pokerstars, json, csv")
    assert_refused(client.get(reverse("api:export", args=[room.id])), 400, "invalid", "format")
    assert_refused(get(client, room.id, "phh"), 400, "wrong_format", "Use json, csv or transcript")
    assert_refused(get(client, room.id, "csv", game="x"), 400, "invalid", "game must be")
    assert_refused(get(client, room.id, "csv", game=1), 409, "game_running", "still being played")
    for number in (0, -1, 2, 10**30):
        assert_refused(get(client, room.id, "csv", game=number), 404, "unknown_game", "has no game")
    room.send("Host", "watchers", on=False)
    assert_refused(get(client, room.id, "csv"), 403, "no_watchers")
    stranger = Client(headers={"Authorization": "Bearer no"})
    assert_refused(get(stranger, room.id, "csv"), 401, "bad_token")


def test_a_table_with_no_finished_game_is_an_empty_file(client):
    table_id = waiting_table().row.pk
    assert text_of(get(client, table_id, "json")) == ""
    assert get(client, table_id, "csv").getvalue().startswith(b"\xef\xbb\xbftable,")


def test_a_selection_comes_table_by_table_and_says_what_it_left_out():
    classic = finished_table(n_games=2, name="Old").row
    known, unknown = phh("p3 f, p1 f"), phh("p3 f, p1 f", [float("inf")] * 3)
    imported(known, unknown)
    imported(phh("p3 cbr 6, p1 f, p2 f"))
    games = Game.objects.order_by("-pk")

    transcript = text_of(download(games, "transcript"))
    assert re.findall(r"- (Table: \w+|End of \w+ \d)", transcript) == [
        *("Table: Old", "End of Game 1", "End of Game 2"),
        *("Table: file", "End of Hand 1", "End of Hand 2", "Table: file", "End of Hand 1"),
    ]
    text = text_of(download(games, "phh"))
    assert list(tomllib.loads(text)) == ["1", "2", "3"]
    assert text.endswith("# Hands left out, as PHH cannot hold them: 2 with the classic rules.\n")
    text = text_of(download(games, "pokerstars"))
    assert len(pokerstars_in_pokerkit(text)) == len(set(re.findall(r"Hand #\d+", text))) == 2
    assert text.endswith("2 with the classic rules, 1 with an unknown stack.\n")

    with pytest.raises(RefusedError, match="PHH cannot hold a game with the classic rules"):
        download(games.filter(table=classic), "phh")
    with pytest.raises(RefusedError, match=r"an unknown stack\. Use phh, json, csv or transcript"):
        download(games.filter(table__origin=Table.Origin.IMPORTED, number=2), "pokerstars")


def test_a_selection_that_joins_players_has_each_game_once_in_a_fixed_number_of_queries():
    def queries_for(n_games):
        table = imported(*(phh(f"p3 cbr {n_games + n}, p1 f, p2 f") for n in range(n_games)))
        games = Game.objects.filter(table=table, hands__seat__name__startswith="Player")
        with CaptureQueriesContext(connection) as queries:
            assert len(text_of(download(games, "json")).splitlines()) == n_games
        return len(queries)

    assert queries_for(5) == queries_for(25)


@pytest.mark.parametrize("page_size", [1, 2, 3, 4, 15])
def test_a_selection_that_repeats_games_has_each_once_wherever_a_page_ends(monkeypatch, page_size):
    monkeypatch.setattr(exports, "GAMES_PER_PAGE", page_size)
    imported(*(phh(f"p3 cbr {total}, p1 f, p2 f") for total in range(4, 9)))
    lines = text_of(download(Game.objects.filter(hands__money_before__gt=0), "json")).splitlines()
    assert [json.loads(line)["number"] for line in lines] == [1, 2, 3, 4, 5]


def test_an_exported_game_is_freed_without_the_garbage_collector():
    """A server seldom collects, so games that were part of a cycle would pile up."""
    finished_table(n_games=5)
    read = []

    def seen(game):
        read.append(weakref.ref(game))
        return record_for_admin(game)

    gc.disable()
    try:
        "".join(exports.Export(Game.objects.all(), "json", seen=seen).text())
        assert [each() for each in read] == [None] * 5
    finally:
        gc.enable()


def test_a_download_pauses_at_each_game_during_a_batch_but_still_ends(monkeypatch):
    finished_table(n_games=3)
    wait, was_clear = priority._is_clear.wait, []
    monkeypatch.setattr(priority._is_clear, "wait", lambda limit: was_clear.append(wait(limit)))
    with priority.going_first():
        during = text_of(download(Game.objects.all(), "json"))
    assert text_of(download(Game.objects.all(), "json")) == during
    assert was_clear == [False] * 3 + [True] * 3


def test_a_table_that_is_deleted_during_an_export_is_passed_over(monkeypatch):
    monkeypatch.setattr(exports, "GAMES_PER_PAGE", 2)
    imported(phh("p3 f, p1 f"))
    doomed = imported(*(phh(f"p3 cbr {total}, p1 f, p2 f") for total in (4, 5)))
    lines = exports.Export(Game.objects.all(), "json", seen=record_for_admin).text()
    doomed.games.all().delete()
    assert [json.loads(line)["number"] for line in lines] == [1, 1]  # the page that was read


@pytest.mark.parametrize(
    ("name", "header"),
    [
        ('a"\r\nSet-Cookie: ../b', 'filename="a-set-cookie-b.csv"'),
        ("Zoë", "filename*=utf-8''zo%C3%AB.csv"),
        ("🂡", 'filename="games.csv"'),
    ],
)
def test_any_name_makes_a_safe_file_name(name, header):
    response = download(Game.objects.none(), "csv", filename=name)
    assert response["Content-Disposition"] == f"attachment; {header}"


@pytest.mark.django_db(transaction=True)
def test_under_asgi_a_chunk_is_sent_before_the_next_game_is_read(monkeypatch):
    monkeypatch.setattr(downloads, "CHUNK_LENGTH", 1)
    imported(*(phh(f"p3 cbr {total}, p1 f, p2 f") for total in (4, 5, 6)))
    read = []

    def seen(game):
        read.append(game.number)
        return record_for_admin(game)

    async def read_at_each_chunk(response):
        return [read[-1] async for _ in response]

    response = downloads.download(Game.objects.all(), "json", seen=seen, filename="games")
    assert asyncio.run(read_at_each_chunk(response)) == [1, 2, 3]


def test_commands_start_without_the_slow_imports():
    module = "games.web.history.downloads"
    code = f"import django, sys; django.setup(); import {module}; print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    loaded = set(run.stdout.split())
    assert "games.formats.exports" in loaded
    assert {"ninja", "pydantic", "games.formats.reading.files"} & loaded == set()


def test_the_openapi_document_describes_every_route(client):
    document = client.get("/api/openapi.json").json()
    assert document["components"]["securitySchemes"]["token"]["scheme"] == "bearer"
    page = "".join(each.read_text("utf-8") for each in (ROOT / "docs/reference").glob("*.md"))
    for path, methods in document["paths"].items():
        ((method, operation),) = methods.items()
        assert f"`{method.upper()} {re.sub('{[a-z]+_id}', 'ID', path)}" in page
        assert operation["description"]
        errors = [each for status, each in operation["responses"].items() if status >= "400"]
        shapes = {
            tuple(each["content"]["application/json"]["schema"]["required"]) for each in errors
        }
        assert shapes == {("code", "message")}
    assert_refused(client.get("/api/docs/favicon.png"), 404, "not_found")


@pytest.mark.parametrize("route", ["", "games/", "chat/", "ledger/"])
def test_answers_have_the_fields_that_the_openapi_document_promises(client, route):
    def assert_fits(value, schema):
        for name in schema.get("required", []):
            assert_fits(value[name], schema["properties"][name])
        if "items" in schema and value is not None:
            assert_fits(value[0], schema["items"])

    room = Room("Ann", "Bob").start()
    room.play_out()
    operation = client.get("/api/openapi.json").json()["paths"][f"/api/tables/{{table_id}}/{route}"]
    schema = operation["get"]["responses"]["200"]["content"]["application/json"]["schema"]
    answer = client.get(f"/api/tables/{room.id}/{route}").json()
    assert set(answer) == set(schema["required"])
    assert_fits(answer, schema)
