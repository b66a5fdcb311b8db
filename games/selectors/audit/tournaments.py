"""Balances each tournament: its chips from table to table, its places, and its prizes."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice

from games.models import Entry, Seat, Tournament
from games.selectors.audit.finding import MOST_FINDINGS, Finding, as_damage
from games.selectors.reading import read_snapshot
from games.services.tournaments.results import prize_ladder


def audit_tournaments() -> Iterator[list[Finding]]:
    """The findings of each tournament. The audit of its tables follows the chips through hands."""
    tournaments = Tournament.objects.filter(is_being_deleted=False)
    for each in list(tournaments.order_by("pk").values_list("pk", flat=True)):
        with read_snapshot():
            try:
                row = tournaments.filter(pk=each).first()
                found = list(islice(_disagreements(row), MOST_FINDINGS)) if row else []
            except Exception as error:  # a damaged row can raise anything
                found = [as_damage(error)]
        yield [Finding(each, None, what, noun="tournament") for what in found]


def _disagreements(row: Tournament) -> Iterator[str]:
    entries = list(row.entries.filter(buy_ins__gt=0).order_by("pk"))
    counted = len(entries), sum(entry.buy_ins for entry in entries)
    if counted != (row.n_players, row.n_entries):
        yield f"it counts {row.n_players} players and {row.n_entries} entries, but has {counted}"
    if row.started_at:
        yield from _about_chips(row, entries)
        yield from _about_results(row, entries)


def _about_chips(row: Tournament, entries: list[Entry]) -> Iterator[str]:
    seats = list(Seat.objects.filter(table__tournament=row, taken_by=None).order_by("pk"))
    seats_of = defaultdict(list)
    for seat in seats:
        seats_of[seat.entry_id].append(seat)
    for entry in entries:
        yield from _about_player(row, entry, seats_of.pop(entry.pk, []))
    yield from (f"{own[0].name} has a seat but no entry" for own in seats_of.values())

    present = [seat for seat in seats if seat.is_present]
    in_play, taken_out = sum(s.money for s in present), sum(e.left_with for e in entries)
    if in_play + taken_out != (bought := row.n_entries * row.money):
        yield f"its players hold {in_play + taken_out} chips, but bought {bought}"
    if in_play != row.chips_in_play:
        yield f"it counts {row.chips_in_play} chips in play, but its tables have {in_play}"
    if not row.is_finished and Counter(s.table_id for s in present) != Counter(row.table_sizes):
        yield "its tables do not have the players that it counts"


def _about_player(row: Tournament, entry: Entry, seats: list[Seat]) -> Iterator[str]:
    """Each seat begins with what the one before it ended with or, after a bust, a new stack."""
    stack = buy_ins = 0
    for seat in seats:
        buy_ins += not stack
        if seat.brought != (due := stack or row.money):
            yield f"{entry.name} sat down with {seat.brought}, but had {due}"
        stack = seat.money
    if buy_ins != entry.buy_ins:
        yield f"{entry.name} paid for {entry.buy_ins} stacks, but had {buy_ins}"
    held = sum(seat.is_present for seat in seats)
    if held > 1 or (held != entry.is_in and not row.is_finished):
        yield f"{entry.name} is {'in' if entry.is_in else 'out'}, and has {held} seats"


def _about_results(row: Tournament, entries: list[Entry]) -> Iterator[str]:
    prizes_at = defaultdict(list)
    for entry in entries:
        if entry.place is not None:
            prizes_at[entry.place].append(entry.prize or 0)
    ladder, ahead = prize_ladder(row), sum(entry.is_in for entry in entries)
    is_deal = row.ending == Tournament.Ending.DEAL
    for place, paid in sorted(prizes_at.items()):
        if place != ahead + 1:
            yield f"place {place} has {ahead} players ahead of it"
        due = sum(ladder[ahead : ahead + len(paid)])
        if (sum(paid) != due and not is_deal) or max(paid) - min(paid) > 1:
            yield f"place {place} was paid {paid} cents, but its prizes come to {due}"
        ahead += len(paid)
    total = sum(map(sum, prizes_at.values()))
    if row.is_finished and total != row.prize_pool:
        yield f"its prizes come to {total} cents, but its buy-ins to {row.prize_pool}"
