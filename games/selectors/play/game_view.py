"""The parts of a table's view that a move can change: the game, the clock and the viewer's turn."""

from collections.abc import Mapping
from datetime import datetime

from games.engine import Chip, GameRecord, PlayerRecord, presets
from games.formats.record import Json, blinds_json, cards_json, summary_json
from games.models import Seat
from games.services.play.rabbit import can_hunt
from games.services.play.turn_clock import running_clock
from games.services.play.turns import can_show, open_turn
from games.services.tables.state import TableState


def stage_view(game: GameRecord | None) -> Json:
    """What the dealer's steps change in a game, and no bet does."""
    return {
        "game": game.number if game else 0,
        "game_over": bool(game and game.is_over),
        "board": cards_json(game.board) if game else [],
        "boards": [cards_json(board) for board in game.boards] if game else [[]],
        "summary": summary_json(game) if game else [],
        "winners": [winner.name for winner in game.winners] if game else [],
        "showdown": bool(game and game.had_showdown),
        "won": game.chip.dollars(game.won) if game else 0,
        **{"button": None, "stakes": None, "pots": []} | (blinds_json(game) if game else {}),
    }


def turn_view(state: TableState, game: GameRecord | None) -> Json:
    if game is None:
        return {"pot": 0, "to_act": None, "clock": None}
    view: Json = {"pot": game.chip.dollars(game.pot), "to_act": game.to_act, "clock": None}
    if clock := running_clock(state):
        bank_from, ends_at = map(datetime.timestamp, clock)
        view["clock"] = {"bank_from": bank_from, "ends_at": ends_at}
    return view


def player_view(game: GameRecord, player: PlayerRecord) -> Json:
    """What being dealt in changes in a seat's view, apart from its hand."""
    dollars = game.chip.dollars
    part = {
        "in_game": True,
        "folded": player.has_folded,
        "shown": player.has_shown,
        "staked": dollars(player.staked),
    }
    if game.is_over:  # the seat has its money by now, and may have rebought
        return part | {"result": dollars(player.net)}
    return part | {"money": dollars(player.money), "bet": dollars(player.bet)}


def own_view(state: TableState, seat: Seat, player: PlayerRecord | None) -> Json:
    """The viewer's own seat, apart from its hand."""
    game, turn = state.record, open_turn(state, seat)
    view: Json = {"seat": seat.number, "turn": turn, "legal": {}, "presets": {}, "to_call": None}
    if game and turn is not None:
        view["legal"] = {kind: _in_dollars(each, game.chip) for kind, each in state.legal.items()}
        view["presets"] = _in_dollars(presets(game, state.legal), game.chip)
    if game and player:
        view["to_call"] = (to_call := game.to_call_for(player)) and game.chip.dollars(to_call)
    return view | {
        "can_show": can_show(state, seat),
        "can_rabbit": can_hunt(state, seat),
        "top_up_to": seat.top_up_to and state.row.chip.dollars(seat.top_up_to),
    }


def _in_dollars(amounts: Mapping[str, int], chip: Chip) -> Json:
    return {name: chip.dollars(amount) for name, amount in amounts.items()}
