"""`backup` and `restore` on SQLite, and the care that is taken before a migration."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from games.management.backups import writing
from games.management.backups.checking import make_checked_copy
from games.management.backups.checksum import add_checksum
from games.management.backups.copying import open_sqlite
from games.management.backups.restoring import restore
from games.management.data_folder import make_data_folder
from games.management.database import prepare_database
from games.models import Game, Player, Table
from games.selectors.audit import audit
from tests.support.old_sites import OLD_SITES, everything_stored, install
from tests.support.refusals import assert_refused
from tests.support.site import Site, wait_until

NEWER = (
    "insert into django_migrations (app, name, applied) values ('games', '9999_next', '2040-01-01')"
)


@pytest.fixture(scope="module")
def sound(tmp_path_factory, django_db_blocker):
    """A backup in today's format."""
    path = tmp_path_factory.mktemp("sound") / "backup"
    with django_db_blocker.unblock():
        make_checked_copy(OLD_SITES[-1], path)
    add_checksum(path)
    return path


@pytest.fixture
def folder(tmp_path, settings, django_db_blocker, sound):
    """A data folder with a site in it, which this process uses."""
    settings.DATA_DIR = tmp_path / "data"
    with django_db_blocker.unblock(), open_sqlite(install(sound, settings.DATA_DIR), "default"):
        yield settings.DATA_DIR


def run_sql(path, *statements):
    with closing(sqlite3.connect(path)) as database, database:
        return [database.execute(each).fetchall() for each in statements][-1]


def mode_of(path):
    return path.stat().st_mode & 0o7777


def test_a_backup_is_private_and_replaces_no_file(folder, tmp_path, capsys):
    for arguments in ([], [], [str(tmp_path)], [str(tmp_path / "mine")]):
        call_command("backup", *arguments)
    paths = list(map(Path, capsys.readouterr().out.splitlines()))
    assert [path.parent for path in set(paths[:2])] == [folder / "backups"] * 2
    assert (paths[2].parent, paths[3]) == (tmp_path, tmp_path / "mine")
    assert {mode_of(path) for path in paths} == {0o600}
    with pytest.raises(CommandError, match="mine exists already"):
        call_command("backup", str(tmp_path / "mine"))
    with pytest.raises(CommandError, match=r"cannot write the backup .*No such file"):
        call_command("backup", str(tmp_path / "not" / "there"))


def test_a_backup_that_fails_or_loses_its_name_meanwhile_leaves_nothing(folder, tmp_path):
    path, full = tmp_path / "mine", OSError(28, "No space left on device")
    with (
        patch.object(writing, "add_checksum", side_effect=full),
        pytest.raises(CommandError, match="space"),
    ):
        writing.back_up(path)
    assert list(tmp_path.iterdir()) == [folder]
    taken = patch.object(writing, "add_checksum", lambda _: path.write_text("another's"))
    with taken, pytest.raises(CommandError, match="exists already"):
        writing.back_up(path)
    assert (set(tmp_path.iterdir()), path.read_text()) == ({folder, path}, "another's")


def test_a_place_with_no_site_is_not_backed_up(folder, tmp_path):
    with (
        open_sqlite(tmp_path / "new", "default"),
        pytest.raises(CommandError, match="nothing to back"),
    ):
        call_command("backup")


def rewritten(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (Path.unlink, "cannot read .*No such file"),
        (lambda path: path.unlink() or path.mkdir(), "is a folder"),
        (rewritten(lambda content: b""), "is empty"),
        (rewritten(lambda content: b"a shopping list" * 100), "is not a backup"),
        (rewritten(lambda content: content[:50]), "is cut short"),
        (rewritten(lambda content: content[:-4096]), "is cut short"),
        (rewritten(lambda content: content.replace(b"Good luck", b"Good duck")), "checksum"),
        (rewritten(lambda it: it[:68] + bytes(4) + it[72:-40960] + bytes(40960)), "is damaged"),
        (lambda path: run_sql(path, "delete from games_seat where id = 1"), "games_seat lacks"),
        (lambda path: run_sql(path, "drop table django_migrations"), "not Pokersite's"),
        (lambda path: run_sql(path, NEWER), "from a newer release"),
        pytest.param(
            lambda path: run_sql(path, "drop table games_chatline"),
            "no such table",
            marks=pytest.mark.long,
        ),
    ],
)
def test_a_file_that_will_not_do_is_named_and_changes_nothing(
    folder, sound, tmp_path, spoil, cause
):
    spoil(file := shutil.copyfile(sound, tmp_path / "file"))
    with pytest.raises(CommandError, match=cause):
        restore(file, print)
    assert (folder / "pokersite.sqlite3").read_bytes() == sound.read_bytes()
    assert list((folder / "backups").iterdir()) == []


@pytest.mark.long
def test_a_raw_copy_is_read_with_its_log_and_is_left_as_it_was(folder, tmp_path):
    with closing(sqlite3.connect(folder / "pokersite.sqlite3", isolation_level=None)) as running:
        running.execute("pragma journal_mode=wal")
        running.execute("update games_table set name = 'Only in the log'")
        copy = shutil.copytree(folder, tmp_path / "copy")
    before = {path: path.read_bytes() for path in copy.iterdir()}
    make_checked_copy(copy / "pokersite.sqlite3", tmp_path / "draft")
    names = run_sql(tmp_path / "draft", "select distinct name from games_table")
    assert names == [("Only in the log",)]
    assert {path: path.read_bytes() for path in copy.iterdir()} == before


