"""A faster `view_of` for a table's updates, which gives JSON text. Tests compare the two.

All viewers share the pieces of an update, and the next one keeps those that its step left alone.
"""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar

import orjson

from games.engine import GameRecord, PlayerRecord, Viewer, player_seen, seen_by
from games.formats.record import Json, hand_json, hands_json, result_row
from games.selectors.play.game_view import own_view, player_view, stage_view, turn_view
from games.selectors.play.pieces import HandLog, Piece, fields_of, joined, plain
from games.selectors.play.request_views import requests_view
from games.selectors.play.table_view import surroundings_view, visitor_view
from games.selectors.players.visibility import may_watch, viewer_of
from games.services.tables.state import TableState

_Made = TypeVar("_Made")

_NO_HAND = fields_of(hand_json(None)) + b"}"  # a hand is the last part of a seat, and of `you`
_VIEW = b'"version":%d,"table":{%b,"summary":%b,"requests":%b},"you":%b,%b'


class _Visitor(NamedTuple):
    seat: int | None
    sees: int | None
    """The seat whose cards were dealt to them."""
    requests: bytes
    fields: bytes


class _Surroundings:
    """What only a change to the table's rows can change."""

    def __init__(self, state: TableState) -> None:
        table = surroundings_view(state)
        self.seats: list[Json] = table.pop("seats")
        self.fields = fields_of(table)
        self.dealt_in = {seat.number: seat for seat in state.dealt_in()}
        self._visitors: dict[int | None, _Visitor | None] = {}

    def visitor(self, state: TableState, player_id: int | None) -> _Visitor | None:
        """None for those who see less than the public, or more than one hand."""
        if player_id not in self._visitors:
            self._visitors[player_id] = self._new_visitor(state, player_id)
        return self._visitors[player_id]

    def _new_visitor(self, state: TableState, player_id: int | None) -> _Visitor | None:
        assert state.record
        viewer = viewer_of(state.row, player_id, state.record, self.dealt_in.values())
        if viewer.open_seats or not may_watch(state, player_id):
            return None
        seat, requests = state.seat_of(player_id), orjson.dumps(requests_view(state, player_id))
        fields = fields_of(visitor_view(state, player_id, can_watch=True))
        return _Visitor(seat.number if seat else None, viewer.seat, requests, fields)


class _Kept:
    """What the updates of one game keep for each other."""

    def __init__(self, game: GameRecord) -> None:
        self.setup, self.log = game.setup, HandLog(game)
        self._made: dict[Hashable, tuple[object, Any]] = {}

    def part(self, name: Hashable, basis: object, make: Callable[..., _Made], *parts: Any) -> _Made:
        """Calls `make` with the parts, unless the basis is what it was the last time."""
        known = self._made.get(name)
        if known is None or known[0] != basis:
            known = self._made[name] = basis, make(*parts)
        made: _Made = known[1]
        return made


class SharedViews:
    """The views of one update at a table that has dealt. Use them on one thread only."""

    def __init__(self, state: TableState, game: GameRecord) -> None:
        self._state, self._game, self._kept = state, game, _kept_for(state, game)
        # While a game runs, the surroundings outlast a version. Between games, they do not.
        rows = state.running or state.row.version, state.lasting_values()
        self._around = self._kept.part("surroundings", rows, _Surroundings, state)
        players, is_open = game.players_by_seat, game.rules.open_cards
        self._players = {number: players[number] for number in self._around.dealt_in}
        self._shown = [each.seat for each in game.players if is_open or each.has_shown]

        stage = game.boards, game.pots, game.winners, game.had_showdown, game.is_over, game.rabbit
        fields, self._summary = self._kept.part("stage", (stage, self._shown), _stage_of, game)
        turn = fields_of(turn_view(state, game))
        self._pieces = [plain(b'%b,%b,%b,"seats":[' % (self._around.fields, fields, turn))]
        self._hands: dict[int, Piece] = {}
        for seat in self._around.seats:
            player = self._players.get(number := seat["seat"])
            basis = self._around, player, game.boards, game.is_over
            opening, self._hands[number] = self._kept.part(number, basis, self._seat, seat, player)
            self._pieces += opening, self._hands[number]
        self._pieces += plain(b'],"rounds":'), *self._kept.log.up_to(game)

    def of(self, player_id: int | None) -> bytes | None:
        """The view's fields. None for a viewer who needs the plain `view_of`."""
        state = self._state
        if not (visitor := self._around.visitor(state, player_id)):
            return None
        visible, you = {visitor.sees, *self._shown}, b"null"
        if number := visitor.seat:
            own = fields_of(own_view(state, state.seats[number], self._players.get(number)))
            covered, owner, uncovered = self._hands[number]
            you = b"{%b,%b" % (own, uncovered if owner in visible else covered)
        summary = self._summary
        if self._game.is_over and visitor.sees and visitor.sees not in self._shown:
            summary = _with_own_result(summary, self._game, self._players[visitor.sees])
        table = joined(self._pieces, visible), orjson.dumps(summary), visitor.requests
        return _VIEW % (state.row.version, *table, you, visitor.fields)

    def _seat(self, seat: Json, player: PlayerRecord | None) -> tuple[Piece, Piece]:
        """A seat up to its hand, and then its hand, which changes less often."""
        game, hand = self._game, plain(_NO_HAND)
        comma = b"" if seat is self._around.seats[0] else b","
        if player:
            seat = seat | player_view(game, player_seen(player, ()))
            basis = player.hand, player.has_folded, game.boards
            hand = self._kept.part(("hand", player.seat), basis, _hand_of, game, player)
        return plain(b"%b{%b," % (comma, fields_of(seat))), hand


def _kept_for(state: TableState, game: GameRecord) -> _Kept:
    """Starts afresh with a new `Setup`, as after a call-off or an agreement to run it twice."""
    kept: _Kept | None = state.kept_by_views.get("game")
    if not kept or kept.setup is not game.setup:
        kept = state.kept_by_views["game"] = _Kept(game)
    return kept


def _stage_of(game: GameRecord) -> tuple[bytes, list[Json]]:
    stage = stage_view(seen_by(Viewer(open_cards=game.rules.open_cards), game))
    summary = stage.pop("summary")
    return fields_of(stage), summary


def _hand_of(game: GameRecord, player: PlayerRecord) -> Piece:
    return _NO_HAND, player.seat, fields_of(hands_json(game, player)) + b"}"


def _with_own_result(summary: list[Json], game: GameRecord, player: PlayerRecord) -> list[Json]:
    def with_hand(row: Json) -> Json:
        return result_row(game, player) if row["player"] == player.name and "cards" in row else row

    return [part | {"rows": list(map(with_hand, part["rows"]))} for part in summary]
