"""The lowest seat has aces, the next kings and the third queens."""

import io
import json

import pytest
from django.core.management import call_command

from tests.support.room import Room, browser_of

pytestmark = pytest.mark.django_db

ACES, KINGS, QUEENS = ["As", "Ah"], ["Ks", "Kh"], ["Qs", "Qh"]


def cards_in(record):
    return [player["cards"] for player in record["players"]]


def reasons_in(record):
    return [
        each["reason"] for part in record["rounds"] for each in part["actions"] if each["reason"]
    ]


def history(room, name):
    return browser_of(room, name).get(f"/api/tables/{room.id}/games/").json()["games"]


def exported(room, format="json"):
    printed = io.StringIO()
    call_command("export_hands", room.id, format=format, stdout=printed)
    return printed.getvalue()


@pytest.mark.parametrize("is_program", [False, True])
def test_the_admin_never_sees_a_guests_unshown_cards_and_the_bots_only_at_the_end(
    admin_client, is_program
):
    room = Room("Ann", bots=1, n_player=3, threshold=0)
    room.send("Ben", "sit", bot=is_program)
    room.start().acts(("Ann", "bet"), ("Ben", "fold"))
    room.play_out()
    assert cards_in(json.loads(exported(room))) == [None] * 3
    room.send("Host", "end")
    assert cards_in(json.loads(exported(room))) == [None, None, QUEENS]

    game = room.row.games.get()
    pages = [
        admin_client.get(f"/admin/games/{path}", follow=True)
        for path in (
            *("game/", f"game/{game.pk}/change/", f"game/replay/{room.id}/1/"),
            *(f"round/{game.rounds.get().pk}/change/", f"table/{room.id}/change/"),
        )
    ]
    text = "".join(page.text for page in pages) + exported(room, "csv")
    assert "queens" in text
    assert not any(secret in text for secret in ("aces", "kings", "ace of", "king of", '"As"'))
    assert f"game/{game.pk}/" not in admin_client.get("/admin/games/game/?winning_hand=8").text


@pytest.mark.parametrize("rules", ["classic", "holdem"])
def test_a_person_alone_with_built_ins_sees_their_cards_and_reasons_after_each_game(rules):
    room = Room("Ann", rules=rules, bots=2, n_player=3, strategies=["standard", "standard"]).start()
    room.act("Ann", "fold")
    room.step()
    during = room.view("Ann")["table"]
    assert ([seat["cards"] for seat in during["seats"]], reasons_in(during)) == (
        [ACES, None, None],
        [],
    )
    room.play_out()
    after, (record,) = room.view("Ann")["table"], history(room, "Ann")
    assert [seat["cards"] for seat in after["seats"]] == cards_in(record) == [ACES, KINGS, QUEENS]
    assert reasons_in(after) == reasons_in(record) != []
    assert [reasons_in(each) for each in history(room, "Watcher")] == [[]]


@pytest.mark.parametrize(("others", "bot"), [(["Ben"], False), ([], True)])
def test_not_beside_a_friend_and_not_as_a_program(others, bot):
    room = Room(bots=1, n_player=3, threshold=0)
    room.send("Ann", "sit", bot=bot)
    for name in others:
        room.send(name, "sit")
    room.start().acts(*[(name, "fold") for name in ("Ann", *others)])
    room.play_out()
    (record,) = history(room, "Ann")
    assert (cards_in(record)[-1], reasons_in(record)) == (None, [])


@pytest.mark.parametrize("rules", ["classic", "holdem"])
def test_the_rules_tab_says_who_could_read_the_cards(client, rules):
    page = client.get(f"/tables/{Room(rules=rules).id}/").text
    assert "Whoever runs this server could read the cards from its database." in page


def test_one_who_played_and_left_a_players_only_table_sees_how_it_ended():
    room = Room("Ann", "Ben", "Cy").start()
    room.send("Host", "watchers", on=False)
    room.play_out()
    for name, order in [("Ann", "leave"), ("Ben", "leave")]:
        room.send(name, order)
    room.send("Ben", "sit", seat=2)
    room.send("Host", "remove", seat=2)
    assert room.view("Ann")["table"]["seats"] == []
    ann, ben = (
        browser_of(room, name).get(f"/tables/{room.id}/standings/") for name in ("Ann", "Ben")
    )
    assert (ben.status_code, "Who pays whom" in ann.text) == (403, True)
    assert "Biggest pots" not in ann.text
    assert browser_of(room, "Ann").get(f"/api/tables/{room.id}/chat/").status_code == 403
    room.send("Host", "end")
    assert browser_of(room, "Ben").get(f"/api/tables/{room.id}/chat/").status_code == 403
    assert [each["name"] for each in room.view("Ann")["table"]["left"]] == ["Ann", "Ben"]
    assert room.view("Ben")["table"]["left"] == room.view("Watcher")["table"]["left"] == []
