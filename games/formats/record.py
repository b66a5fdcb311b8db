"""The game record as JSON, for the API and `play --json`. docs/api.md describes it."""

from typing import Any

from games.engine import (
    ROUND_NAMES,
    Cards,
    GameRecord,
    HandRecord,
    HoldemSetup,
    Move,
    PlayerRecord,
    Stakes,
)
from games.formats.holdem_transcript import pot_name
from games.formats.money import in_dollars, money_after, money_before, net_of

Json = dict[str, Any]


def game_json(game: GameRecord) -> Json:
    return {
        "number": game.number,
        "board": cards_json(game.board),
        "players": [_player_json(game, player) for player in game.players],
        "rounds": rounds_json(game),
        "winners": [player.name for player in game.winners],
        "showdown": game.had_showdown,
        "rake": in_dollars(game.rake, game.is_in_cents),
        "currency": game.currency or None,
        **holdem_json(game),
    }


def holdem_json(game: GameRecord) -> Json:
    """What a Hold'em game adds to the record."""
    if not isinstance(game.setup, HoldemSetup):
        return {}
    players = game.players_by_seat
    return {
        "button": game.setup.positions.button,
        "stakes": stakes_json(game.setup.stakes, game.is_in_cents),
        "pots": [
            {
                "name": pot_name(game, number),
                "amount": in_dollars(pot.amount, game.is_in_cents),
                "players": [players[seat].name for seat in pot.seats],
                "winners": [
                    {
                        "player": players[share.seat].name,
                        "amount": in_dollars(share.amount, game.is_in_cents),
                    }
                    for share in pot.shares
                ],
            }
            for number, pot in enumerate(game.pots)
        ],
    }


def stakes_json(stakes: Stakes, is_in_cents: bool = False) -> Json:
    return {
        "small_blind": in_dollars(stakes.small_blind, is_in_cents),
        "big_blind": in_dollars(stakes.big_blind, is_in_cents),
        "ante": in_dollars(stakes.ante, is_in_cents),
        "big_blind_ante": stakes.is_big_blind_ante,
    }


def round_name(game: GameRecord, number: int) -> str:
    return ROUND_NAMES[number - 1] if isinstance(game.setup, HoldemSetup) else f"round {number}"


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
        "amount": in_dollars(move.action.amount, game.is_in_cents),
        "rank": move.action.rank,
        "reason": move.action.reason or None,
    }
    if isinstance(game.setup, HoldemSetup):
        action |= {"paid": in_dollars(move.paid, game.is_in_cents), "all_in": move.is_all_in}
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
