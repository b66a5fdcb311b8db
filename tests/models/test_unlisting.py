"""The migration that takes stored tables for people out of the lobby."""

from importlib import import_module

import pytest
from django.apps import apps

from games.models import Table
from games.services.tables.demo import ensure_demo
from tests.support.room import Room
from tests.support.tables import finished_table, started_table

migration = import_module("games.migrations.0011_unlist_tables_for_people")


@pytest.mark.django_db
def test_only_tables_that_never_had_a_seat_for_a_person_stay_listed(client):
    of_bots = {started_table().row.pk, finished_table(n_games=1).row.pk, ensure_demo().pk}
    filled_up, left_to_bots = Room(bots=3), Room("Ann", bots=3)
    left_to_bots.send("Ann", "leave")
    for room in (filled_up, left_to_bots):
        room.send("Host", "add_bot")
    for_people = {room.id for room in (Room(), Room("Ann", bots=3), filled_up, left_to_bots)}
    assert Table.objects.filter(is_public=True).count() == 7

    migration.unlist_tables_for_people(apps, None)
    lobby = client.get("/").text
    assert {table for table in of_bots | for_people if table in lobby} == of_bots
    assert {client.get(f"/tables/{table}/").status_code for table in for_people} == {200}
