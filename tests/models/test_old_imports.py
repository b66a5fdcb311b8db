"""Hands that an earlier release imported get their files' results, and stay known.

tests/cases/old_imports has a backup of the release with migration 0008, which imported hands.phhs.
"""

import re

import pytest

from tests.support.old_sites import install
from tests.support.site import CASES, Site

FOLDER = CASES / "old_imports"
NETS = [
    *([18, -20, 0], [-20, 18.5, 0], [-6, 6, 0], [0, 0, 0]),
    *([100, -100, 0], [18, -20, 0]),
]


def assert_upgraded(site):
    assert site.run("audit").stdout == "All agree: 6 games at 1 table.\n"
    again = site.run("import_hands", FOLDER / "hands.phhs", FOLDER / "exported.phhs")
    assert again.stderr == "12 ok, 0 refused; 0 stored, 12 there already\n"

    site.serve("--no-demo")
    (table_id,) = site.stored_tables()
    games = site.games(table_id)
    assert [[player["result"] for player in game["players"]] for game in games] == NETS
    assert [game["rake"] for game in games] == [2, 1.5, 0, 0, 0, 2]
    assert [game["currency"] for game in games] == [None] * 5 + ["EUR"]
    assert games[3]["stakes"]["small_blind"] == 1

    standings = re.sub(r"<[^>]*>|\s+", " ", site.http.get(f"/tables/{table_id}/standings/").text)
    anns = re.findall(r"Ann +Hands +(\d+) .*? Net +\+.(\d+) +All-in adjusted +(\S+)", standings)
    assert [each[:2] for each in anns] == [("5", "92"), ("1", "18")]
    assert anns[0][2] == "+$83"  # the folded kings stay in the deck: 2 rivers of 44 cost $9
    assert table_id not in site.http.get("/").text
    assert site.http.get("/players/1/").status_code == 404
    assert site.run("audit").returncode == 0


@pytest.mark.long
def test_an_upgrade_corrects_them(tmp_path):
    with Site(install(FOLDER / "site.sqlite3", tmp_path / "data").parent) as site:
        assert_upgraded(site)


@pytest.mark.cluster
@pytest.mark.exhaustive
def test_and_so_does_restoring_the_backup_to_postgresql(tmp_path, database_url):
    with Site(tmp_path / "data", DATABASE_URL=database_url) as site:
        assert site.run("restore", FOLDER / "site.sqlite3").returncode == 0
        assert_upgraded(site)
