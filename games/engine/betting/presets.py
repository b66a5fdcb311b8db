"""The sizes of bet that a player is offered with one press."""

from games.engine.betting.actions import Legal
from games.engine.record import GameRecord


def presets(game: GameRecord, legal: Legal) -> dict[str, int]:
    """Totals for the round, by name, each brought within the legal limits."""
    limits = legal.get("raise") or legal.get("bet")
    if not (limits and game.rules.has_blinds):
        return {}
    big_blind = game.rules.stakes.big_blind
    # A raise of the pot first calls, and then adds all that the pot holds with that call.
    pot_once_called = game.pot + legal.get("call", {}).get("amount", 0)
    if not game.board and game.highest_bet <= big_blind:
        sizes = {"3 BB": 3 * big_blind, "4 BB": 4 * big_blind}
    else:
        sizes = {"Min": limits["min"], "½ pot": game.highest_bet + (pot_once_called + 1) // 2}
    sizes |= {"Pot": game.highest_bet + pot_once_called, "All-in": limits["max"]}
    return {name: max(limits["min"], min(size, limits["max"])) for name, size in sizes.items()}
