"""The host's changes to a table's settings. A change made during a hand waits for its end."""

from copy import copy
from datetime import datetime
from textwrap import shorten
from typing import Any

from django.db.models import F

from games.engine import STRUCTURES, Event
from games.models import LedgerEntry, Table
from games.models.declaration import API, KINDS
from games.models.players.chat import MAX_CHAT_LENGTH
from games.models.settings import SETTINGS, settings_in
from games.services import fast_sql
from games.services.errors import InvalidError
from games.services.play.lineup import is_closed_to_newcomers
from games.services.play.pacing import save_keeping_deadline, save_with_new_deadline
from games.services.players.chat import post_host_notice
from games.services.tables.events import TableEvent
from games.services.tables.permissions import require_host, require_not_closing
from games.services.tables.schema import NULL_IS_A_CHOICE
from games.services.tables.settings import draft_table, variant_named
from games.services.tables.state import TableState

Chosen = dict[str, Any]
"""Settings by their names in `SETTINGS`, with amounts in dollars."""

# The first of each pair cannot be more than the second.
_ORDERED = (
    ("small_blind", "big_blind"),
    ("min_buy_in", "money"),
    ("money", "max_buy_in"),
    ("min_buy_in", "max_buy_in"),
)
# A sit-and-go's levels and prizes are worked out from these.
_FIXED_BY_THE_START = (
    *("small_blind", "big_blind", "ante", "is_big_blind_ante", "games_per_level"),
    *("money", "n_player", "chip_size", "payouts"),
)
_SEAT_AMOUNTS = ("brought", "rebought", "money", "out_with", "top_up_to")


def configure(
    state: TableState, now: datetime, *, by: int | None, changes: Chosen, on: bool = True
) -> list[Event]:
    """`changes` add to those that wait already. `on=False` undoes all that wait."""
    require_host(state, by, "change the settings of")
    require_not_closing(state)
    if on != bool(changes):
        raise InvalidError("configure takes the settings to change, or else on: false")
    table = state.row
    after = _resolve(state, changes) if on else _settings_of(table)
    events: list[Event] = [TableEvent("configure")]
    if after["approves_buy_ins"] != table.approves_buy_ins:
        events.append(_switch_approval(state, now))
    changed = _differences(upcoming_settings(table), after)
    table.pending_settings = _differences(_settings_of(table), after)
    if changed:
        words = ". ".join(in_words(table, changed, after))
        said = f"changed the settings for the next {table.deal_noun}. {words}"
        said = said if on else "called off the changes to the settings"
        events.append(post_host_notice(state, shorten(said, MAX_CHAT_LENGTH), now))
    if state.is_mid_game:
        return save_keeping_deadline(state, now, *events)
    apply_pending_settings(state)
    save = save_with_new_deadline if "pace" in changed else save_keeping_deadline
    return save(state, now, *events)


def _switch_approval(state: TableState, now: datetime) -> Event:
    """Approval does not wait for the hand's end, or a removed player could slip in meanwhile."""
    table = state.row
    table.approves_buy_ins = not table.approves_buy_ins
    fast_sql.update(table, ["approves_buy_ins"])
    verb = "now approves" if table.approves_buy_ins else "no longer approves"
    return post_host_notice(state, f"{verb} each buy-in", now)


def upcoming_settings(table: Table) -> Chosen:
    return {**_settings_of(table), **table.pending_settings}


def changeable_settings(table: Table) -> list[str]:
    """The names of the settings that this table has, less those that are fixed by now."""
    fixed = ["format", *(_FIXED_BY_THE_START if is_closed_to_newcomers(table) else ())]
    fixed += [] if table.has_blinds else ["rules"]
    own = [name for name, each in settings_in(API).items() if table.kind in each.kinds]
    return [name for name in own if name not in fixed]


