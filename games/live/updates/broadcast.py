"""An update as sockets get it, whether this server took the step or another did."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache
from typing import Self

import orjson

from games.engine import format_cards, parse_cards, rules_named
from games.formats.record import Json
from games.live.dealer.batch import Update
from games.review.chances import Matchup
from games.selectors.play.odds import open_matchup
from games.selectors.play.shared_views import SharedViews
from games.selectors.players.visibility import may_watch, member_ids


@dataclass(frozen=True)
class Broadcast:
    table_id: str
    version: int
    game: int
    members: Collection[int]
    """Each has a message of their own. All others share the one for None."""
    shut_out: Collection[int | None]
    """Those of them, and None for the others, who may not watch."""
    message_for: Callable[[int | None], Json]
    matchup: Callable[[], Matchup | None]
    """What odds there are to tell."""

    @classmethod
    def of(cls, update: Update) -> Self:
        """No view is worked out until somebody needs it."""
        state, row = update.state, update.state.row
        views, events = SharedViews(state), [event.as_dict() for event in update.events]

        @cache  # the relay and the hub both ask
        def message_for(player_id: int | None) -> Json:
            return {
                "type": "update",
                **views.of(player_id),
                "events": events if may_watch(state, player_id) else [],
                "now": update.now.timestamp(),
            }

        @cache
        def matchup() -> Matchup | None:
            is_fleeting = row.due_at is not None and row.due_at <= update.now
            return None if is_fleeting else open_matchup(state)

        members = member_ids(state)
        shut_out = [each for each in (None, *members) if not may_watch(state, each)]
        return cls(row.pk, row.version, row.game_number, members, shut_out, message_for, matchup)

    def may_watch(self, player_id: int | None) -> bool:
        return (player_id if player_id in self.members else None) not in self.shut_out

    def pack(self) -> bytes:
        """A member's message goes without the parts that it shares with the public one."""
        matchup, public = self.matchup(), self.message_for(None)
        own_parts = [
            (
                each,
                {key: part for key, part in self.message_for(each).items() if part != public[key]},
            )
            for each in self.members
        ]
        return orjson.dumps(
            {
                "table": self.table_id,
                "version": self.version,
                "game": self.game,
                "shut_out": self.shut_out,
                "public": public,
                "own_parts": own_parts,
                "matchup": matchup and _pack_matchup(matchup),
            }
        )

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        parts = orjson.loads(packed)
        own_parts = dict(parts["own_parts"])
        return cls(
            parts["table"],
            parts["version"],
            parts["game"],
            members=own_parts.keys(),
            shut_out=parts["shut_out"],
            message_for=lambda player_id: parts["public"] | own_parts.get(player_id, {}),
            matchup=lambda: parts["matchup"] and _unpack_matchup(parts["matchup"]),
        )


def _pack_matchup(matchup: Matchup) -> Json:
    return {
        "rules": matchup.rules.name,
        "hands": [(seat, format_cards(cards)) for seat, cards in matchup.hands],
        "strangers": matchup.strangers,
        "board": format_cards(matchup.board),
        "dead": format_cards(matchup.dead),
    }


def _unpack_matchup(parts: Json) -> Matchup:
    hands = tuple((seat, tuple(parse_cards(cards))) for seat, cards in parts["hands"])
    board, dead = (tuple(parse_cards(parts[name])) for name in ("board", "dead"))
    return Matchup(rules_named(parts["rules"]), hands, parts["strangers"], board, dead)
