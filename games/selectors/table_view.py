"""A table as a viewer sees it now: all that a page needs, with no past events."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

from games.engine import GameRecord, PlayerRecord, seen_by
from games.formats.record import Json, cards_json, hand_json, rounds_json
from games.models import Seat
from games.selectors.standings import places
from games.selectors.viewers import watcher_of
from games.services.state import TableState, load_table


def read_view(table_id: str) -> Json:
    with _one_moment():
        state = load_table(table_id)
    return view_of(state)


def view_of(state: TableState) -> Json:
    table = state.row
    game = seen_by(watcher_of(table), state.record) if state.record else None
    place_of = places(state.seats.values())
    dealt_in = {each.seat: _player_view(game, each) for each in game.players} if game else {}
    return {
        "version": table.version,
        "table": {
            "id": table.id,
            "name": table.name,
            "rules": table.rules,
            "n_player": table.n_player,
            "n_games": table.n_games,
            "money": table.money,
            "threshold": table.threshold,
            "fixed_bet": table.fixed_bet,
            "open_cards": table.open_cards,
            "public": table.is_public,
            "demo": table.is_demo,
            "pace": table.pace,
            "speed": table.speed,
            "status": str(table.status),
            "ending": str(table.ending) or None,
            "failed": bool(table.failure),
            "next_table": table.successor_id,
            **_game_view(game),
            "seats": [
                _seat_view(seat, place_of[seat.number]) | dealt_in.get(seat.number, {})
                for seat in state.seats.values()
            ],
        },
        "you": None,
    }


def _game_view(game: GameRecord | None) -> Json:
    return {
        "game": game.number if game else 0,
        "game_over": bool(game and game.is_over),
        "board": cards_json(game.board) if game else [],
        "pot": game.staked if game and not game.is_over else 0,
        "to_act": game.to_act if game else None,
        "rounds": rounds_json(game) if game else [],
        "winners": [winner.name for winner in game.winners] if game else [],
        "showdown": bool(game and game.had_showdown),
    }


def _seat_view(seat: Seat, place: int) -> Json:
    """A seat that has no part in the latest game."""
    return {
        "seat": seat.number,
        "name": seat.name,
        "bot": bool(seat.strategy),
        "strategy": seat.strategy or None,
        "money": seat.money,
        "net": seat.net,
        "brought": seat.brought,
        "place": place,
        "out_in_game": seat.out_in_game,
        "in_game": False,
        "folded": False,
        "bet": 0,
        "staked": 0,
        "result": None,
        **hand_json(None),
    }


def _player_view(game: GameRecord, player: PlayerRecord) -> Json:
    this_round = () if game.is_over else game.rounds[-1].actions
    return {
        "money": player.money,
        "in_game": True,
        "folded": player.has_folded,
        "bet": sum(action.amount for action in this_round if action.seat == player.seat),
        "staked": player.staked,
        "result": player.net if game.is_over else None,
        **hand_json(player.hand),
    }


@contextmanager
def _one_moment() -> Iterator[None]:
    """Lets several queries see one state. `atomic()` would queue for SQLite's write lock."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
