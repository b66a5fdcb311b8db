"""The standings' stats equal the ledger, whichever devices the seats move to."""

import io
import re
from random import Random

import pytest
from django.core.management import CommandError, call_command

from games.models import Tally
from tests.support.logs import captured_log
from tests.support.room import Room, browser_of, shuffled

pytestmark = pytest.mark.django_db


def stats(client, room):
    """Each player's games and net, as the standings page has them."""
    page = client.get(f"/tables/{room.id}/standings/")
    assert page.status_code == 200
    text = re.sub(r"<[^>]*>", " ", page.text.partition('id="players"')[2])
    lines = re.findall(r"(\w+)\s+Games\s+(\d+)\s.*?Net\s+(\S+)", text, re.DOTALL)
    return {name: (int(games), dollars(net)) for name, games, net in lines}


def dollars(text):
    return int(text.replace("$", "").replace("\N{MINUS SIGN}", "-"))


def nets(room):
    table = room.table
    return {each["name"]: each["net"] for each in table["seats"] + table["left"]}


def audit():
    printed = io.StringIO()
    try:
        call_command("audit", stdout=printed, stderr=printed)
    except CommandError as error:
        printed.write(str(error))
    return printed.getvalue()


def move(room, old_device, new_device):
    room.send(old_device, "seat_link", token="secret")
    room.send(new_device, "claim_seat", token="secret")


@pytest.mark.parametrize("order", [("Ann", "Ben"), ("Ben", "Ann")])
@pytest.mark.parametrize("looks_first", [False, True])
def test_a_browser_that_left_takes_anothers_seat(client, order, looks_first):
    room = Room(*order, "Cy", money=100).start()
    room.next_game()
    room.play_out()
    if looks_first:
        stats(client, room)
    room.send("Ann", "leave")
    move(room, "Ben", "Ann")
    room.step()
    room.play_out()
    net = nets(room)
    assert stats(client, room) == {
        "Ann": (2, net["Ann"]),
        "Ben": (3, net["Ben"]),
        "Cy": (3, net["Cy"]),
    }
    for session in room.row.seats.all():
        page = client.get(f"/tables/{room.id}/stays/{session.pk}/")
        assert f"in {2 if session.name == 'Ann' else 3} games" in page.text
    for name in ("Ann", "Cy"):
        assert browser_of(room, name).get(f"/players/{room.id_of(name)}/").status_code == 200
    assert audit().startswith("All agree")


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in range(1, 6))]
)
def test_after_any_coming_going_and_moving(client, seed):
    random, devices = Random(seed), ["Ann", "Ben", "Cy", "Di"]
    room = Room("Ann", "Ben", bots=2, n_player=6, money=500, deck=shuffled(seed)).start()
    for turn in range(8):
        room.play_out()
        for _ in range(4):
            who, other = random.sample(devices, 2)
            match random.choice(["leave", "sit", "sit", "move", "rescue"]):
                case "leave":
                    room.attempt(who, "leave")
                case "sit":
                    room.attempt(who, "sit", name=f"{who}{turn}")
                case how if you := room.you(who):
                    maker = who if how == "move" else "Host"
                    room.send(maker, "seat_link", seat=you["seat"], token="secret")
                    room.attempt(other, "claim_seat", token="secret")
                    room.attempt(who, "come_back")
        if random.random() < 0.5:
            stats(client, room)
        if room.due_in is not None:
            room.step()
    room.play_out()
    with captured_log() as log:
        found = stats(client, room)
    assert sorted(net for _, net in found.values() if net) == sorted(
        filter(None, nets(room).values())
    )
    assert (log.getvalue(), audit()[:9]) == ("", "All agree")


def two_games():
    room = Room("Ann", "Ben").start()
    room.next_game()
    room.play_out()
    return room


@pytest.mark.parametrize(
    "damage", [{"games": 9}, {"wins": 0}, {"net_cents": 5}, {"points": 1}, None]
)
def test_the_audit_finds_wrong_stats_and_counts_them_again(client, damage):
    room = two_games()
    right = stats(client, room)
    anns = Tally.objects.filter(seat__name="Ann")
    anns.update(**damage) if damage else anns.delete()
    assert f"table {room.id}: the stats of Ann differ from the games" in audit()
    assert audit().startswith("All agree")
    assert stats(client, room) == right == {"Ann": (2, 4), "Ben": (2, -4)}


@pytest.mark.parametrize("damage", [{"net_cents": 500}, {"points": 1}, None])
def test_a_page_mends_them_too_and_no_other_tables_page_suffers(client, damage):
    (other := two_games()).send("Host", "end")
    room = two_games()
    stats(client, room)
    anns = Tally.objects.filter(table=room.id, seat__name="Ann")
    anns.update(**damage) if damage else anns.delete()
    room.step()
    room.play_out()
    assert browser_of(other, "Ann").get(f"/players/{other.id_of('Ann')}/").status_code == 200
    assert stats(client, other) == {"Ann": (2, 4), "Ben": (2, -4)}
    assert stats(client, room) == {"Ann": (3, 6), "Ben": (3, -6)}
