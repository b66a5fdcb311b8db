"""Uploads of many files, of mixed variants, and of hands in other currencies."""

import io

import psutil
import pytest
from django.core.management import call_command

from games.formats.exported import phh_labels
from games.models import Game, Table, Tally
from games.selectors.players.stats import currencies_of
from games.services.history import importing
from games.services.history.importing import Importer
from tests.admin.test_importing import upload
from tests.formats.test_variants import ALL_SHOW, OMAHA_HANDS, limit_hand
from tests.support.phh import many, phh, replays
from tests.support.tables import finished_table
from tests.web.test_imported_hands import FLOP, IN_EUROS, NAMES, WALK
from tests.web.test_reviewing import words

pytestmark = pytest.mark.django_db


def test_stats_are_in_the_files_currency_and_never_add_up_two(admin_client):
    in_euros = phh(WALK, players=NAMES, currency="EUR")
    upload(admin_client, many(IN_EUROS, in_euros, phh(FLOP, players=NAMES, currency="GBP")))
    table = Table.objects.get()
    standings = words(admin_client.get(f"/tables/{table.pk}/standings/"))
    assert "Ann Hands 2 Wins 1 Net +€17.50 All-in adjusted +€17.50" in standings
    assert "Ann Hands 1 Wins 1 Net +£20" in standings
    ann = table.seats.filter(name="Ann").earliest("pk")
    for path in (f"/tables/{table.pk}/stays/{ann.pk}/", f"/players/{ann.player_id}/"):
        page = words(admin_client.get(path))
        assert ("Net +€17.50" in page, "$" in page + standings) == (True, False)


def test_one_query_finds_every_players_currency(admin_client, django_assert_num_queries):
    upload(admin_client, many(IN_EUROS, phh(FLOP, players=NAMES, currency="GBP")))
    table = Table.objects.get()
    tallies = list(table.tallies.all())
    with django_assert_num_queries(1):
        currencies = currencies_of(tallies, table)
    assert sorted(currencies.values()) == ["EUR"] * len(NAMES) + ["GBP"] * len(NAMES)


def test_an_upload_may_have_many_files_and_keeps_none_of_them_open(admin_client, monkeypatch):
    open_files, store = [], Importer.store

    def noting_open_files(*arguments):
        open_files.append(len(psutil.Process().open_files()))
        return store(*arguments)

    monkeypatch.setattr(Importer, "store", noting_open_files)
    hands = [phh(WALK, hand=number) + "#" * 20_000 for number in range(150)]
    assert upload(admin_client, *hands).context["report"].counts["stored"] == 150
    assert open_files[0] < 150


def test_each_hand_of_a_mixed_file_keeps_its_variant_everywhere(admin_client):
    hands = {
        "Fixed-Limit Omaha Hi-Lo": limit_hand(ALL_SHOW, "FO/8", dealt=OMAHA_HANDS),
        "Pot-Limit Omaha": phh(ALL_SHOW, variant="PO", dealt=OMAHA_HANDS),
        "Hold'em": phh(WALK),
        "Short Deck": phh(WALK, variant="NS"),
    }
    upload(admin_client, many(*hands.values()))
    table, seat = Table.objects.get(), Tally.objects.earliest("pk").seat
    assert (table.rules, table.betting) == ("omaha_hi_lo", "fixed_limit")
    for title, game in zip(hands, table.games.order_by("number"), strict=True):
        for path in (game.get_absolute_url(), f"/admin/games/game/{game.pk}/change/"):
            page = words(admin_client.get(path))
            assert (title in page, "Hold'em" in page) == (True, title == "Hold'em")
    page = words(admin_client.get(f"/players/{seat.player_id}/"))
    assert ("Player 1" in page, "Hold'em" in page, "Omaha" in page) == (True, False, False)
    for each in ("games", "standings"):  # beside its own hand, and nowhere else
        page = words(admin_client.get(f"/tables/{table.pk}/{each}/"))
        assert [page.count(title) for title in hands] == [1] * len(hands)
    in_admin = words(admin_client.get(f"/admin/games/table/{table.pk}/change/"))
    for number, title in enumerate(hands, start=1):  # beside its own game, and nowhere else
        assert (f"Hand {number} {title}" in in_admin, in_admin.count(title)) == (True, 1)

    exported = io.StringIO()
    call_command("audit", stdout=io.StringIO())
    call_command("export_hands", table.pk, "--format", "phh", stdout=exported)
    back = replays(exported.getvalue())
    assert [each.record.rules.title for each in back] == list(hands)
    assert {each.outcome for each in Importer("again").store(back)} == {"known"}


def test_a_hand_with_the_labels_of_a_classic_game_is_not_a_copy_of_it():
    game = finished_table().row.games.earliest("number")
    labels = phh_labels(game.table.name, game.number, game.started_at)
    hand = phh(WALK, **labels | {"time": None}) + f"time = {labels['time']}\n"
    assert [each.outcome for each in Importer("file").store(replays(hand))] == ["stored"]


def test_a_hand_that_would_overflow_a_tally_is_refused(monkeypatch):
    assert importing.MAX_NET_CENTS < 2**63
    monkeypatch.setattr(importing, "MAX_NET_CENTS", 250)
    hands = [phh(WALK, players=NAMES, hand=number) for number in range(3)]
    hands.append(phh(WALK))
    results = list(Importer("file").store(replays(many(*hands))))
    assert [each.outcome for each in results] == ["stored", "stored", "refused", "stored"]
    assert "loses at most 2 in one import, and Ann would pass that" in results[2].replay.error
    assert Game.objects.count() == 3
