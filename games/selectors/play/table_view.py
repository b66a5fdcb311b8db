"""A table as a viewer sees it now: all that a page needs, with no past events."""

from games.engine import Chip, GameRecord, first_hands, seen_by
from games.formats.record import Json, hand_json, hands_json, rounds_json, rules_json, stakes_json
from games.models import Seat
from games.models.declaration import VIEW
from games.models.settings import settings_in
from games.selectors.play.game_view import own_view, player_view, stage_view, turn_view
from games.selectors.play.request_views import (
    own_request_view,
    pending_view,
    requests_view,
    waiting_list_view,
)
from games.selectors.players.visibility import may_watch, viewer_of
from games.selectors.tables.standings import places
from games.selectors.tournaments.at_the_table import own_entry_view, tournament_view
from games.services.play.bot_limits import pause_reason
from games.services.play.house_rules import rules_trouble
from games.services.play.lineup import has_dealt_last_game, is_waiting_for_players
from games.services.play.options import next_bomb_pot_ante
from games.services.players.requests import seats_open_to
from games.services.tables.changes import upcoming_table
from games.services.tables.results import winnings
from games.services.tables.state import TableState

_SHOWN_SETTINGS = {each.key: name for name, each in settings_in(VIEW).items()}


def view_of(state: TableState, player_id: int | None = None) -> Json:
    if not may_watch(state, player_id):
        table = _shut_out_view(state)
        visitor = visitor_view(state, player_id, can_watch=False)
        return {"version": state.row.version, "table": table, "you": None, **visitor}
    game, dealt_in = state.record, state.dealt_in()
    if game:
        game = seen_by(viewer_of(state.row, player_id, game, dealt_in), game)
    own, you, seats = state.seat_of(player_id), None, []
    players = {each.number: game.players_by_seat[each.number] for each in dealt_in} if game else {}
    table = surroundings_view(state) | _game_view(state, game)
    for seat in table["seats"]:
        player = players.get(seat["seat"])
        hand = hands_json(game, player) if game and player else hand_json(None)
        seats.append(seat | (player_view(game, player) if game and player else {}) | hand)
        if own and own.number == seat["seat"]:
            you = own_view(state, own, player) | hand
    return {
        "version": state.row.version,
        "table": table | {"seats": seats, "requests": requests_view(state, player_id)},
        "you": you,
        **visitor_view(state, player_id, can_watch=True),
    }


def visitor_view(state: TableState, player_id: int | None, can_watch: bool) -> Json:
    """The fields that describe the viewer, whether or not they have a seat."""
    earlier = None if state.seat_of(player_id) else state.last_seat_of(player_id)
    return {
        "is_host": state.is_host(player_id),
        "is_removed": state.has_removed(player_id),
        "may_watch": can_watch,
        "left_with": state.row.chip.dollars(earlier.money) if earlier else None,
        "request": own_request_view(state, player_id),
        "entry": own_entry_view(state, player_id),
    }


def surroundings_view(state: TableState) -> Json:
    """The table without its game. No move changes it."""
    return _settings_view(state) | _people_view(state)


def _game_view(state: TableState, game: GameRecord | None) -> Json:
    return stage_view(game) | turn_view(state, game) | {"rounds": rounds_json(game) if game else []}


def _shut_out_view(state: TableState) -> Json:
    """The table as somebody sees it who may not watch, but can still sit down."""
    no_play: Json = {"seats": [], "left": [], "requests": [], "waiting_list": [], "chat_lines": 0}
    no_play |= {"host": None, "absent_host": None, "pending": None, "run_twice_asked": []}
    return _settings_view(state) | _game_view(state, None) | no_play


def _settings_view(state: TableState) -> Json:
    table, chip = state.row, state.row.chip
    return {
        "id": table.id,
        **{key: table.chosen(name) for key, name in _SHOWN_SETTINGS.items()},
        "chip": chip.dollars(1),
        **rules_json(state.record.rules if state.record else table.engine_rules()),
        "next_game": _next_game_view(state),
        "format": table.format or None,
        "tournament": tournament_view(table),
        "levels": [
            {"from_game": first, **stakes_json(each.stakes, chip)}
            for first, each in first_hands(table.levels)
        ],
        "buy_in": dict(zip(("min", "max"), map(chip.dollars, table.buy_in_range), strict=True)),
        "locked": table.is_locked,
        "demo": table.is_demo,
        "speed": table.speed,
        "status": str(table.status),
        "last_game": table.is_last_game,
        "bomb_pot_called": table.is_bomb_pot_called,
        "needs_players": is_waiting_for_players(state),
        "free_seats": seats_open_to(state, None),
        "removed": sum(seat.is_barred for seat in state.departed),
        "ending": str(table.ending) or None,
        "failed": bool(table.failure),
        "pause_reason": rules_trouble(state) or pause_reason(table),
        "next_table": table.successor_id if table.is_demo else None,
    }


def _next_game_view(state: TableState) -> Json | None:
    """The next deal, if it is a bomb pot or its variant or stakes differ from the latest's."""
    table, game = upcoming_table(state.row), state.record
    if not table.has_blinds or table.is_finished or has_dealt_last_game(table):
        return None
    rules, ante = table.engine_rules(table.game_number + 1), next_bomb_pot_ante(table)
    if not ante and (game is None or game.rules == rules):
        return None
    bomb_pot_ante = rules.chip.dollars(ante) if ante else None
    stakes = stakes_json(rules.stakes, rules.chip)
    return rules_json(rules) | {"stakes": stakes, "bomb_pot_ante": bomb_pot_ante}


def _people_view(state: TableState) -> Json:
    place_of, chip = places(state.row, state.everybody), state.row.chip
    prize_of = winnings(state.row, state.everybody) if state.row.payouts else {}
    host, absent_host = state.seat_of(state.row.host_id), state.seat_of(state.row.absent_host_id)
    return {
        "seats": [
            _seat_view(seat, place_of[seat], prize_of.get(seat), chip)
            for seat in state.seats.values()
        ],
        "left": [
            _standing_view(seat, at, prize_of.get(seat), chip)
            for seat, at in place_of.items()
            if not seat.is_present
        ],
        "run_twice_asked": state.row.run_twice_asked,
        "host": host and host.number,
        "absent_host": absent_host and absent_host.number,
        "chat_lines": state.row.chat_lines,
        "pending": pending_view(state.row),
        "waiting_list": waiting_list_view(state),
    }


def _standing_view(seat: Seat, place: int, prize: int | None, chip: Chip) -> Json:
    return {
        "seat": seat.number,
        "name": seat.name,
        "money": chip.dollars(seat.money),
        "net": chip.dollars(seat.net),
        "brought": chip.dollars(seat.brought),
        "place": place,
        "prize": prize and chip.dollars(prize),
        "out_in_game": seat.out_in_game,
    }


def _seat_view(seat: Seat, place: int, prize: int | None, chip: Chip) -> Json:
    """A seat as if it were not dealt in. `player_view` overrides the fields about the game."""
    return _standing_view(seat, place, prize, chip) | {
        "bot": seat.is_bot,
        "program": seat.is_program,
        "strategy": seat.strategy or None,
        "status": str(seat.status),
        "straddles": seat.straddles,
        "muted": seat.is_muted,
        "big_blind_owed": str(seat.big_blind_owed) if seat.owes_big_blind else None,
        "small_blind_owed": str(seat.small_blind_owed) or None,
        "in_game": False,
        "folded": False,
        "shown": False,
        "bet": 0,
        "staked": 0,
        "result": None,
    }
