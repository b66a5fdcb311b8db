"""Writes a small site in today's format, and what it holds, for every later release to open.

Run it when a release has added a migration: `python -m tests.cases.sites.make`.
The files that are here already must never change.
"""

import io
import json
import os

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # a data folder that is thrown away
django.setup()

from django.contrib.auth.models import User  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.db.migrations.recorder import MigrationRecorder  # noqa: E402
from django.utils import timezone  # noqa: E402

from games.management.backups.writing import back_up  # noqa: E402
from games.management.database import prepare_database  # noqa: E402
from games.models import Device  # noqa: E402
from games.selectors.audit import audit  # noqa: E402
from games.services.history.tallies import count_finished_games  # noqa: E402
from games.services.players.guests import hash_of  # noqa: E402
from tests.support.old_sites import ANNS_TOKEN, FOLDER, everything_stored  # noqa: E402
from tests.support.room import Room, shuffled  # noqa: E402
from tests.support.saved_runs import HOLDEM, saved  # noqa: E402
from tests.support.site import CASES  # noqa: E402


def room_of(*people, **settings):
    room = Room(**settings)
    room.now = timezone.now()
    for name in people:
        room.send(name, "sit")
    return room.start()


def finish(room):
    room.play_out()
    room.send("Host", "end")


def classic_evening():
    room = room_of("Zoë", "Ben", name="Classic", free_bets=True, allows_rebuys=True)
    room.send("Zoë", "chat", text='Good luck, 朋友 🂡\t"all" \\N')
    room.acts(("Zoë", "bet", 3), ("Ben", "bet", 10))
    room.play_out()
    room.send("Ben", "rebuy")
    room.send("Zoë", "leave")
    room.send("Zoë", "sit")
    room.step()
    finish(room)


def cash_game():
    settings = {"rules": "holdem", "money": 40, "ante": 1, "allows_rebuys": True}
    room = room_of("Cy", "Di", "Ed", name="Cash", deck=shuffled(1), **settings)
    room.act("Cy", "raise", 6)
    room.act("Di", "fold")
    room.send("Di", "top_up")
    room.play_out()
    room.send("Di", "show")
    room.send("Ed", "leave")
    room.step()
    finish(room)


def sit_and_go():
    settings = {"rules": "holdem", "format": "sit_and_go", "money": 6, "games_per_level": 1}
    room = room_of("Flo", name="Sit-and-go", bots=2, n_player=3, deck=shuffled(2), **settings)
    while not room.row.is_finished:
        room.next_game()


def game_in_progress():
    """Ann is to act after the flop of the last game."""
    settings = {"rules": "holdem", "n_games": 2, "n_player": 2, "pace": 0}
    room = room_of(
        "Ann", name="Running", bots=1, strategies=["caller"], deck=shuffled(3), **settings
    )
    room.next_game()
    while room.until_turn("Ann") or not room.table["board"]:
        room.act("Ann", list(room.you("Ann")["legal"])[1])
    Device.objects.create(player_id=room.id_of("Ann"), kind="token", key=hash_of(ANNS_TOKEN))


def main():
    prepare_database()
    User.objects.create_superuser("admin")  # with no password that works
    classic_evening()
    cash_game()
    sit_and_go()
    unheard = {"stdout": io.StringIO()}
    call_command("play", 3, 2, seed=1, **unheard)
    call_command("play", script=str(CASES / "worked-example.jsonl"), **unheard)
    call_command("import_hands", str(CASES / "legal" / "side-pot-tie.phh"), **unheard)
    saved("caller", "random", rules=HOLDEM, blocks=2, block=1)
    count_finished_games()
    game_in_progress()
    assert audit() == []

    latest = MigrationRecorder.Migration.objects.filter(app="games").latest("name").name
    path = back_up(FOLDER / f"{latest[:4]}.sqlite3")
    path.with_suffix(".json").write_text(json.dumps(everything_stored(), indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
