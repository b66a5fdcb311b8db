"""The game record as JSON, for the API and `play --json`. docs/api.md describes it."""

from typing import Any

from games.engine import Cards, GameRecord, HandRecord, PlayerRecord

Json = dict[str, Any]


def game_json(game: GameRecord) -> Json:
    return {
        "number": game.number,
        "board": cards_json(game.board),
        "players": [_player_json(player) for player in game.players],
        "rounds": rounds_json(game),
        "winners": [player.name for player in game.winners],
        "showdown": game.had_showdown,
    }


def rounds_json(game: GameRecord) -> list[Json]:
    players = game.players_by_seat
    return [
        {
            "number": round_.number,
            "board": cards_json(round_.board),
            "actions": [
                {
                    "player": players[action.seat].name,
                    "action": action.kind.value,
                    "amount": action.amount,
                    "rank": action.rank,
                }
                for action in round_.actions
            ],
        }
        for round_ in game.rounds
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


def _player_json(player: PlayerRecord) -> Json:
    return {
        "seat": player.seat,
        "name": player.name,
        **hand_json(player.hand),
        "money_before": player.money_before,
        "money_after": player.money,
    }
