"""A game keeps the rules that it was dealt under, whatever its table's row says later."""

import io
import json
from random import Random

import pytest
from django.core.management import call_command

from games.models import Game, Table
from games.selectors.audit import audit
from games.services.history.stored_game import rebuild_game
from games.services.tables.state import load_table
from tests.support.random_holdem import EVERY_GAME
from tests.support.room import Room, browser_of, shuffled

pytestmark = pytest.mark.django_db


def history(room):
    return browser_of(room, "Host").get(f"/api/tables/{room.id}/games/").json()["games"]


def change(room, **settings):
    Table.objects.filter(pk=room.id).update(**settings, version=room.row.version + 1)


def test_opening_a_tables_cards_opens_no_old_hand(admin_client):
    room = Room("Ann", "Ben", rules="holdem").start()
    room.acts(("Ann", "fold"))
    room.play_out()
    before = history(room)
    assert [player["cards"] for player in before[0]["players"]] == [None, None]
    change(room, open_cards=True)
    assert history(room) == before
    game = Game.objects.get()
    for client, path in (
        (browser_of(room, "Host"), game.get_absolute_url()),
        (admin_client, f"/admin/games/game/{game.pk}/change/"),
    ):
        page = client.get(path, follow=True)
        assert (page.status_code, "ace of spades" in page.text) == (200, False)


@pytest.mark.parametrize(
    ("settings", "changes"),
    [
        ({"rules": "holdem"}, {"rules": "omaha", "betting": "fixed_limit", "big_blind": 50}),
        ({"free_bets": True}, {"fixed_bet": 3, "open_cards": True}),
    ],
)
def test_a_change_of_settings_spoils_neither_a_running_game_nor_the_audit(settings, changes):
    room = Room(bots=3, n_player=3, deck=shuffled(1), **settings).start()
    room.play_out()
    while not load_table(room.id).is_mid_game:
        room.step()
    before = history(room), load_table(room.id).record
    change(room, **changes)
    assert (history(room), load_table(room.id).record) == before
    assert audit() == []


def test_the_audit_finds_stakes_that_a_game_did_not_post():
    Room(bots=3, n_player=3, rules="holdem").start().play_out()
    game = Game.objects.get()
    game.details.blinds["stakes"][0] = 2
    game.pack(game.details)
    game.save()
    assert [each.what for each in audit()] == ["its blinds or antes are not those of its stakes"]


# Each variant once, which between them have every structure.
A_FEW = ["holdem fixed_limit", "omaha no_limit", "omaha5 pot_limit"]
A_FEW += ["omaha_hi_lo fixed_limit", "short_deck pot_limit"]
THE_REST = [pytest.param(n, marks=pytest.mark.exhaustive) for n in EVERY_GAME if n not in A_FEW]


@pytest.mark.parametrize("name", A_FEW + THE_REST)
def test_every_variant_is_stored_audited_and_replayed(name, client):
    rules, betting = name.split()
    seed, printed = Random(name).randrange(1000), io.StringIO()
    flags = ["--rules", rules, "--betting", betting, "--seed", seed, "--json"]
    call_command("play", 6, 8, *map(str, flags), stdout=printed, stderr=io.StringIO())
    played = [json.loads(line) for line in printed.getvalue().splitlines()]
    assert {(each["rules"], each["betting"]) for each in played} == {(rules, betting)}

    table = Table.objects.get()
    assert client.get(f"/api/tables/{table.pk}/games/").json()["games"] == played
    assert audit() == []
    for game in table.games.all():
        assert game.record() == rebuild_game(game).record()
    biggest = table.games.latest("pot_cents")
    page = client.get(biggest.get_absolute_url())
    assert page.status_code == 200
    assert page.context["replay"]["frames"][-1]["anchor"] == "result"
