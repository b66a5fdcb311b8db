"""The move from SQLite to PostgreSQL as docs/reference/deploying.md has it, and backups."""

import json
import re
import shlex
import sqlite3
import subprocess
from contextlib import closing

import psycopg
import pytest
from django.apps import apps
from django.db.models import JSONField

from games.management.database import SETUP_LOCK
from tests.support.old_sites import OLD_SITES, install, play_on
from tests.support.refusals import assert_refused
from tests.support.site import ADMIN_PASSWORD, ROOT, Site, csrf_token, wait_until

pytestmark = pytest.mark.cluster

OLD_SITE = OLD_SITES[-1]
THROWAWAY = {"django_migrations", "games_audience", "games_server", "sqlite_sequence"}


def documented_move():
    page = (ROOT / "docs/reference/deploying.md").read_text("utf-8")
    steps = re.search(r"## Moving to PostgreSQL.*?```sh\n(.*?)```", page, re.DOTALL)[1]
    return [shlex.split(line, comments=True) for line in steps.splitlines()]


def contents(backup):
    """Every value, by table and column. PostgreSQL spaces JSON and orders its keys its own way."""
    with closing(sqlite3.connect(backup)) as database:
        database.row_factory = sqlite3.Row
        tables = database.execute("select name from sqlite_master where type = 'table'")
        return {
            name: [
                _values(row, name) for row in database.execute(f"select * from {name} order by 1")
            ]
            for name in {name for (name,) in tables} - THROWAWAY
        }


def _values(row, table):
    models = (each for each in apps.get_models() if each._meta.db_table == table)
    fields = (field for model in models for field in model._meta.fields)
    in_json = {field.column for field in fields if isinstance(field, JSONField)}
    return {
        key: json.loads(value) if value and key in in_json else value
        for key, value in dict(row).items()
    }


def log_in(site):
    site.http.get("/admin/login/")
    form = {"username": "admin", "password": ADMIN_PASSWORD}
    form["csrfmiddlewaretoken"] = csrf_token(site.http.cookies)
    assert site.http.post("/admin/login/", data=form).status_code == 302


def test_the_documented_move_keeps_every_value_session_and_running_game(
    tmp_path, monkeypatch, database_url
):
    monkeypatch.chdir(tmp_path)
    with Site(install(OLD_SITE, tmp_path / "old").parent) as site:
        site.query("update auth_user set is_superuser = 0")  # so that it gets a password
        site.serve("--no-demo")
        log_in(site)
        site.guest("Deleted")
        site.kill()
        [(last_id,)] = site.query("delete from games_player where name = 'Deleted' returning id")
        site.query(f"delete from games_device where player_id = {last_id}")

        for program, *arguments in documented_move():
            if program == "export":  # and on another machine, which has not the old secret key
                site.environment[arguments[0].partition("=")[0]] = database_url
                site.environment["POKERSITE_DATA_DIR"] = str(tmp_path / "new")
            elif arguments == ["serve"]:
                assert site.run("backup", "back.sqlite3").returncode == 0
                site.serve("--no-demo")
            else:
                done = site.run(*arguments)
                assert done.returncode == 0, done.stdout + done.stderr

        assert contents("back.sqlite3") == contents("move.sqlite3")
        assert site.http.get("/admin/").status_code == 200
        site.guest("New")
        assert site.query("select id from games_player where name = 'New'") == [(last_id + 1,)]
        play_on(site, OLD_SITE)
        assert_refused(site.run("restore", "back.sqlite3"), "Stop every server first")


def test_a_restore_waits_for_set_up_and_is_undone_if_postgresql_refuses_a_row(
    tmp_path, database_url
):
    file = install(OLD_SITE, tmp_path / "old")
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("update games_game set deck = deck || deck")
    with Site(tmp_path / "new", DATABASE_URL=database_url) as site:
        site.query("insert into games_secret values (1, 'as before')")
        with psycopg.connect(database_url, autocommit=True) as other:
            other.execute("select pg_advisory_lock(%s)", [SETUP_LOCK])
            restoring = site.launch("restore", file, stderr=subprocess.PIPE, text=True)
            asking = f"select 1 from pg_stat_activity where query like '%try%({SETUP_LOCK})'"
            wait_until(lambda: other.execute(asking).fetchone(), "the restore to ask for the lock")
            assert list(site.folder.glob("backups/*.sqlite3")) == []
        kept, refusal = restoring.communicate()[1].splitlines()
        assert refusal.endswith(
            "nothing was restored: value too long for type character varying(52)"
        )
        assert site.query("select key from games_secret") == [("as before",)]
        assert contents(kept.split()[-1])["games_secret"] == [{"id": 1, "key": "as before"}]


def test_a_server_that_has_lost_its_lock_is_known_by_its_heartbeat(tmp_path, database_url):
    with Site(tmp_path, DATABASE_URL=database_url) as site:
        site.query("insert into games_server values ('lockless', now())")
        restoring = site.launch("restore", OLD_SITE, stderr=subprocess.PIPE, text=True)
        beat = "update games_server set heartbeat_at = now()"
        wait_until(lambda: site.query(beat) or restoring.poll() is not None, "the restore to end")
        assert "Stop every server first" in restoring.communicate()[1]
        assert site.query("select count(*) from games_table") == [(0,)]
