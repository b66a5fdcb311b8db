"""A step's update, and the messages for it, whichever server took the step."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Self

import orjson

from games.engine import Event, format_cards, parse_cards, rules_named
from games.formats.record import Json
from games.review.equity import Matchup
from games.selectors.play.odds import open_matchup
from games.selectors.play.shared_views import SharedViews
from games.selectors.players.visibility import member_ids
from games.services.tables.state import TableState


@dataclass(frozen=True)
class Update:
    state: TableState
    """Later steps work on copies, so views can be made from this state at any time."""
    now: datetime
    events: Sequence[Event] = ()

    @property
    def table_id(self) -> str:
        return self.state.row.pk


@dataclass(frozen=True)
class Broadcast:
    table_id: str
    version: int
    game: int
    members: Collection[int]
    """Ids of the host and the players, past and present. Spectators get `message_for(None)`."""
    seated: Collection[int]
    """The members who have a seat now."""
    message_for: Callable[[int | None], Json]
    matchup: Callable[[], Matchup | None]
    """The hands to send odds for, if any."""

    @classmethod
    def of(cls, update: Update) -> Self:
        """Each view is made only when a socket or the relay needs it."""
        state, row = update.state, update.state.row
        chip = state.record.chip if state.record else row.chip
        views, events = SharedViews(state), [event.as_dict(chip) for event in update.events]

        messages: dict[int | None, Json] = {}  # the relay and the hub both ask
        now = update.now.timestamp()

        def message_for(player_id: int | None) -> Json:
            if player_id not in messages:
                view = views.of(player_id)
                shown = events if view["may_watch"] else []
                messages[player_id] = {"type": "update", **view, "events": shown, "now": now}
            return messages[player_id]

        def matchup() -> Matchup | None:
            is_next_step_due = row.due_at is not None and row.due_at <= update.now
            return None if is_next_step_due else open_matchup(state)

        members, seated = member_ids(state), [seat.player_id for seat in state.seats.values()]
        return cls(row.pk, row.version, row.game_number, members, seated, message_for, matchup)

    def may_watch(self, player_id: int | None) -> bool:
        return bool(self.message_for(player_id if player_id in self.members else None)["may_watch"])

    def pack(self) -> bytes:
        """Encodes for the relay. Each distinct view of the table has a line after the first."""
        matchup = self.matchup()
        messages = {viewer: self.message_for(viewer) for viewer in (None, *self.members)}
        tables = {id(each["table"]): each["table"] for each in messages.values()}
        lines = {key: line for line, key in enumerate(tables)}
        head = {
            "table": self.table_id,
            "version": self.version,
            "game": self.game,
            "seated": self.seated,
            "messages": [
                (who, m | {"table": lines[id(m["table"])]}) for who, m in messages.items()
            ],
            "matchup": matchup and _pack_matchup(matchup),
        }
        return b"\n".join(map(orjson.dumps, [head, *tables.values()]))

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        """The views of the table, which are most of it, go to the sockets without being decoded."""
        first, *lines = packed.split(b"\n")
        head, tables = orjson.loads(first), list(map(orjson.Fragment, lines))
        messages = {who: each | {"table": tables[each["table"]]} for who, each in head["messages"]}
        return cls(
            head["table"],
            head["version"],
            head["game"],
            members=messages.keys() - {None},
            seated=head["seated"],
            message_for=lambda player_id: messages.get(player_id, messages[None]),
            matchup=lambda: head["matchup"] and _unpack_matchup(head["matchup"]),
        )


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
