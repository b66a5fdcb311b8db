"""A record's amounts in dollars. An imported game may not know a stack or a result."""

from games.engine import UNKNOWN_MONEY, Amount, Chip, GameRecord, PlayerRecord

MAX_CURRENCY_LENGTH = 16


def dollars(amount: Amount, currency: str = "") -> str:
    """Writes an amount that is in dollars already, such as a JSON record's."""
    return Chip(1, currency).text(round(100 * amount))


def blinds_in(game: GameRecord) -> str:
    """Such as $1/$2, or $2 for a game that has no small blind."""
    blinds = (game.rules.stakes.small_blind, game.rules.stakes.big_blind)
    return "/".join(game.chip.text(blind) for blind in blinds if blind)


def money_left(game: GameRecord, player: PlayerRecord, amount: int) -> Amount | None:
    return None if player.money_before == UNKNOWN_MONEY else game.chip.dollars(amount)


def money_before(game: GameRecord, player: PlayerRecord) -> Amount | None:
    return money_left(game, player, player.money_before)


def money_after(game: GameRecord, player: PlayerRecord) -> Amount | None:
    return money_left(game, player, player.money) if game.knows_result_of(player) else None


def net_of(game: GameRecord, player: PlayerRecord) -> Amount | None:
    return game.chip.dollars(player.net) if game.knows_result_of(player) else None
