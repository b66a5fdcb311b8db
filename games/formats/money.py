"""Amounts for people and programs. Only an imported game has cents, a currency or unknown money."""

from games.engine import UNKNOWN_MONEY, GameRecord, PlayerRecord, Stakes

Amount = int | float

CHIPS = "chips"
"""The currency of a tournament."""
MAX_CURRENCY_LENGTH = 16
SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "INR": "₹"}


def in_dollars(amount: int, is_in_cents: bool) -> Amount:
    if not is_in_cents:
        return amount
    return amount / 100 if amount % 100 else amount // 100


def figure(amount: Amount, separator: str = "") -> str:
    """Such as 60 or 0.50."""
    return f"{amount:{separator}}" if isinstance(amount, int) else f"{amount:{separator}.2f}"


def sign_of(currency: str) -> str:
    """What stands before an amount. Play money is written in dollars."""
    if currency == CHIPS:
        return ""
    spelled_out = f"{currency}\N{NO-BREAK SPACE}" if currency[-1:].isalnum() else currency
    return SIGNS.get(currency or "USD", spelled_out)


def dollars(amount: Amount, currency: str = "") -> str:
    return sign_of(currency) + figure(amount, ",")


def amount_in(game: GameRecord, amount: int) -> str:
    """One of the record's amounts, such as $1,200 or €0.50."""
    return dollars(in_dollars(amount, game.is_in_cents), game.currency)


def blinds_in(game: GameRecord, stakes: Stakes) -> str:
    """Such as $1/$2, or $2 for a game that has no small blind."""
    blinds = (stakes.small_blind, stakes.big_blind)
    return "/".join(amount_in(game, blind) for blind in blinds if blind)


def money_left(game: GameRecord, player: PlayerRecord, amount: int) -> Amount | None:
    is_known = player.money_before != UNKNOWN_MONEY
    return in_dollars(amount, game.is_in_cents) if is_known else None


def money_before(game: GameRecord, player: PlayerRecord) -> Amount | None:
    return money_left(game, player, player.money_before)


def money_after(game: GameRecord, player: PlayerRecord) -> Amount | None:
    return money_left(game, player, player.money) if game.knows_result_of(player) else None


def net_of(game: GameRecord, player: PlayerRecord) -> Amount | None:
    return in_dollars(player.net, game.is_in_cents) if game.knows_result_of(player) else None
