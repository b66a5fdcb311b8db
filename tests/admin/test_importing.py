import html
from math import inf

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile

from games.formats.record import game_json
from games.models import Game, LedgerEntry, Player, Table
from games.services.history.uploads import MAX_UPLOAD_MEGABYTES
from games.services.tables.creation import delete_table
from tests.support.phh import many, phh, replayed
from tests.support.room import stored_rows
from tests.support.site import CASES

pytestmark = pytest.mark.django_db

PAGE = "/admin/games/game/import/"
IN_CENTS = phh("p3 cbr 4.50, p1 f, p2 f", players=["<b>Ann</b>", "Ben", "Cy"])
UNKNOWN = phh("p3 f, p1 cc", [inf] * 3, dealt=["????"] * 3, players=["Cy", "Ann", "Ben"])
SIDE_POT = (CASES / "legal" / "side-pot-tie.phh").read_text()


def upload(client, *contents):
    files = [SimpleUploadedFile("day.phhs", each.encode()) for each in contents]
    return client.post(PAGE, {"hands": files})


def test_an_upload_stores_what_is_legal_and_names_the_rest(admin_client):
    assert PAGE in admin_client.get("/admin/").text
    page = upload(admin_client, many(IN_CENTS, phh("p3 cbr 3"), UNKNOWN), SIDE_POT)
    assert +page.context["report"].counts == {"stored": 3, "refused": 1, "warned": 1}
    assert "day.phhs[2]</b> action 4 ('p3 cbr 3')" in html.unescape(page.text)
    assert Table.objects.get().name == "day.phhs and 1 more"

    before = stored_rows()
    page = upload(admin_client, SIDE_POT.replace("\n", "\r\n"), IN_CENTS, phh("p1 f"))
    assert +page.context["report"].counts == {"known": 2, "refused": 1}
    assert stored_rows() == before


def test_history_has_each_game_as_it_was_replayed(admin_client, client):
    hands = [IN_CENTS, UNKNOWN, SIDE_POT]
    upload(admin_client, many(*hands))
    table = Table.objects.get()
    assert client.get(f"/api/tables/{table.pk}/games/").json()["games"] == [
        game_json(replayed(hand).record) | {"number": number}
        for number, hand in enumerate(hands, start=1)
    ]
    assert [replayed(game.source).identity for game in table.games.order_by("number")] == [
        replayed(hand).identity for hand in hands
    ]
    assert "3 imported hands" in client.get(table.get_absolute_url(), follow=True).text
    assert client.get(f"/api/tables/{table.pk}/").json()["table"]["status"] == "finished"


def test_the_admin_shows_cents_side_pots_and_what_is_unknown(admin_client):
    upload(admin_client, many(IN_CENTS, UNKNOWN, SIDE_POT))
    games = Game.objects.order_by("number")
    cents, unknown, side_pot = (
        admin_client.get(f"/admin/games/game/{game.pk}/change/").text for game in games
    )
    assert ("Raises to $4.50" in cents, "<b>Ann" in cents) == (True, False)
    assert ("Not known" in unknown, "000,000" in unknown) == (True, False)
    assert "<bdi>Player 1</bdi> ($225)" in side_pot
    for path in ("game/", "round/", "table/", f"table/{games[0].table_id}/change/"):
        assert "day.phhs" in admin_client.get(f"/admin/games/{path}").text


def test_imported_players_and_money_are_apart_from_the_sites_own(admin_client):
    ben = Player.objects.create(name="Ben", kind="guest", is_from_api=True)
    upload(admin_client, many(IN_CENTS, UNKNOWN))
    assert (ben.seats.count(), LedgerEntry.objects.count()) == (0, 0)
    people = {ben, Table.objects.get().host}
    assert set(admin_client.get("/admin/games/player/").context["cl"].result_list) == people
    delete_table(table=Table.objects.get())
    assert set(Player.objects.all()) == people


def test_nothing_or_too_much_is_refused(admin_client):
    too_much = IN_CENTS + "#" * MAX_UPLOAD_MEGABYTES * 2**20
    for contents, cause in [((), "Choose a file"), ((too_much,), "at most 15 MB")]:
        page = upload(admin_client, *contents)
        assert (page.status_code, cause in page.text) == (400, True)
    assert not Table.objects.exists()


def test_only_an_admin_may_import(client):
    assert upload(client, IN_CENTS).url.startswith("/admin/login/")
    client.force_login(User.objects.create(username="reader", is_staff=True))
    assert upload(client, IN_CENTS).status_code == 403
    assert not Table.objects.exists()


def test_a_winner_whose_cards_are_unknown_is_still_a_winner(admin_client):
    upload(admin_client, many(phh("p3 f, p1 f", dealt=["????"] * 3), UNKNOWN))
    page = admin_client.get("/admin/games/game/?winning_hand=none")
    assert [game.number for game in page.context["cl"].result_list] == [2]
