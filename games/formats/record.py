"""The game record as JSON, for the API and `play --json`. docs/api.md describes it."""

from typing import Any

from games.engine import DOLLAR, Cards, Chip, GameRecord, HandRecord, Move, PlayerRecord, Stakes
from games.formats.holdem_transcript import pot_name
from games.formats.money import money_after, money_before, net_of

Json = dict[str, Any]


def game_json(game: GameRecord) -> Json:
    return {
        "number": game.number,
        "board": cards_json(game.board),
        "players": [_player_json(game, player) for player in game.players],
        "rounds": rounds_json(game),
        "winners": [player.name for player in game.winners],
        "showdown": game.had_showdown,
        "rake": game.chip.dollars(game.rake),
        "currency": game.chip.currency or None,
        **holdem_json(game),
    }


def holdem_json(game: GameRecord) -> Json:
    """What a Hold'em game adds to the record."""
    if not game.rules.has_blinds:
        return {}
    players = game.players_by_seat
    return {
        "button": game.setup.positions.button,
        "stakes": stakes_json(game.rules.stakes, game.chip),
        "pots": [
            {
                "name": pot_name(game, number),
                "amount": game.chip.dollars(pot.amount),
                "players": [players[seat].name for seat in pot.seats],
                "winners": [
                    {
                        "player": players[share.seat].name,
                        "amount": game.chip.dollars(share.amount),
                    }
                    for share in pot.shares
                ],
            }
            for number, pot in enumerate(game.pots)
        ],
    }


def stakes_json(stakes: Stakes, chip: Chip = DOLLAR) -> Json:
    return {
        "small_blind": chip.dollars(stakes.small_blind),
        "big_blind": chip.dollars(stakes.big_blind),
        "ante": chip.dollars(stakes.ante),
        "big_blind_ante": stakes.is_big_blind_ante,
    }


def round_name(game: GameRecord, number: int) -> str:
    return game.rules.streets[number - 1].name


def rounds_json(game: GameRecord) -> list[Json]:
    return [
        {
            "number": round_.number,
            "name": round_name(game, round_.number),
            "board": cards_json(round_.board),
            "actions": [_move_json(game, move) for move in moves],
        }
        for round_, moves in game.moves()
    ]


def hand_json(hand: HandRecord | None) -> Json:
    if hand is None:
        return {"cards": None, "rank": None, "hand": None, "best_five": None}
    return {
        "cards": cards_json(hand.cards),
        "rank": hand.rank,
        "hand": hand.description,
        "best_five": cards_json(hand.best_five),
    }


def cards_json(cards: Cards) -> list[str]:
    return [str(card) for card in cards]


def _move_json(game: GameRecord, move: Move) -> Json:
    action = {
        "player": move.player.name,
        "action": move.action.kind.value,
        "amount": game.chip.dollars(move.action.amount),
        "rank": move.action.rank,
        "reason": move.action.reason or None,
    }
    if game.rules.has_blinds:
        action |= {"paid": game.chip.dollars(move.paid), "all_in": move.is_all_in}
    return action


def _player_json(game: GameRecord, player: PlayerRecord) -> Json:
    return {
        "seat": player.seat,
        "name": player.name,
        **hand_json(player.hand),
        "money_before": money_before(game, player),
        "money_after": money_after(game, player),
        "result": net_of(game, player),
    }
