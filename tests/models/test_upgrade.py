"""Data in earlier migrations' formats opens whole."""

import re

import pytest

from tests.support.site import Site

MIGRATE_TO = """
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

executor, target = MigrationExecutor(connection), ("games", {migration!r})
executor.migrate([target])
model = executor.loader.project_state(target).apps.get_model
make = lambda kind_of_row, **fields: model("games", kind_of_row).objects.create(**fields)
"""

WRITE_OLD_ROWS = """
from games.engine import ALL_CARDS, format_cards

table = make(
    "Table", id="old", name="Old", is_public=True, rules="classic", n_player=2, n_games=2, money=10,
    threshold=9, fixed_bet=1, open_cards=True, pace=0, status="running", game_number=1, version=3,
    due_at=timezone.now(),
)
game = make(
    "Game", table=table, number=1, first_seat=1, deck=format_cards(ALL_CARDS),
    started_at=timezone.now(),
)
round_ = make("Round", game=game, number=1, board=format_cards(ALL_CARDS[4:7]))
for number in (2, 1):
    player = make("Player", name=f"Player {number}", kind="bot")
    seat = make(
        "Seat", table=table, number=number, player=player, name=player.name, strategy="standard",
        brought=10, money=10,
    )
    make(
        "Hand", game=game, seat=seat, cards=format_cards(ALL_CARDS[2 * number - 2 : 2 * number]),
        money_before=10, money_after=10, staked=0, rank=9, has_folded=False, has_shown=False,
        has_won=False,
    )
make("Action", round=round_, number=1, seat=seat, kind="bet", amount=1, rank=9)
"""


def write_old_rows(site, migration, rows):
    code = MIGRATE_TO.format(migration=migration) + rows
    site.environment["DJANGO_SETTINGS_MODULE"] = "pokersite.settings"
    program = site.program
    site.program = [program[0], "-m", "django"]  # `pokersite` would migrate first
    written = site.run("shell", "-c", f"exec({code!r}, {{}})")
    assert written.returncode == 0, written.stderr
    site.program = program


@pytest.mark.long
def test_a_table_that_was_in_mid_game_plays_on_and_gets_a_ledger(tmp_path):
    with Site(tmp_path) as site:
        write_old_rows(site, "0001_initial", WRITE_OLD_ROWS)
        [(deck,)] = site.query("select deck from games_game")

        site.serve("--no-demo")
        with site.socket("old") as socket:
            table = socket.until_finished()[-1]["table"]
        first, _ = site.games("old")
        ledger = site.http.get("/api/tables/old/ledger/").json()["entries"]
        assert site.http.get("/tables/old/standings/").status_code == 200
        saved = site.run("arena", "caller", "random", "--games", 4, "--workers", 1, "--save")
        assert "/arena/1/" in saved.stderr
        assert "Best and worst games" in site.http.get("/arena/1/").text
        assert site.query("select games from games_tally") == [(2,), (2,)]

    assert [card for each in first["players"] for card in each["cards"]] == deck.split()[:4]
    assert first["rounds"][0]["actions"][0]["rank"] == 9
    assert (table["locked"], sum(seat["money"] for seat in table["seats"])) == (True, 20)
    assert [(entry["kind"], entry["amount"]) for entry in ledger] == [("buy_in", 10)] * 2


WRITE_MOVED_SEATS = """
table = make(
    "Table", id="old", name="Old", is_public=True, rules="classic", n_player=4, money=10,
    threshold=9, open_cards=False, pace=0,
)
ann, ben, tablet = (make("Player", name="\\u202ennA", kind="guest") for _ in range(3))
sessions = [
    (ann, "Ann", 1, "returned"), (ben, "Ben", 2, "returned"), (ben, "Benny", 2, "returned"),
    (tablet, "Ann", 1, "playing"), (ben, "\\u202eneB", 3, "playing"),
]
for player, name, number, status in sessions:
    seat = make(
        "Seat", table=table, number=number, player=player, name=name, status=status, brought=10,
        money=10,
    )
    for kind in ["buy_in", "cash_out"][: 1 + (status == "returned")]:
        make("LedgerEntry", seat=seat, kind=kind, amount=10, game_number=0)
make("Tally", table=table, seat=seat, games=9)
make(
    "ChatLine", table=table, number=1, name="Ann", text="moved to another device",
    created_at=timezone.now(),
)
"""


@pytest.mark.long
@pytest.mark.exhaustive
def test_sessions_are_linked_across_devices_and_merged_stats_are_counted_again(tmp_path):
    with Site(tmp_path) as site:
        write_old_rows(site, "0008_servers_and_checksums", WRITE_MOVED_SEATS)
        assert site.run("audit").stdout == "All agree: 0 games at 1 table.\n"
        assert site.query("select name, continues_id from games_seat order by id") == [
            *(("Ann", None), ("Ben", None), ("Benny", 2), ("Ann", 1), ("neB", 2))
        ]
        assert site.query("select distinct name from games_player") == [("nnA",)]


COLUMNS = """
select m.name, c.name, c.type, c."notnull", c.dflt_value, c.pk, k."table"
from sqlite_master m join pragma_table_info(m.name) c
left join pragma_foreign_key_list(m.name) k on k."from" = c.name
"""
INDEXES = "select sql from sqlite_master where type = 'index' and sql is not null"
TABLES = "select sql from sqlite_master where type = 'table'"
ROWS = ["app, name from django_migrations", "codename from auth_permission"]


def schema_of(site):
    """Leaves out the order of columns, which is all that a migration's history changes."""
    queries = [COLUMNS, INDEXES, *(f"select {each}" for each in ROWS)]
    clauses = [sorted(re.split(r", |\(|\)", sql)) for (sql,) in site.query(TABLES)]
    return [set(site.query(each)) for each in queries], sorted(clauses)


@pytest.mark.long
def test_a_new_database_is_the_same_as_one_that_had_every_migration(tmp_path):
    with Site(tmp_path / "new") as new, Site(tmp_path / "old") as old:
        assert "Applying" not in new.run("migrate").stdout
        assert "Applying games.0001" in old.run("migrate", "games", "0001").stdout
        assert "Applying games.0002" in old.run("migrate").stdout
        assert schema_of(new) == schema_of(old)
