"""The first two lines of a hand in PokerStars text, by which a tracker files it."""

from collections.abc import Iterator
from datetime import datetime
from zoneinfo import ZoneInfo

from games.engine import TOURNAMENT_CHIPS, GameRecord
from games.engine.chip import SIGNS
from games.formats.exported import ExportedGame
from games.formats.pokerstars_words import safe_name

_NUMERALS = {"L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}


def amount_text(game: GameRecord, amount: int) -> str:
    """A sign means real money, so only an imported game in a currency of PokerStars' has one."""
    return SIGNS.get(game.chip.currency, "") + game.chip.digits(amount)


def heading_of(exported: ExportedGame) -> Iterator[str]:
    game, table, setup = exported.record, exported.table, exported.record.setup
    stakes = game.rules.stakes
    blinds = f"{amount_text(game, stakes.small_blind)}/{amount_text(game, stakes.big_blind)}"
    seats = f"{table.n_player}-max"
    if exported.level or game.chip.currency == TOURNAMENT_CHIPS:
        number, level = exported.id - game.number, _roman(exported.level or 1)
        kind = f"Tournament #{number}, 0+0 Hold'em No Limit - Level {level} ({blinds})"
        place = f"'{number} 1' {seats}"
    elif game.chip.currency in SIGNS:
        kind = f" Hold'em No Limit ({blinds} {game.chip.currency})"
        place = f"'{safe_name(table.name)}' {seats}"
    else:
        kind = f" Hold'em No Limit ({blinds})"
        place = f"'{safe_name(table.name)}' {seats} (Play Money)"
    # Trackers read the last time as Eastern, whatever zone it names.
    eastern = exported.started_at.astimezone(ZoneInfo("America/New_York"))
    times = f"{_time(exported.started_at)} UTC [{_time(eastern)} ET]"
    yield f"PokerStars Hand #{exported.id}: {kind} - {times}"
    yield f"Table {place} Seat #{setup.positions.button} is the button"


def _time(at: datetime) -> str:
    return f"{at:%Y/%m/%d} {at.hour}:{at:%M:%S}"


def _roman(number: int) -> str:
    text = ""
    for numeral, value in _NUMERALS.items():
        times, number = divmod(number, value)
        text += numeral * times
    return text
