"""Amounts in dollars, as people type and read them. An imported game may not know a stack."""

import re
import unicodedata

from games.engine import UNKNOWN_MONEY, Amount, Chip, GameRecord, PlayerRecord, PokerError
from games.engine.chip import CENT

MAX_CURRENCY_LENGTH = 16
MAX_TYPED_LENGTH = 24
MAX_TYPED_DIGITS = 12  # so that a float holds every cent

_UNIT = re.compile(r"\$ ?(.*)|(.*?) ?(?:\$|(c|¢|cents?))?", re.IGNORECASE)
_GROUPED = re.compile(r"([1-9]\d{0,2}([,. '])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d*))?", re.ASCII)
_PLAIN = re.compile(r"(?=.*\d)(\d*)()(?:[.,](\d*))?", re.ASCII)
_AMBIGUOUS = re.compile(r"[1-9]\d{0,2}\.\d{3}|0?[.,]\d\d0", re.ASCII)


def parse_amount(typed: str, chip: Chip = CENT) -> Amount:
    """Reads dollars from text such as .25, 0,25, 25c, $1,000 or 1.000,50. It never rounds.

    static/js/shared/amount.js does the same, and tests/cases/amounts.json holds both to it.
    """
    if len(typed) > MAX_TYPED_LENGTH:
        raise PokerError("that is too long for an amount")
    text = " ".join(unicodedata.normalize("NFKC", typed).split())
    if re.match(r"\$?[-\N{MINUS SIGN}]", text):
        raise PokerError("an amount cannot be negative")
    unit = _UNIT.fullmatch(text)
    number = (unit[1] or unit[2] or "") if unit else ""
    if _AMBIGUOUS.fullmatch(number):
        raise PokerError(f"{number} is ambiguous: type 1000 or 0.25")
    parts = _GROUPED.fullmatch(number) or _PLAIN.fullmatch(number)
    if not (unit and parts):
        raise PokerError("type an amount, such as 20 or 0.25")
    whole, decimals = re.sub(r"\D", "", parts[1]), (parts[3] or "").rstrip("0")
    places = 0 if unit[3] else 2
    if len(whole) > MAX_TYPED_DIGITS:
        raise PokerError("that is too long for an amount")
    if len(decimals) > places:
        raise PokerError(f"{text} is finer than a cent")
    cents = int("0" + whole + decimals.ljust(places, "0"))
    if cents % chip.cents:
        raise PokerError("this table plays in whole dollars")
    return CENT.dollars(cents)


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
