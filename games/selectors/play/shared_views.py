"""A faster `view_of` for many viewers of one moment: the public part is built only once.

A player's view is the public view with their own hand put in. Tests compare it with `view_of`.
"""

from functools import cached_property

from games.engine import GameRecord, PlayerRecord
from games.formats.record import Json, hands_json, rank_json, result_row
from games.models import Seat
from games.selectors.play.request_views import with_requests
from games.selectors.play.table_view import (
    game_seen,
    own_view,
    players_here,
    table_view,
    view_of,
    visitor_view,
)
from games.selectors.players.visibility import may_watch, viewer_of
from games.services.tables.state import TableState


class SharedViews:
    """The views share their parts, so none may be changed."""

    def __init__(self, state: TableState) -> None:
        self._state = state

    def of(self, player_id: int | None) -> Json:
        state = self._state
        game = state.record
        viewer = game and viewer_of(state.row, player_id, game, self._dealt_in)
        if not may_watch(state, player_id) or (viewer and viewer.open_seats):
            return view_of(state, player_id)
        table, you = self._table, None
        if seat := state.seat_of(player_id):
            player = self._players.get(seat.number)
            if game and player and not player.hand:  # their hand is not in the public view
                player = game.players_by_seat[seat.number]
                table = _with_hand_of(player, table, game)
            you = own_view(state, seat, self._game, player)
        return {
            "version": state.row.version,
            "table": with_requests(table, state, player_id),
            "you": you,
            **visitor_view(state, player_id, can_watch=True),
        }

    @cached_property
    def _dealt_in(self) -> list[Seat]:
        return self._state.dealt_in()

    @cached_property
    def _game(self) -> GameRecord | None:
        return game_seen(self._state, None)

    @cached_property
    def _players(self) -> dict[int, PlayerRecord]:
        return players_here(self._state, self._game)

    @cached_property
    def _table(self) -> Json:
        return table_view(self._state, self._game, self._players)


def _with_hand_of(player: PlayerRecord, table: Json, game: GameRecord) -> Json:
    """Adds the player's cards, and what they held at each of their actions and in the result."""
    seats = [
        seat | hands_json(game, player) if seat["seat"] == player.seat else seat
        for seat in table["seats"]
    ]
    rounds = []
    for public, round_ in zip(table["rounds"], game.rounds, strict=True):
        actions = [
            seen | rank_json(game, round_, action) if action.seat == player.seat else seen
            for seen, action in zip(public["actions"], round_.actions, strict=True)
        ]
        rounds.append(public | {"actions": actions})

    def with_hand(row: Json) -> Json:
        return result_row(game, player) if row["player"] == player.name and "cards" in row else row

    summary = [part | {"rows": list(map(with_hand, part["rows"]))} for part in table["summary"]]
    return table | {"seats": seats, "rounds": rounds, "summary": summary}
