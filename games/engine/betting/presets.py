"""The sizes of bet that a player is offered with one press."""

from games.engine.betting.actions import Legal
from games.engine.records.game import GameRecord

_MULTIPLES_OF_THE_BET = (2, 2.5, 3, 4)
_SHARES_OF_THE_POT = {"⅓ pot": 1 / 3, "½ pot": 1 / 2, "¾ pot": 3 / 4}
_DENOMINATIONS = (1, 5, 25, 100, 500, 2500, 10_000)


def presets(game: GameRecord, legal: Legal) -> dict[str, int]:
    """Totals for the round, by name, within the legal limits. The last is the maximum."""
    limits = legal.get("raise") or legal.get("bet")
    if not (limits and game.rules.has_blinds and game.to_act):
        return {}
    low, high, player = limits["min"], limits["max"], game.players_by_seat[game.to_act]
    can_go_all_in = high == player.bet + player.money
    if low == high and not can_go_all_in:
        return {}
    # A raise of the pot first calls, and then adds all that the pot holds with that call.
    pot = game.pot + legal.get("call", {}).get("amount", 0)
    sizes = _in_shares_of(pot, game) if game.board else _in_big_blinds(game, low, high)
    sizes |= {"Pot": game.highest_bet + pot} | ({"All-in": high} if can_go_all_in else {})
    return {name: max(low, min(size, high)) for name, size in sizes.items()}


def _in_big_blinds(game: GameRecord, low: int, high: int) -> dict[str, int]:
    """Up to three. A size that is not legal is left out, since its name would mislead."""
    big_blind, sizes = game.rules.stakes.big_blind, set()
    for multiple in _MULTIPLES_OF_THE_BET:
        size = multiple * game.highest_bet
        counts_halves = big_blind % 2 == 0 and size < 10 * big_blind
        sizes.add(_nearest(size, big_blind // 2 if counts_halves else big_blind))
    legal = sorted(size for size in sizes if low <= size < high)
    return {f"{size / big_blind:.10g} BB": size for size in legal[-3:]}


def _in_shares_of(pot: int, game: GameRecord) -> dict[str, int]:
    """Rounded to the largest chip in which both blinds could be paid."""
    blinds = (game.rules.stakes.small_blind, game.rules.stakes.big_blind)
    step = max(each for each in _DENOMINATIONS if not any(blind % each for blind in blinds))
    return {
        name: _nearest(game.highest_bet + share * pot, step)
        for name, share in _SHARES_OF_THE_POT.items()
    }


def _nearest(amount: float, step: int) -> int:
    return step * int(amount / step + 0.5)