def apply_pending_settings(state: TableState) -> None:
    """Call it only between hands. Finished hands keep their own rules, chip and visibility."""
    table, changes = state.row, state.row.pending_settings
    if not changes:
        return
    old_chip = table.chip
    used = [*table.past_buy_ins, *map(old_chip.dollars, table.buy_in_range)]
    table.past_buy_ins = [min(used), max(used)]
    fast_sql.update(table, [*_take_up_pending(table), "past_buy_ins"])

    if table.chip != old_chip:
        _change_chips(state, old_chip.cents // table.chip.cents)
    if "time_bank" in changes:
        _set_at_every_seat(state, time_bank=table.time_bank)
    if "allows_straddles" in changes:
        _set_at_every_seat(state, straddles=False)


def upcoming_table(table: Table) -> Table:
    """The table as it will be for the next hand. If changes wait, it is an unsaved copy."""
    if not table.pending_settings:
        return table
    _take_up_pending(upcoming := copy(table))
    return upcoming


def _take_up_pending(table: Table) -> Chosen:
    """Changes the row in memory only, and returns all its settings."""
    chosen = upcoming_settings(table)
    if "rotation" in table.pending_settings:
        table.orbit = table.orbit_games_left = 0
    table.pending_settings, table.chip_size = {}, chosen["chip_size"]
    for name, value in chosen.items():
        is_amount = value and SETTINGS[name].is_amount
        setattr(table, name, table.chip.chips(value) if is_amount else value)
    return chosen


def in_words(table: Table, changes: Chosen, settings: Chosen) -> list[str]:
    """Such as "Blinds: $2/$4". `settings` are all of them, with the changes made."""
    blinds, words = ("small_blind", "big_blind"), []
    for name in filter(changes.__contains__, settings):
        if name in blinds:
            amounts = (_text(table, each, settings[each]) for each in blinds)
            words.append(f"Blinds: {'/'.join(amounts)}")
        elif not (name == "rules" and settings["rotation"]):
            words.append(f"{SETTINGS[name].label}: {_text(table, name, settings[name])}")
    return list(dict.fromkeys(words))


def _text(table: Table, name: str, value: Any) -> str:
    if name == "rules":
        return table.variant_named(value).label
    if name == "rotation":
        return ", ".join(table.variant_named(each).label for each in value) or "none"
    if name == "payouts":
        return ", ".join(f"{each:g}%" for each in value) or "the winner takes all"
    if name == "betting":
        return value.replace("_", " ") if value in STRUCTURES else "the game's usual"
    if name == "chip_size":
        return SETTINGS["money"].text(value)
    if isinstance(value, bool):
        return "on" if value else "off"
    return "none" if value is None else SETTINGS[name].text(value)


def _settings_of(table: Table) -> Chosen:
    return {name: table.chosen(name) for name in settings_in(API)}


def _differences(old: Chosen, new: Chosen) -> Chosen:
    return {name: value for name, value in new.items() if value != old[name]}


def _resolve(state: TableState, changes: Chosen) -> Chosen:
    """All the settings with these changes made, checked as a new table's are."""
    table = state.row
    _require_same_kind(table, changes)
    if not changes.get("name", table.name).strip():
        raise InvalidError("a table needs a name")
    if table.club_id and changes.get("is_public"):
        raise InvalidError("a club's table is never public")
    chosen = _merged(upcoming_settings(table), changes)
    chosen = {
        name: each for name, each in chosen.items() if each is not None or name in NULL_IS_A_CHOICE
    }
    if table.chip_size != 1 and chosen.get("chip_size") == 1:
        raise InvalidError("stacks may have cents by now, so the table cannot go back to dollars")
    drafted = draft_table(bots=0, **chosen).table
    after = _settings_of(drafted)
    _require_fits_table(state, after)
    if drafted.house_rules:  # those that it has already keep their version
        table.house_rules = drafted.house_rules | (table.house_rules or {})
        fast_sql.update(table, ["house_rules"])
    return after


def _merged(current: Chosen, changes: Chosen) -> Chosen:
    """A setting that was not sent stays as it is, unless it would clash with one that was.

    Then it is left out, and `draft_table` works it out again.
    """
    chosen = current | changes
    if "rules" in changes and "rotation" not in changes:
        chosen["rotation"] = []
    if current["chip_size"] == 1 and "chip_size" not in changes:
        del chosen["chip_size"]
    if chosen["ante"] == 0 and "is_big_blind_ante" not in changes:
        chosen["is_big_blind_ante"] = False
    for low, high in _ORDERED:
        if chosen[low] and chosen[high] and chosen[low] > chosen[high]:
            chosen |= {name: None for name in (low, high) if name not in changes}
    return chosen


def _require_same_kind(table: Table, changes: Chosen) -> None:
    has_blinds = variant_named(changes.get("rules", table.rules)).has_blinds
    if has_blinds != table.has_blinds or (changes.get("format") or table.format) != table.format:
        raise InvalidError(f"this table is for {KINDS[table.kind]}, and that cannot change")
    if changes.get("rotation") and not has_blinds:
        raise InvalidError(f"{KINDS[table.kind]} has no rotation")


def _require_fits_table(state: TableState, after: Chosen) -> None:
    table, n_player = state.row, after["n_player"]
    if n_player < len(state.seats):
        raise InvalidError(f"{len(state.seats)} seats are taken, which is more than {n_player}")
    if (last := max(state.seats, default=0)) > n_player:
        taken = f"{state.seats[last].name} has seat {last}"
        raise InvalidError(f"{taken}, and must leave it before the table can have {n_player} seats")
    if after["n_games"] and after["n_games"] < table.game_number:
        dealt = f"{table.game_number} {table.deal_noun}s have been dealt"
        raise InvalidError(f"{dealt}, so the table cannot end after {after['n_games']}")
    for name in _FIXED_BY_THE_START if is_closed_to_newcomers(table) else ():
        if after[name] != table.chosen(name):
            fixed = f"its {SETTINGS[name].label.lower()} cannot change"
            raise InvalidError(f"this sit-and-go has started, so {fixed}")


def _change_chips(state: TableState, factor: int) -> None:
    """Counts the seats and the ledger in a smaller chip."""
    state.row.seats.update(**{name: F(name) * factor for name in _SEAT_AMOUNTS})
    LedgerEntry.objects.filter(seat__table=state.row).update(amount=F("amount") * factor)
    for seat in state.everybody:
        for name in _SEAT_AMOUNTS:
            if amount := getattr(seat, name):
                setattr(seat, name, amount * factor)


def _set_at_every_seat(state: TableState, **values: object) -> None:
    state.row.seats.update(**values)
    for seat in state.everybody:
        vars(seat).update(values)
