"""The game record as JSON, for the API and `play --json`."""

from typing import Any

from games.engine import (
    DOLLAR,
    Award,
    Cards,
    Chip,
    GameRecord,
    HandRecord,
    Move,
    PlayerRecord,
    Stakes,
    account_of,
)
from games.formats.money import money_after, money_before, net_of
from games.formats.wording import award_label, move_words, pot_name, round_name

Json = dict[str, Any]


def game_json(game: GameRecord) -> Json:
    return {
        "number": game.number,
        "rules": game.rules.name,
        "betting": game.rules.betting and game.rules.betting.name,
        "board": cards_json(game.board),
        "boards": [cards_json(game.board)],
        "players": [_player_json(game, player) for player in game.players],
        "rounds": rounds_json(game),
        "winners": [player.name for player in game.winners],
        "showdown": game.had_showdown,
        "rake": game.chip.dollars(game.rake),
        "currency": game.chip.currency or None,
        **blinds_json(game),
    }


def blinds_json(game: GameRecord) -> Json:
    """What a game with blinds adds to the record."""
    if not game.rules.has_blinds:
        return {}
    players = game.players_by_seat
    awards = account_of(game).awards if game.winners else []
    return {
        "button": game.setup.positions.button,
        "stakes": stakes_json(game.rules.stakes, game.chip),
        "pots": [
            {
                "name": pot_name(game, number),
                "amount": game.chip.dollars(pot.amount),
                "players": [players[seat].name for seat in pot.seats],
                "winners": [_award_json(game, each) for each in awards if each.pot == number],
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


def rounds_json(game: GameRecord) -> list[Json]:
    return [
        {
            "number": round_.number,
            "name": round_name(game, round_.number),
            "board": cards_json(round_.board),
            "actions": [_move_json(game, move) for move in moves],
        }
        for round_, moves in account_of(game).rounds
    ]


def hand_json(hand: HandRecord | None) -> Json:
    if hand is None:
        return {"cards": None, "rank": None, "hand": None, "best_five": None, "low": None}
    return {
        "cards": cards_json(hand.cards),
        "rank": hand.rank,
        "hand": hand.description,
        "best_five": cards_json(hand.best_five),
        "low": hand.low and hand.low.description,
        **({"low_five": cards_json(hand.low.best_five)} if hand.low else {}),
    }


def cards_json(cards: Cards) -> list[str]:
    return [str(card) for card in cards]


def _move_json(game: GameRecord, move: Move) -> Json:
    action = {
        "player": move.player.name,
        "action": move.action.kind.value,
        "amount": game.chip.dollars(move.action.amount),
        "words": move_words(game, move),
        "rank": move.action.rank,
        "reason": move.action.reason or None,
    }
    if game.rules.has_blinds:
        action |= {"paid": game.chip.dollars(move.paid), "all_in": move.is_all_in}
    return action


def _award_json(game: GameRecord, award: Award) -> Json:
    return {
        "player": award.player.name,
        "amount": game.chip.dollars(award.amount),
        "board": 0,
        "half": award.half.value,
        "label": award_label(game, award),
    }


def _player_json(game: GameRecord, player: PlayerRecord) -> Json:
    return {
        "seat": player.seat,
        "name": player.name,
        **hand_json(player.hand),
        "money_before": money_before(game, player),
        "money_after": money_after(game, player),
        "result": net_of(game, player),
    }
