"""What every kind of down time is held to."""

from contextlib import contextmanager

from tests.support.site import wait_until


@contextmanager
def players_turn(site, **settings):
    """A guest's socket, and the update in which it is their turn against a bot."""
    guest = site.guest("Ann")
    table_id = site.table(guest, **{"n_player": 2, "bots": 1, "n_games": 1, "pace": 0} | settings)
    with site.socket(table_id, guest) as socket:
        socket.guest, socket.table_id = guest, table_id
        socket.send("sit")
        socket.send("start")
        yield socket, socket.until(lambda table: table["clock"])[-1]


def fold(socket, update):
    socket.send("act", turn=update["you"]["turn"], action="fold")


def health(site):
    response = site.http.get("/healthz")
    return response.status_code, response.json()["status"]


def wait_for_health(site, *expected):
    wait_until(lambda: health(site) == expected, f"/healthz to say {expected}")


def assert_same_turn_with_new_clock(before, after):
    assert after["you"] == before["you"]
    assert after["table"]["rounds"] == before["table"]["rounds"]
    assert after["table"]["clock"]["ends_at"] > before["table"]["clock"]["ends_at"]
    assert after["table"]["clock"]["bank_from"] > after["now"]
