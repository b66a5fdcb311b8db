"""The parts of a table's view that a move can change: the game, the clock and the viewer's turn."""

from collections.abc import Mapping

from games.engine import Chip, GameRecord, PlayerRecord, presets
from games.formats.record import Json, blinds_json, cards_json, hands_json, summary_json
from games.models import Seat
from games.services.play.rabbit import can_hunt
from games.services.play.turn_clock import running_clock
from games.services.play.turns import can_show, open_turn
from games.services.tables.state import TableState


def game_view(game: GameRecord | None, rounds: list[Json]) -> Json:
    return {
        "game": game.number if game else 0,
        "game_over": bool(game and game.is_over),
        "board": cards_json(game.board) if game else [],
        "boards": [cards_json(board) for board in game.boards] if game else [[]],
        "pot": game.chip.dollars(game.pot) if game else 0,
        "to_act": game.to_act if game else None,
        "rounds": rounds,
        "summary": summary_json(game) if game else [],
        "winners": [winner.name for winner in game.winners] if game else [],
        "showdown": bool(game and game.had_showdown),
        "won": game.chip.dollars(game.won) if game else 0,
        **{"button": None, "stakes": None, "pots": []} | (blinds_json(game) if game else {}),
    }


def clock_view(state: TableState) -> Json | None:
    if clock := running_clock(state):
        return {"bank_from": clock.bank_from.timestamp(), "ends_at": clock.ends_at.timestamp()}
    return None


def player_view(game: GameRecord, player: PlayerRecord) -> Json:
    """What being dealt in changes in a seat's view."""
    dollars = game.chip.dollars
    part = {
        **(hands_json(game, player) if player.hand else {}),
        "in_game": True,
        "folded": player.has_folded,
        "shown": player.has_shown,
        "staked": dollars(player.staked),
    }
    if game.is_over:  # the seat has its money by now, and may have rebought
        return part | {"result": dollars(player.net)}
    return part | {"money": dollars(player.money), "bet": dollars(player.bet)}


def own_view(state: TableState, seat: Seat, player: PlayerRecord | None, hands: Json) -> Json:
    game, turn, chip = state.record, open_turn(state, seat), state.row.chip
    legal = {} if turn is None else state.legal
    to_call = game.to_call_for(player) if game and player else None
    return {
        "seat": seat.number,
        **hands,
        "turn": turn,
        "legal": {kind: _in_dollars(limits, chip) for kind, limits in legal.items()},
        "presets": _in_dollars(presets(game, legal), chip) if game and legal else {},
        "to_call": to_call and chip.dollars(to_call),
        "can_show": can_show(state, seat),
        "can_rabbit": can_hunt(state, seat),
        "top_up_to": seat.top_up_to and chip.dollars(seat.top_up_to),
    }


def _in_dollars(amounts: Mapping[str, int], chip: Chip) -> Json:
    return {name: chip.dollars(amount) for name, amount in amounts.items()}
