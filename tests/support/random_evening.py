"""People who do whatever comes into their heads."""

from games.selectors.play.table_view import view_of
from games.services.tables.state import load_table
from tests.support.room import HOSTS_ORDERS, PEOPLE, PLAYERS_ORDERS


def do_something(room, random):
    stored = load_table(room.id)
    yous = {who: view_of(stored, room.id_of(who))["you"] for who in PEOPLE}
    turns = {who: you for who, you in yous.items() if you and you["turn"]}
    dice = random.random()
    if dice < 0.35:
        type = random.choice(PLAYERS_ORDERS if dice < 0.24 else HOSTS_ORDERS)
        who = random.choice(PEOPLE) if type in PLAYERS_ORDERS else "Host"
        seat = {"seat": random.randint(1, 4)} if type in ("remove", "seat_link") else {}
        room.attempt(who, type, token="secret", **seat)
    elif turns and dice < 0.9:
        ((who, you),) = turns.items()
        action, limits = random.choice(list(you["legal"].items())[dice > 0.4 :])
        room.act(who, action, random.randint(limits.get("min", 0), limits.get("max", 0)))
    elif room.due_in is not None:
        room.step()
    else:
        room.attempt("Host", "resume")
