"""A start makes a new database in one step. `migrate` gets there a migration at a time."""

import re

import pytest

from tests.support.site import Site

ROWS_OF_EVERY_SITE = (
    "SELECT app, name FROM django_migrations",
    "SELECT app_label, model FROM django_content_type",
    "SELECT codename, name FROM auth_permission",
)
POSTGRESQL_SCHEMA = (
    "SELECT table_name, column_name, data_type, character_maximum_length, is_nullable, is_identity,"
    " column_default FROM information_schema.columns WHERE table_schema = 'public'",
    "SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'",
    "SELECT conrelid::regclass::text, conname, pg_get_constraintdef(oid) FROM pg_constraint"
    " WHERE connamespace = 'public'::regnamespace AND contype != 'n'",
    "SELECT tgname FROM pg_trigger WHERE NOT tgisinternal",
)


def sqlite_schema(site):
    """Whatever the order of a table's columns and constraints."""
    return {
        name: sorted(re.split(r'(?: \(|, )(?="|CONSTRAINT)', sql[:-1])) if kind == "table" else sql
        for kind, name, sql in site.query("SELECT type, name, sql FROM sqlite_master")
    }


def answers(site, queries):
    return {(query, *row) for query in queries for row in site.query(query)}


@pytest.mark.long
def test_both_ways_give_the_same_on_sqlite(site, tmp_path):
    stepwise = Site(tmp_path / "stepwise")
    assert "Applying games.0001_initial" in stepwise.run("migrate").stdout
    assert sqlite_schema(site) == sqlite_schema(stepwise)

    tables = site.query(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'auth_user'"
        " AND name NOT LIKE 'sqlite%'"
    )
    counts = [f"SELECT count(*) FROM {table}" for (table,) in tables]  # a migration may add rows
    queries = [*ROWS_OF_EVERY_SITE, *counts]
    assert answers(site, queries) == answers(stepwise, queries)


@pytest.mark.cluster
def test_and_on_postgresql(tmp_path, postgres, migrated_database):
    site = Site(tmp_path, DATABASE_URL=migrated_database)
    stepwise = Site(tmp_path, DATABASE_URL=postgres.new_database())
    assert "Applying games.0001_initial" in stepwise.run("migrate").stdout
    queries = [*ROWS_OF_EVERY_SITE, *POSTGRESQL_SCHEMA]
    assert answers(site, queries) == answers(stepwise, queries)
