"""A site with something on every page."""

from dataclasses import dataclass

from games.models import ArenaRun, Device, Table, Tournament
from games.services.history.importing import Importer
from games.services.history.tallies import count_finished_games
from games.services.players.guests import hash_of
from tests.support.evening import evening
from tests.support.field import Field
from tests.support.phh import phh, replays
from tests.support.room import Room
from tests.support.saved_runs import saved
from tests.support.tables import finished_table

TOKEN = "anns-token"


@dataclass
class Stock:
    room: Room
    """Hold'em with three finished games and a running one. Ann has the token."""
    tables: list[str]
    run: ArenaRun
    tournament: str
    """Ann is its host, and two others have entered."""


def stock_the_site():
    room = evening()
    room.step()
    room.send("Ann", "chat", text="Good luck")
    Device.objects.create(player_id=room.id_of("Ann"), kind="token", key=hash_of(TOKEN))
    finished_table(n_player=2, n_games=1)
    Room().send("Host", "watchers", on=False)
    in_cents = phh("p3 f, p1 f", stacks=[50.25, float("inf"), 9], dealt=["????"] * 3)
    list(Importer("Hands").store(replays(in_cents)))
    _, run = saved("caller", "standard", blocks=1, block=2)
    count_finished_games()
    tournament = Field("Di", "Ed").id
    Tournament.objects.update(host=room.id_of("Ann"))
    tables = list(Table.objects.order_by("created_at").values_list("pk", flat=True))
    return Stock(room, tables, run, tournament)
