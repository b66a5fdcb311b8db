"""Small databases that releases have written, and what each must still say."""

import json
import shutil

from games.formats.record import game_json
from games.models import ArenaRun, Table
from games.selectors.tables.standings import ledger_after
from games.services.history.stored_game import rebuild_game
from tests.support.packed import cards_in
from tests.support.site import CASES

FOLDER = CASES / "sites"
OLD_SITES = sorted(FOLDER.glob("*.sqlite3"))
ANNS_TOKEN = "only-for-tests"
ANN = {"Authorization": f"Bearer {ANNS_TOKEN}"}


def install(old_site, folder):
    folder.mkdir(exist_ok=True)
    return shutil.copyfile(old_site, folder / "pokersite.sqlite3")


def expected_of(old_site):
    return json.loads(old_site.with_suffix(".json").read_text("utf-8"))


def play_on(site, old_site):
    """Ann takes up her hidden hand, and plays it to the end with the cards of the stored deck."""
    (table,) = (each for each in expected_of(old_site)["tables"] if each["status"] == "running")
    game = table["games"][-1]
    with site.socket(table["id"], ANN) as socket:
        update, taken = socket.next_of("update"), None
        assert update["you"]["cards"] == game["players"][0]["cards"]
        assert (update["table"]["board"], update["table"]["seats"][1]["cards"]) == (
            game["board"],
            None,
        )
        while update["table"]["status"] != "finished":
            if update["you"]["turn"] not in (None, taken):
                taken = update["you"]["turn"]
                socket.send("act", turn=taken, action="check")
            update = socket.next_of("update")
    assert site.games(table["id"])[-1]["board"] == game["deck"].split()[4:9]


def everything_stored():
    """As JSON has it. A later release may add keys here, but must keep these."""
    tables = [_table(table) for table in Table.objects.order_by("created_at")]
    runs = [
        {
            **_some(run, "table_id", "seed", "deals", "curve"),
            "bots": [
                _some(bot, "name", "place", "mean", "margin")
                | {"picks": list(bot.picks.values_list("game__number", "net"))}
                for bot in run.bots.all()
            ],
        }
        for run in ArenaRun.objects.order_by("pk")
    ]
    return json.loads(json.dumps({"tables": tables, "arena_runs": runs}, default=str))


def as_far_as(expected, found):
    """`found`, without the keys that have been added since `expected` was written."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return {key: as_far_as(expected[key], found[key]) for key in found if key in expected}
    if isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        return list(map(as_far_as, expected, found))
    return found


def _table(table):
    return {
        **_some(table, "id", "name", "origin", "rules", "format", "status", "ending", "created_at"),
        "seats": [
            _some(seat, "number", "name", "status", "money", "brought", "rebought")
            for seat in table.seats.order_by("pk")
        ],
        "ledger": ledger_after(table=table, after=0),
        "chat": [
            _some(line, "name", "text", "created_at") for line in table.chat.order_by("number")
        ],
        "tallies": list(table.tallies.order_by("pk").values_list("seat__name", "games", "points")),
        "games": [_game(game) for game in table.games.order_by("number")],
    }


def _game(game):
    record = game.record() if game.finished_at else rebuild_game(game).record()
    deck = {"deck": " ".join(cards_in(game.deck))}
    return game_json(record) | deck | _some(game, "started_at", "finished_at")


def _some(row, *names):
    return {name: getattr(row, name) for name in names}
