"""Every search ignores case in any alphabet, and takes a term as plain text."""

import pytest
from django.contrib.auth.models import Group, User

from games.models import ArenaBot
from tests.support.room import Room
from tests.support.saved_runs import saved

pytestmark = pytest.mark.django_db


def found(admin_client, model, term):
    app = "auth" if model in ("user", "group") else "games"
    page = admin_client.get(f"/admin/{app}/{model}/", {"q": term})
    assert page.status_code == 200
    return list(page.context["cl"].result_list)


def test_every_list_finds_elodie(admin_client):
    Room("Élodie", "Ben", name="Œuf dur").start().play_out()
    saved("caller", "caller", blocks=1, block=1)
    ArenaBot.objects.filter(pk=ArenaBot.objects.first().pk).update(name="Élodie")
    User.objects.create(username="Élodie")
    Group.objects.create(name="Élodie")
    for model in ("game", "table", "round", "player", "arenarun", "user", "group"):
        as_written = found(admin_client, model, "Élodie")
        assert as_written, model
        for term in ("élodie", "ÉLODIE", "éLo"):
            assert found(admin_client, model, term) == as_written, (model, term)
    assert [len(found(admin_client, model, "œUF")) for model in ("game", "table")] == [1, 1]


@pytest.mark.parametrize(
    ("name", "term", "is_found"),
    [
        ("Οδυσσεύς", "ΟΔΥΣΣΕΎΣ", True),
        ("ЖЕНЯ", "женя", True),
        ("İpek", "ipek", True),
        ("Groß", "GROẞ", True),
        ("李雷", "雷", True),
        *((f"É{sign}z", f"é{sign}Z", True) for sign in "*?[]^$.\\%_(|+-{ '"),
        *(("Élodie", f"él{sign}die", False) for sign in ("*", "?", ".", "%", "_", "[o]")),
    ],
)
def test_a_term_is_letters_in_any_case_and_signs_as_they_are(admin_client, name, term, is_found):
    Room(name, "Ben")
    assert [len(found(admin_client, model, term)) for model in ("table", "player")] == [
        is_found
    ] * 2


def test_a_whole_name_finds_only_that_name(admin_client):
    room, _ = Room("Élodie", "Ben"), Room("Élodie 2", "Bea")
    assert found(admin_client, "table", "élodie") == [room.row]


def test_a_table_is_found_by_the_start_of_its_id_that_the_log_has(admin_client):
    room, _ = Room("Ann", "Ben"), Room("Cy", "Di")
    for term in (room.id, room.id[:6], f"{room.id[:6]}[hidden]"):
        assert found(admin_client, "table", term) == [room.row]
