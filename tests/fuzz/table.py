"""A room that takes any text as a message, and knows what must be true of its table."""

from dataclasses import asdict
from functools import partial

import orjson

from games.live.dealer.schedule import version_of
from games.live.sockets.protocol import Ping, SeatLink, parse_message
from games.selectors.play.table_view import view_of
from games.selectors.tables.standings import ledger_after
from games.services.errors import RefusedError
from games.services.tables.state import load_table
from tests.support.payouts import cents
from tests.support.room import GAMES, Room, stored_rows

LINK_TOKEN = "secret"
HOME_GAME = {"rules": "omaha_hi_lo", "rotation": ["omaha_hi_lo", "short_deck"], "money": 12}
HOME_GAME |= {"small_blind": 0.25, "big_blind": 0.5, "min_buy_in": 3, "run_twice": "ask"}
HOME_GAME |= {"allows_straddles": True, "allows_rabbit": True}
HOME_GAME |= {"bomb_pot_every": 3, "has_double_board": True}
TABLES = GAMES | {"home_game": HOME_GAME}
# The dealer notes these before a command, and they are saved only if it changes something.
_SET_FOR_ANY_COMMAND = {"active_at", "dealt_by"}


class CheckedRoom(Room):
    def receive(self, who, text):
        """As a socket does. Gives the refusal, if any, having checked that it changed nothing."""
        try:
            order = parse_message(text)
        except RefusedError as refusal:
            assert_is_sendable(refusal)
            return refusal
        if isinstance(order, Ping):
            return None
        more = {"token": LINK_TOKEN} if isinstance(order, SeatLink) else {}
        step = partial(order.apply, by=self.id_of(who), **more)
        before, cached = stored_rows(), self.cached()
        outcome = self._run(step)
        for update in outcome.updates:
            orjson.dumps([view_of(update.state, self.id_of(who)), *map(asdict, update.events)])
        (refusal,) = outcome.refusals
        if refusal:
            assert refusal.code != "table_failed"
            assert not outcome.updates
            assert stored_rows() == before
            stored = load_table(self.id)
            assert _contents(self.cached()) == _contents(stored)
            assert self.cached() is cached or not cached or stored.row.is_finished, "it was evicted"
            assert_is_sendable(refusal)
        return refusal

    def cached(self):
        return self.runner.cache.get(version_of(self.id))

    def in_memory(self):
        """The table as the dealer would hand it to the next command."""
        handed = []
        self._run(lambda state, now: handed.append(state) or [])
        return handed[0]

    def assert_sound(self):
        """Gives the table as it is stored."""
        stored = load_table(self.id)
        assert _contents(self.in_memory()) == _contents(stored)
        assert stored.row.failure == ""

        table = view_of(stored, stored.row.host_id)["table"]
        entries = ledger_after(table=stored.row, after=0)
        brought = sum(cents(e["amount"]) * (-1 if e["kind"] == "cash_out" else 1) for e in entries)
        assert cents(table["pot"]) + sum(cents(seat["money"]) for seat in table["seats"]) == brought
        assert sum(cents(each["net"]) for each in table["seats"] + table["left"]) == 0
        assert stored.row.due_at or table["status"] != "running" or table["needs_players"]
        return stored


def assert_is_sendable(refusal):
    assert len(orjson.dumps(refusal.as_dict())) < 1000


def _contents(state):
    def columns(row):
        names = {field.attname for field in row._meta.concrete_fields} - _SET_FOR_ANY_COMMAND
        return {name: getattr(row, name) for name in names}

    sessions = {seat.pk: columns(seat) for seat in state.everybody}
    game = state.running and state.running.game.record()
    return columns(state.row), sessions, list(state.seats), state.record, state.legal, game