@pytest.mark.long
@pytest.mark.parametrize("spoil", [lambda it: b"rubbish" * 99, lambda it: it[:8192]])
def test_a_damaged_database_can_be_restored_over_and_is_kept(folder, sound, spoil):
    damaged = spoil(sound.read_bytes())
    (folder / "pokersite.sqlite3").write_bytes(damaged)
    said = []
    restore(sound, said.append)
    (kept,) = (folder / "backups").iterdir()
    assert (said, kept.read_bytes()) == (
        [f"The database was damaged. It is kept as {kept}"],
        damaged,
    )
    assert Game.objects.exists()


@pytest.mark.long
@pytest.mark.exhaustive
def test_an_older_database_is_backed_up_before_it_is_migrated_and_restores(folder, capsys):
    call_command("migrate", "games", "0007", verbosity=0, skip_checks=True)
    latest = "select max(name) from django_migrations where app = 'games'"
    for _ in range(2):
        prepare_database()
    (backup,) = (folder / "backups").iterdir()
    assert capsys.readouterr().err.endswith(
        f"Its backup is {backup}\nImported hands are being read again: 1.\n"
    )
    assert run_sql(backup, latest) == [("0007_arena_runs",)]

    migrated = everything_stored()
    Table.objects.update(name="Later")
    restore(backup, print)
    assert everything_stored() == migrated
    assert run_sql(backup, latest) == [("0007_arena_runs",)]


@pytest.mark.long
def test_a_database_from_a_newer_release_is_refused_but_can_be_restored_over(folder, sound):
    run_sql(folder / "pokersite.sqlite3", NEWER)
    with pytest.raises(CommandError, match=r"newer release .*games\.9999_next"):
        prepare_database()
    assert_refused(Site(folder).run("migrate"), "the database is from a newer release")
    restore(sound, print)
    prepare_database()


@pytest.mark.long
def test_a_backup_taken_in_mid_play_agrees_and_comes_back(site, tmp_path, django_db_blocker):
    site.serve("--no-demo")
    host, file = site.guest(), tmp_path / "backup"
    table_id = site.table(host, rules="holdem", n_player=3, n_games=None, money=10**6, pace=0.002)
    with site.socket(table_id, host) as socket:
        socket.send("start")
        socket.until(lambda table: table["game"] > 1)
    assert site.run("backup", file).stdout == f"{file}\n"
    assert_refused(site.run("restore", file), "Stop every server first")
    live = site.folder / "pokersite.sqlite3"
    assert {mode_of(path) for path in site.folder.glob("pokersite.sqlite3*")} == {0o600}
    with django_db_blocker.unblock(), open_sqlite(live, "default"):
        for _ in range(3):
            assert audit() == []
        connection.close()

        site.guest("Latecomer")
        ((games,),) = run_sql(file, "select count(*) from games_game")
        wait_until(lambda: site.view(table_id)["table"]["game"] > games, "another game")
        site.kill()  # which leaves its log behind
        restored = site.run("restore", file)
        assert restored.stdout == f"Restored {games:,} games at 1 table.\n"
        assert (audit(), Player.objects.filter(name="Latecomer").count()) == ([], 0)
    kept = restored.stderr.split()[-1]
    assert run_sql(kept, "select count(*) from games_player where name = 'Latecomer'") == [(1,)]


@pytest.mark.parametrize(
    ("kind", "mode", "after"),
    [
        ("ours", 0o755, 0o700),
        ("tmp", 0o1777, 0o1777),
        ("home", 0o755, 0o755),
        ("mixed", 0o755, 0o755),
    ],
)
def test_our_files_are_made_private_and_so_is_a_folder_that_is_ours_alone(
    tmp_path, settings, monkeypatch, kind, mode, after
):
    settings.DATA_DIR, settings.DATABASE_URL = tmp_path, ""
    for name in ("secret_key", "pokersite.sqlite3-wal", "notes.txt"):
        (tmp_path / name).touch()
        (tmp_path / name).chmod(0o644)
    (tmp_path / ("photos" if kind == "mixed" else "backups")).mkdir()
    if kind == "home":
        monkeypatch.setitem(os.environ, "HOME", str(tmp_path))
    tmp_path.chmod(mode)
    make_data_folder()
    readable = {path.name for path in tmp_path.iterdir() if path.is_file() and mode_of(path) & 0o77}
    assert (mode_of(tmp_path), readable) == (after, {"notes.txt"})
    assert (tmp_path / "pokersite.sqlite3").exists()


@pytest.mark.long
@pytest.mark.parametrize(
    ("table", "change"),
    [
        ("game", "deck = cast(x'ff' as text)"),
        ("game", "started_at = '2030-13-45 00:00:00'"),
        ("game", "number = 'one' where number = 1"),
        ("hand", "money_after = 'lots'"),
        ("hand", "seat_id = 999 where id = 1"),
        ("game", "packed = substr(packed, 2)"),
        ("game", "packed = 'torn'"),
        ("round", "dealer_steps = 30000"),
        ("ledgerentry", "amount = 'ten'"),
        ("seat", "table_id = 'gone' where id = 1"),
        ("table", "created_at = '2030-13-45 00:00:00'"),
    ],
)
def test_the_audit_reports_values_that_only_sqlite_would_store(folder, table, change):
    run_sql(folder / "pokersite.sqlite3", f"update games_{table} set {change}")
    assert audit()


def test_the_audit_goes_on_after_a_game_that_cannot_be_read(folder):
    table = Table.objects.get(name="Classic")
    unreadable = "update games_game set deck = cast(x'ff' as text) where number = 1"
    run_sql(folder / "pokersite.sqlite3", unreadable, "update games_hand set cards = ''")
    first, *later = audit(table.pk)
    assert (first.game, first.what) == (1, "its rows are damaged (OperationalError)")
    assert "seat 1's hand: the replay disagrees on cards" in [each.what for each in later]
