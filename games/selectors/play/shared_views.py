"""A faster `view_of` for a table's updates. Tests compare the two.

The public part is built once for all viewers, and a player's view is that with their own hand put
in. What a move leaves as it was is kept for the next update.
"""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

from games.engine import GameRecord, PlayerRecord, Viewer, account_of, seen_by
from games.formats.record import (
    Json,
    hand_json,
    hands_json,
    move_json,
    rank_json,
    result_row,
    round_json,
)
from games.selectors.play.game_view import own_view
from games.selectors.play.request_views import requests_view
from games.selectors.play.table_view import (
    players_of,
    surroundings_view,
    view_of,
    visitor_view,
    with_game,
)
from games.selectors.players.visibility import may_watch, viewer_of
from games.services.tables.state import RunningGame, TableState


class _Visitor(NamedTuple):
    seat_number: int | None
    fields: Json
    requests: list[Json]


class _Kept:
    """What stays the same from move to move, until a row changes or a hand is shown."""

    def __init__(self, state: TableState, basis: object) -> None:
        self.basis = basis
        self.table, self.dealt_in = surroundings_view(state), state.dealt_in()
        self.visitors: dict[int | None, _Visitor | None] = {}
        # By the viewer's seat and the round. They only grow, so an older update reads their start.
        self.moves: defaultdict[tuple[int | None, int], list[Json]] = defaultdict(list)


# A table that is loaded again has a new `RunningGame`, so nothing outlasts a change made elsewhere.
_kept: WeakKeyDictionary[RunningGame, _Kept] = WeakKeyDictionary()


def _kept_for(state: TableState) -> _Kept:
    if not (state.running and state.record):
        return _Kept(state, None)
    basis = state.lasting_values(), [player.has_shown for player in state.record.players]
    kept = _kept.get(state.running)
    if not kept or kept.basis != basis:
        kept = _kept[state.running] = _Kept(state, basis)
    return kept


class SharedViews:
    """The views share their parts, so none may be changed. Use it on one thread only."""

    def __init__(self, state: TableState) -> None:
        self._state = state
        self._public: Json = {}

    def of(self, player_id: int | None) -> Json:
        state, game = self._state, self._state.record
        if not (visitor := self._visitor(player_id)):
            return view_of(state, player_id)
        table, you = self._public_table(), None
        if visitor.requests:
            table = table | {"requests": visitor.requests}
        if visitor.seat_number:
            player = self._players.get(visitor.seat_number)
            hands = hands_json(game, player) if game and player else hand_json(None)
            if game and player and not (player.has_shown or game.rules.open_cards):
                table = self._with_hand(table, game, player, hands)
            you = own_view(state, state.seats[visitor.seat_number], player, hands)
        return {"version": state.row.version, "table": table, "you": you, **visitor.fields}

    @cached_property
    def _kept(self) -> _Kept:
        return _kept_for(self._state)

    @cached_property
    def _players(self) -> dict[int, PlayerRecord]:
        return players_of(self._state.record, self._kept.dealt_in) if self._state.record else {}

    def _visitor(self, player_id: int | None) -> _Visitor | None:
        """None for those who see less than the public, or more than their own hand."""
        if player_id not in self._kept.visitors:
            self._kept.visitors[player_id] = self._new_visitor(player_id)
        return self._kept.visitors[player_id]

    def _new_visitor(self, player_id: int | None) -> _Visitor | None:
        state, game = self._state, self._state.record
        seat = state.seat_of(player_id)
        number = seat.number if seat else None
        viewer = viewer_of(state.row, player_id, game, self._kept.dealt_in) if game else Viewer()
        sees_more = viewer.open_seats or viewer.seat not in (None, number)
        if sees_more or not may_watch(state, player_id):
            return None
        fields = visitor_view(state, player_id, can_watch=True)
        return _Visitor(number, fields, requests_view(state, player_id))

    def _public_table(self) -> Json:
        if not self._public:
            state, kept, game = self._state, self._kept, self._state.record
            seen = game and seen_by(Viewer(open_cards=game.rules.open_cards), game)
            players = players_of(seen, kept.dealt_in) if seen else {}
            rounds = self._public_rounds(seen) if seen else []
            self._public = with_game(kept.table, state, seen, players, rounds)
        return self._public

    def _public_rounds(self, seen: GameRecord) -> list[Json]:
        rounds = []
        for round_, moves in account_of(seen).rounds:
            known = self._kept.moves[None, round_.number]
            for move in moves[len(known) :]:
                known.append(move_json(seen, round_, move))
            rounds.append(round_json(seen, round_, known[: len(moves)]))
        return rounds

    def _with_hand(self, table: Json, game: GameRecord, player: PlayerRecord, hands: Json) -> Json:
        """Adds the player's cards, and what they held at each of their moves and in the result."""
        seats = [each | hands if each["seat"] == player.seat else each for each in table["seats"]]
        rounds = []
        for public, round_ in zip(table["rounds"], game.rounds, strict=True):
            known = self._kept.moves[player.seat, round_.number]
            for at in range(len(known), len(round_.actions)):
                action, seen = round_.actions[at], public["actions"][at]
                is_own = action.seat == player.seat
                known.append(seen | rank_json(game, round_, action) if is_own else seen)
            rounds.append({**public, "actions": known[: len(round_.actions)]})
        summary = table["summary"] and _with_own_result(table["summary"], game, player)
        return {**table, "seats": seats, "rounds": rounds, "summary": summary}


def _with_own_result(summary: list[Json], game: GameRecord, player: PlayerRecord) -> list[Json]:
    def with_hand(row: Json) -> Json:
        return result_row(game, player) if row["player"] == player.name and "cards" in row else row

    return [part | {"rows": list(map(with_hand, part["rows"]))} for part in summary]
