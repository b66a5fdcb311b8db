"""Entering a tournament, entering it again, and leaving it."""

from django.db.models import F

from games import limits
from games.formats.names import name_key
from games.models import Entry, Player, Table, Tournament
from games.models.tournament import MAX_PLAYERS
from games.services.errors import RefusedError
from games.services.players.guests import remember_name
from games.services.players.seating import give_up_seat
from games.services.tournaments.floor import Floor
from games.services.tournaments.moves import seat_latecomer
from games.services.tournaments.permissions import (
    entry_of,
    require_entry,
    require_host,
    require_status,
    require_still_in,
)
from games.services.validation import require_player_name

ASKED, DECLINED = Entry.Request.ASKED, Entry.Request.DECLINED


def enter(floor: Floor, *, by: int | None, name: str | None = None, bot: bool = False) -> None:
    """Enters the caller, or asks the host to. Somebody who enters again keeps their name."""
    if by is None:
        message = "An entry needs a token or a cookie. In a browser, allow cookies and reload."
        raise RefusedError("unauthorized", message)
    row, entry = floor.row, entry_of(floor, by)
    if entry and entry.request == ASKED:
        message = "You have asked already, and the host has yet to answer."
        raise RefusedError("already_entered", message)
    if refusal := why_no_entry(row, entry):
        raise refusal
    entry = entry or Entry(tournament=row, player_id=by)
    if not entry.buy_ins:
        entry.name, entry.is_program = _free_name(floor, entry.player, name), bot
    if not row.approves_buy_ins or by == row.host_id:
        _admit(floor, entry)
    elif row.entries.filter(request=ASKED).count() >= limits.REQUESTS_A_TOURNAMENT:
        message = "Too many people are waiting for the host's answer. Try again later."
        raise RefusedError("tournament_full", message)
    else:
        entry.request = ASKED
        entry.save()


def why_no_entry(row: Tournament, entry: Entry | None) -> RefusedError | None:
    """`entry` is the player's own, if they have one."""
    if entry and entry.is_removed:
        return RefusedError("removed", "The host has removed you from this tournament.")
    if entry and entry.is_in and not row.is_finished:
        return RefusedError("already_entered", "You have entered already.")
    if not row.is_entry_open:
        cause = "is over" if row.is_finished else "has started, and takes no more entries"
        return RefusedError("entry_closed", f"This tournament {cause}.")
    if entry and entry.buy_ins:
        has_one_left = entry.buy_ins <= row.re_entries and not entry.left_with
        return None if has_one_left else RefusedError("no_re_entry", "You have no re-entry left.")
    if row.n_players >= MAX_PLAYERS:
        return RefusedError("tournament_full", f"A tournament takes {MAX_PLAYERS:,} players.")
    return None


def approve(floor: Floor, *, by: int | None, request: int, on: bool = True) -> None:
    require_host(floor, by, "approve entries to")
    if not (entry := floor.row.entries.filter(pk=request, request=ASKED).first()):
        raise RefusedError("stale_request", "That request has been answered or withdrawn.")
    if not on:
        entry.request = DECLINED
        entry.save()
    elif refusal := why_no_entry(floor.row, entry):
        raise refusal
    else:
        _admit(floor, entry)


def withdraw(floor: Floor, *, by: int | None) -> None:
    """Takes back a request or, before the start, an entry. After the start, it is to resign."""
    require_status(floor, "withdraw from")
    entry = entry_of(floor, by)
    if entry and entry.request:
        entry.request = ""
    else:
        _take_out(floor, entry := require_still_in(floor, by), "withdrew")
    if entry.buy_ins:
        entry.save()
    else:
        entry.delete()


def remove(floor: Floor, *, by: int | None, player: int) -> None:
    """`player` is the id of an entry. Whoever is removed cannot enter again."""
    require_host(floor, by, "remove a player from")
    entry = require_entry(floor, player)
    if entry.player_id == by:
        raise RefusedError("not_allowed", "That is your own entry. You can withdraw it.")
    if entry.is_removed:
        raise RefusedError("not_allowed", f"{entry.name} has been removed already.")
    entry.is_removed, entry.request = True, ""
    if entry.is_in:
        _take_out(floor, entry, "was removed by the host")
    entry.save()


def _admit(floor: Floor, entry: Entry) -> None:
    row, is_re_entry = floor.row, entry.buy_ins > 0
    if row.started_at:  # there is now one more player ahead of those who are out
        row.entries.filter(place__lte=entry.place or MAX_PLAYERS).update(place=F("place") + 1)
    row.n_players += not is_re_entry
    row.n_entries += 1
    row.chips_in_play += row.money
    entry.buy_ins += 1
    entry.place = entry.prize = None
    entry.request = entry.last_move = ""
    entry.agrees_to_deal = False
    entry.save()
    floor.announce(entry.name, "entered again" if is_re_entry else "entered")
    if is_re_entry:  # a new summary at their last table leads their pages to the new one
        floor.table(entry.seats.latest("pk").table_id)
    if row.started_at:
        seat_latecomer(floor, entry)


def _take_out(floor: Floor, entry: Entry, notice: str) -> None:
    """Before the start, the buy-in goes back. After it, they take the lowest open place."""
    row = floor.row
    floor.announce(entry.name, notice)
    if not row.started_at:
        entry.buy_ins = 0
        row.n_players -= 1
        row.n_entries -= 1
        row.chips_in_play -= row.money
        return
    table, seat = floor.seat_of(entry)
    seat.is_barred = entry.is_removed
    floor.record(table, *give_up_seat(table, seat, floor.now))
    if table.row.director_wait:
        floor.set_wait(table, Table.DirectorWait.REPORTED)


def _free_name(floor: Floor, player: Player, typed: str | None) -> str:
    """Somebody who typed no name gets their own, with a number if it is taken."""
    others = floor.row.entries.exclude(player=player).values_list("name", flat=True)
    taken = set(map(name_key, others))
    if typed is None:
        names = (player.name, *(f"{player.name[:58]} {n}" for n in range(2, len(taken) + 2)))
        return next(name for name in names if name_key(name) not in taken)
    name = require_player_name(typed)
    if name_key(name) in taken:
        raise RefusedError("name_taken", f"Somebody here is called {name}. Pick another name.")
    remember_name(player, name)
    return name
