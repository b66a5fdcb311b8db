"""Uploads of many files, and the stats of hands in other currencies."""

import psutil
import pytest

from games.models import Table
from games.selectors.players.stats import currencies_of
from games.services.history.importing import Importer
from tests.admin.test_importing import upload
from tests.support.phh import many, phh
from tests.web.test_imported_hands import FLOP, IN_EUROS, NAMES, WALK
from tests.web.test_reviewing import words

pytestmark = pytest.mark.django_db


def test_stats_are_in_the_files_currency_and_never_add_up_two(admin_client):
    in_euros = phh(WALK, players=NAMES, currency="EUR")
    upload(admin_client, many(IN_EUROS, in_euros, phh(FLOP, players=NAMES, currency="GBP")))
    table = Table.objects.get()
    standings = words(admin_client.get(f"/tables/{table.pk}/standings/"))
    assert "Ann Games 2 Wins 1 Net +€17.50 All-in adjusted +€17.50" in standings
    assert "Ann Games 1 Wins 1 Net +£20" in standings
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
