"""Turns a host's choices into a tournament: fills in defaults, and refuses what cannot work."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from typing import Any

from django.utils import timezone

from games.engine import CENT, Amount, HoldemRules, Level, Stakes
from games.models import Table, Tournament
from games.models.declaration import SIT_AND_GO
from games.models.settings import GAMES_PER_LEVEL, MAX_MONEY
from games.models.table import new_table_id
from games.models.tournament import MAX_PLAYERS
from games.services.errors import InvalidError, SettingError
from games.services.tables.settings import draft_table, variant_named
from games.services.validation import require_between, require_chips, require_name, require_payouts
from games.tournaments.seating import tables_needed
from games.tournaments.structure import ladder, suggest

SEATS, STACK, LEVEL_SECONDS, LATE_LEVELS = 9, 10_000, 600, 4
MAX_LEVELS, MAX_RE_ENTRIES, MAX_BUY_IN = 100, 100, 1_000_000
MAX_SECONDS = 24 * 60 * 60
FURTHEST_START = timedelta(days=366)

TypedLevel = Mapping[str, Any] | Sequence[Amount]
"""A level as a view shows it, or [small blind, big blind] with an optional ante."""


@dataclass(frozen=True)
class Draft:
    """A tournament that has been checked but not stored."""

    tournament: Tournament
    bots: int

    @property
    def n_tables(self) -> int:
        return tables_needed(self.bots or 1, self.tournament.seats)


def draft_tournament(
    *,
    name: str = "",
    seats: int | None = None,
    money: Amount = STACK,
    bots: int = 0,
    players: int | None = None,
    minutes: float | None = None,
    level_seconds: float | None = None,
    level_hands: int | None = None,
    levels: Sequence[TypedLevel] | None = None,
    big_blind_ante: bool = False,
    buy_in: Amount = 0,
    payouts: Sequence[float] | None = None,
    late_levels: int | None = None,
    re_entries: int = 0,
    starts_at: float | None = None,
    approve_buy_ins: bool = False,
    **table_settings: Any,
) -> Draft:
    """`table_settings` are a table's own, such as `rules` and `pace`. Amounts are dollars."""
    require_between("bots", bots, 0, MAX_PLAYERS)
    require_between("buy_in", buy_in, 0, MAX_BUY_IN)
    tournament = Tournament(
        id=new_table_id(),
        name=name.strip() and require_name(name),
        money=_whole_chips("money", money, least=2),
        table_settings={"rules": HoldemRules.name} | table_settings,
        buy_in=require_chips("buy_in", buy_in, CENT),
        chosen_payouts=[] if payouts is None else require_payouts(payouts, most_places=MAX_PLAYERS),
        late_levels=_checked_late_levels(late_levels, re_entries),
        re_entries=re_entries,
        approves_buy_ins=approve_buy_ins,
        starts_at=None if starts_at is None else _checked_start(starts_at),
    )
    tournament.seats = _checked_seats(seats, tournament.table_settings)
    is_race = table_like(tournament).pace == 0  # too fast for a level of minutes to mean anything

    players = max(bots, SEATS) if players is None else players
    require_between("players", players, 2, MAX_PLAYERS)
    length = _level_length(level_seconds, level_hands)
    usual = length or ({"hands": GAMES_PER_LEVEL} if is_race else {"seconds": LEVEL_SECONDS})
    if levels is not None:
        structure = _typed_levels(levels, length, usual, big_blind_ante)
    elif minutes is None or length:
        stakes = ladder(players, tournament.money, big_blind_ante)
        structure = [Level(each, **usual) for each in stakes]
    else:
        require_between("minutes", minutes, 10, MAX_SECONDS // 60)
        structure = suggest(
            players=players, stack=tournament.money, minutes=minutes, big_blind_ante=big_blind_ante
        )
    _require_playable(structure, tournament.money)
    tournament.structure = [asdict(each) for each in structure]
    return Draft(tournament, bots)


def table_like(tournament: Tournament) -> Table:
    """An unsaved table with the tournament's settings. The director sets its stakes."""
    own = {"format": SIT_AND_GO, "n_player": tournament.seats, "money": tournament.money}
    return draft_table(**tournament.table_settings | own, games_per_level=None, bots=0).table


def _checked_seats(seats: int | None, settings: Mapping[str, Any]) -> int:
    variants = [variant_named(name) for name in settings.get("rotation") or [settings["rules"]]]
    if lacking := next((each for each in variants if not each.has_blinds), None):
        raise SettingError("rules", f"a tournament needs blinds, and {lacking.label} has none")
    if house := next((each for each in variants if each.is_house), None):
        raise SettingError("rules", f"house rules such as {house.label} are for single tables")
    most = min(each.max_players() for each in variants)
    seats = min(SEATS, most) if seats is None else seats
    require_between("seats", seats, 2, most)
    return seats


def _checked_late_levels(late_levels: int | None, re_entries: int) -> int:
    require_between("re_entries", re_entries, 0, MAX_RE_ENTRIES)
    if late_levels is None:
        return LATE_LEVELS if re_entries else 0
    require_between("late_levels", late_levels, 0, MAX_LEVELS)
    if re_entries and not late_levels:
        raise SettingError("re_entries", "re-entry needs at least one level of late entry")
    return late_levels


def _checked_start(seconds: float) -> datetime:
    now = timezone.now()
    if not now.timestamp() < seconds < (now + FURTHEST_START).timestamp():
        raise SettingError("starts_at", "the start must be in the future, and within a year")
    return datetime.fromtimestamp(seconds, UTC)


def _level_length(seconds: float | None, hands: int | None) -> dict[str, Any]:
    if seconds is not None and hands is not None:
        raise InvalidError("a level lasts a time or a number of hands, not both")
    if seconds is not None:
        require_between("a level's seconds", seconds, 0.1, MAX_SECONDS)
        return {"seconds": seconds}
    if hands is not None:
        require_between("a level's hands", hands, 1, 1000)
        return {"hands": hands}
    return {}


def _typed_levels(
    typed: Sequence[TypedLevel], chosen: dict[str, Any], usual: dict[str, Any], big_blind_ante: bool
) -> list[Level]:
    """A level's length is its own, or the `chosen` one, or a sit-and-go's, or the `usual` one."""
    require_between("the number of levels", len(typed), 1, MAX_LEVELS)
    named = [_with_names(each) for each in typed]
    levels = []
    for fields, following in pairwise([*named, {}]):
        length = _level_length(fields.get("seconds"), fields.get("hands")) or chosen
        if not length and fields.get("from_game") and following.get("from_game"):
            length = _level_length(None, following["from_game"] - fields["from_game"])
        require_between("break_seconds", rest := fields.get("break_seconds", 0), 0, MAX_SECONDS)
        levels.append(Level(_stakes(fields, big_blind_ante), **length or usual, break_seconds=rest))
    return levels


def _with_names(level: TypedLevel) -> Mapping[str, Any]:
    if isinstance(level, Mapping):
        return level
    if len(level) not in (2, 3):
        raise SettingError("levels", "a level is [small blind, big blind], and perhaps an ante")
    return dict(zip(("small_blind", "big_blind", "ante"), level, strict=False))


def _stakes(fields: Mapping[str, Any], big_blind_ante: bool) -> Stakes:
    small, big = (_whole_chips(name, fields[name]) for name in ("small_blind", "big_blind"))
    stakes = Stakes(small, big, _whole_chips("ante", fields.get("ante", 0), least=0))
    is_for_table = bool(stakes.ante and fields.get("big_blind_ante", big_blind_ante))
    return replace(stakes, is_big_blind_ante=is_for_table)


def _require_playable(levels: Sequence[Level], stack: int) -> None:
    if levels[0].stakes.big_blind > stack:
        raise SettingError("levels", "the first big blind is more than the starting stack")
    previous = 0
    for number, stakes in enumerate((each.stakes for each in levels), start=1):
        if stakes.small_blind > stakes.big_blind:
            raise SettingError("levels", f"level {number}'s small blind is more than its big blind")
        if stakes.big_blind < previous:
            raise SettingError("levels", f"level {number}'s big blind is less than the one before")
        previous = stakes.big_blind


def _whole_chips(field: str, amount: Amount, *, least: int = 1) -> int:
    require_between(field, amount, least, MAX_MONEY * (1 if field == "money" else MAX_PLAYERS))
    if amount % 1:
        raise InvalidError(f"{field} must be a whole number of chips, not {amount}")
    return int(amount)
