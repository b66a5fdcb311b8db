"""Tables on a real server, in the states that messages need, and the roles' sockets to them.

The pace and the clock are an hour, so a table moves only when it is told to.
"""

import json
import re
import sqlite3
from contextlib import ExitStack, closing
from functools import cached_property

from tests.support.packed import cards_in
from tests.support.site import ADMIN_PASSWORD, csrf_token

STILL_TABLE = {"rules": "holdem", "bots": 0, "rebuys": True, "pace": 3600, "turn_seconds": 3600}
STILL_TABLE |= {"straddle": True, "rabbit": True, "run_twice": "ask"}
# The server writes these by itself: its heartbeat, stats that it counts after a game, and a review
# that goes on after an earlier test's page has closed.
BACKGROUND = {"games_server", "games_tally", "is_counted", "games_studiedhand", "games_mistake"}


class Cast:
    """Each role's cookies, as the site gave them."""

    def __init__(self, site):
        self.site, self.cookies = site, {"stranger": {}}
        table_id = site.table(site.guest(), **STILL_TABLE)
        for role in ("watcher", "player", "rival", "host", "admin", "staff"):
            self.cookies[role] = {}
            self.request(role, "GET", "/")
            self.request(role, "GET", f"/tables/{table_id}/")
        site.query(
            "INSERT INTO auth_user (username, password, is_staff, is_active, is_superuser,"
            " first_name, last_name, email, date_joined)"
            " SELECT 'staff', password, 1, 1, 0, '', '', '', date_joined FROM auth_user"
        )
        for role in ("admin", "staff"):
            login = {"username": role, "password": ADMIN_PASSWORD}
            assert self.request(role, "POST", "/admin/login/", data=login).status_code == 302

    def headers(self, role, origin):
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies[role].items())
        return {name: value for name, value in (("Cookie", cookie), ("Origin", origin)) if value}

    def request(self, role, method, address, **body):
        token = {"X-CSRFToken": csrf_token(self.cookies[role])}
        headers = self.headers(role, self.site.url) | token
        response = self.site.http.request(method, address, headers=headers, **body)
        self.site.http.cookies.clear()
        if role != "stranger":
            self.cookies[role].update(response.cookies)
        return response

    def stored(self):
        with closing(sqlite3.connect(self.site.folder / "pokersite.sqlite3")) as database:
            return {
                table: database.execute(f"SELECT {', '.join(columns)} FROM {table}").fetchall()
                for table, columns in self.columns.items()
            }

    @cached_property
    def columns(self):
        columns = {}
        for table, column in self.site.query(
            "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
            " WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%'"
        ):
            if not {table, column} & BACKGROUND:
                columns.setdefault(table, []).append(f'"{column}"')
        return columns


class Line:
    """An open socket, which keeps all that it hears."""

    def __init__(self, socket):
        self.socket, self.heard = socket, [socket.next()]

    def say(self, type, **fields):
        """All that comes of a message. A socket is answered in order, so a pong ends it."""
        start = len(self.heard)
        self.socket.send(type, **fields)
        if type != "ping":
            self.socket.send("ping")
        self.heard.append(self.socket.next())
        while self.heard[-1]["type"] != "pong":
            self.heard.append(self.socket.next())
        return self.heard[start:]

    def refusal(self, type, **fields):
        errors = [each for each in self.say(type, **fields) if each["type"] == "error"]
        return errors[0]["code"] if errors else None

    def do(self, type, **fields):
        assert self.refusal(type, **fields) is None, self.heard[-2]

    def act(self, action):
        self.do("act", turn=self.view()["you"]["turn"], action=action)

    def link(self, **seat):
        return next(each["token"] for each in self.say("seat_link", **seat) if "token" in each)

    def view(self):
        self.say("ping")
        return self.updates[-1]

    @property
    def updates(self):
        return [each for each in self.heard if each["type"] == "update"]

    def cards_heard(self):
        self.say("ping")
        return set(re.findall(r'"([2-9TJQKA][cdhs])"', json.dumps(self.heard)))


class Scene(ExitStack):
    """A Hold'em table, put in the state of the method that `name` names. No flop is dealt."""

    def __init__(self, cast, name, *, watchers=True):
        super().__init__()
        self.cast, self.values, self.lines = cast, {}, {}
        self.id = cast.request("host", "POST", "/api/tables/", json=STILL_TABLE).json()["id"]
        self.host, self.player, self.rival = map(self.line, ("host", "player", "rival"))
        if not watchers:
            self.host.do("watchers", on=False)
        getattr(self, name)()

    def line(self, role, origin="own"):
        if (role, origin) not in self.lines:
            headers = self.cast.headers(role, self.cast.site.url if origin == "own" else origin)
            socket = self.cast.site.socket(self.id, headers, odds=True)
            self.lines[role, origin] = Line(self.enter_context(socket))
        return self.lines[role, origin]

    def dealt_to(self, seat):
        hands = self.cast.site.query(
            "SELECT cards FROM games_hand JOIN games_seat ON games_seat.id = seat_id"
            f" WHERE table_id = '{self.id}' AND number = {seat}"
        )
        return {card for (cards,) in hands for card in cards.split()}

    def undealt_board(self):
        ((deck,),) = self.cast.site.query(
            f"SELECT deck FROM games_game WHERE table_id = '{self.id}'"
        )
        return cards_in(deck)[4:9]

    def deal(self):
        for order in ("start", "step", "resume"):
            self.host.do(order)

    def waiting(self):
        self.player.do("sit", seat=1, name="Player")
        self.rival.do("sit", seat=2, name="Rival")

    def removed(self):
        self.waiting()
        self.host.do("remove", seat=2)

    def asked(self):
        self.waiting()
        self.host.do("configure", approve_buy_ins=True)
        self.line("watcher").do("sit", name="Newcomer")
        self.values["request"] = self.host.view()["table"]["requests"][0]["id"]

    def sitting_out(self):
        self.waiting()
        self.player.do("sit_out")

    def broke(self):
        """The deck is the server's own, so no play is sure to lose."""
        self.waiting()
        self.cast.site.query(
            f"UPDATE games_seat SET money = 0 WHERE table_id = '{self.id}' AND number = 1"
        )
        self.cast.site.query(f"UPDATE games_table SET version = version + 1 WHERE id = '{self.id}'")

    def turn(self):
        self.waiting()
        self.deal()
        self.values["turn"] = self.player.view()["you"]["turn"]
        assert self.values["turn"] is not None

    def rivals_turn(self):
        self.turn()
        self.player.act("call")
        self.values["turn"] = self.rival.view()["you"]["turn"]

    def linked(self):
        self.turn()
        self.values["link"] = self.player.link()

    def paused(self):
        self.turn()
        self.host.do("pause")

    def between(self):
        self.turn()
        self.player.act("fold")
        while not self.host.view()["table"]["game_over"]:
            self.host.do("step")

    def all_in(self):
        """The ten seconds to agree on running it twice become an hour."""
        self.turn()
        self.player.do("act", turn=self.values["turn"], action="raise", amount=200)
        self.rival.act("call")
        self.cast.site.query(
            "UPDATE games_table SET due_at = datetime('now', '+1 hour'), version = version + 1"
            f" WHERE id = '{self.id}'"
        )

    def late(self):
        self.rival.do("sit", seat=2, name="Rival")
        self.host.do("add_bot", strategy="caller")
        self.host.do("add_bot", strategy="caller")
        self.deal()
        self.player.do("sit", seat=1, name="Player")
