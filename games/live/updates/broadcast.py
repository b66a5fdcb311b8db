"""A step's update, and the messages for it, whichever server took the step."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple

import orjson

from games.engine import Event, format_cards, parse_cards, rules_named
from games.formats.record import Json
from games.review.equity import Matchup
from games.selectors.play.odds import open_matchup
from games.selectors.play.pieces import fields_of
from games.selectors.play.shared_views import SharedViews
from games.selectors.play.table_view import view_of
from games.selectors.players.visibility import may_watch, member_ids
from games.services.tables.state import TableState

_MESSAGE = b'"type":"update",%b,%b'  # a slow socket skips the messages that begin like this


class Update(NamedTuple):
    state: TableState
    """Later steps work on copies, so views can be made from this state at any time."""
    now: datetime
    events: Sequence[Event] = ()

    @property
    def table_id(self) -> str:
        return self.state.row.id


class Broadcast(ABC):
    table_id: str
    version: int
    game: int
    members: Collection[int]
    """Ids of the host and the players, past and present. Spectators get `message_for(None)`."""
    seated: Collection[int]
    """The members who have a seat now."""

    @abstractmethod
    def message_for(self, player_id: int | None) -> bytes:
        """The fields of a JSON object, to which each server adds its own counts of sockets."""

    @abstractmethod
    def may_watch(self, player_id: int | None) -> bool: ...

    @abstractmethod
    def matchup(self) -> Matchup | None:
        """The hands to send odds for, if any."""


class OwnBroadcast(Broadcast):
    """For a step that this server took. A view is made only when a socket or the relay needs it."""

    def __init__(self, update: Update) -> None:
        state, row = update.state, update.state.row
        self.table_id, self.version, self.game = row.id, row.version, row.game_number
        self.members = member_ids(state)
        self.seated = [seat.player_id for seat in state.seats.values()]
        self._update = update
        self._messages: dict[int | None, bytes] = {}  # the relay and the hub both ask
        self._views: SharedViews | None = None
        self._news = b""

    def message_for(self, player_id: int | None) -> bytes:
        if player_id not in self._messages:
            self._messages[player_id] = self._new_message(player_id)
        return self._messages[player_id]

    def may_watch(self, player_id: int | None) -> bool:
        return may_watch(self._update.state, player_id if player_id in self.members else None)

    def matchup(self) -> Matchup | None:
        state, now, _ = self._update
        is_next_step_due = state.row.due_at is not None and state.row.due_at <= now
        return None if is_next_step_due else open_matchup(state)

    def pack(self) -> bytes:
        """Encodes for the relay: a line about the update, and then one for each viewer."""
        matchup, viewers = self.matchup(), [None, *self.members]
        head = {
            "table": self.table_id,
            "version": self.version,
            "game": self.game,
            "seated": self.seated,
            "viewers": viewers,
            "shut_out": [each for each in viewers if not self.may_watch(each)],
            "matchup": matchup and _pack_matchup(matchup),
        }
        return b"\n".join([orjson.dumps(head), *map(self.message_for, viewers)])

    def _new_message(self, player_id: int | None) -> bytes:
        state = self._update.state
        if not self._news:
            self._views = state.record and SharedViews(state, state.record)
            self._news = self._news_of(self._update.events)
        if view := self._views and self._views.of(player_id):
            return _MESSAGE % (view, self._news)
        news = self._news if may_watch(state, player_id) else self._news_of([])
        return _MESSAGE % (fields_of(view_of(state, player_id)), news)

    def _news_of(self, events: Sequence[Event]) -> bytes:
        state, now, _ = self._update
        chip = state.record.chip if state.record else state.row.chip
        listed = [each.as_dict(chip) for each in events]
        return fields_of({"events": listed, "now": now.timestamp()})


class RelayedBroadcast(Broadcast):
    """For a step that another server took. Its messages go to the sockets without being decoded."""

    def __init__(self, packed: bytes) -> None:
        first, *lines = packed.split(b"\n")
        self._head = head = orjson.loads(first)
        self._messages: dict[int | None, bytes] = dict(zip(head["viewers"], lines, strict=True))
        self.table_id, self.version, self.game = head["table"], head["version"], head["game"]
        self.members, self.seated = set(head["viewers"][1:]), head["seated"]

    def message_for(self, player_id: int | None) -> bytes:
        return self._messages[player_id]

    def may_watch(self, player_id: int | None) -> bool:
        return (player_id if player_id in self.members else None) not in self._head["shut_out"]

    def matchup(self) -> Matchup | None:
        return _unpack_matchup(parts) if (parts := self._head["matchup"]) else None


def _pack_matchup(matchup: Matchup) -> Json:
    return {
        "rules": matchup.rules.name,
        "hands": [(seat, format_cards(cards)) for seat, cards in matchup.hands],
        "strangers": matchup.strangers,
        "boards": list(map(format_cards, matchup.boards)),
        "dead": format_cards(matchup.dead),
    }


def _unpack_matchup(parts: Json) -> Matchup:
    hands = tuple((seat, tuple(parse_cards(cards))) for seat, cards in parts["hands"])
    boards = tuple(tuple(parse_cards(board)) for board in parts["boards"])
    dead = tuple(parse_cards(parts["dead"]))
    return Matchup(rules_named(parts["rules"]), hands, parts["strangers"], boards, dead)
