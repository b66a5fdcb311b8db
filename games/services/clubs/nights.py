"""Copies a club's finished tables and tournaments into its books.

A page does this before it reads them, so the dealer never has to.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import F, Max, Q

from games.models import Alias, Club, Highlight, Night, NightResult, Player, Table, Tournament
from games.review.settle_up import among_themselves
from games.services.clubs.highlights import Candidate, candidates_at
from games.services.clubs.permissions import changing
from games.services.tables.results import winnings

DOLLARS = ("", "USD")


@dataclass(frozen=True)
class _Line:
    player: Player
    name: str
    result: NightResult
    settles: bool
    """Programs and imported players are in no payment."""


def record_nights(club: Club) -> None:
    finished = Q(finished_at__isnull=False, is_being_deleted=False)
    is_new = Q(night=None) | Q(night__n_hands__lt=F("game_number"))
    for table in club.tables.filter(finished, is_new, tournament=None):
        _record_table(club, table)
    for tournament in club.tournaments.filter(finished, night=None):
        _record_tournament(club, tournament)


def _record_table(club: Club, table: Table) -> None:
    night = Night(club=club, table=table, name=table.name, n_hands=table.game_number)
    last_deal = table.is_imported and table.games.aggregate(at=Max("started_at"))["at"]
    night.played_at = last_deal or table.finished_at or table.created_at
    lines = _imported_lines(table) if table.is_imported else _ledger_lines(table)
    _store(night, lines, candidates_at(table))


def _ledger_lines(table: Table) -> list[_Line]:
    won, cents = winnings(table, table.seats.select_related("player")), table.chip.cents
    nets = {seat: won[seat] - seat.brought for seat in won if not seat.is_built_in}
    lines = [
        _Line(seat.player, seat.name, NightResult(net_cents=nets[seat] * cents), not seat.is_bot)
        for seat in sorted(nets, key=lambda seat: (-nets[seat], seat.name))
    ]
    return _settled(lines, chip_cents=cents)


def _imported_lines(table: Table) -> list[_Line]:
    lines = []
    for tally in table.tallies.select_related("seat__player").defer("points"):
        player = tally.seat.player
        currency = "" if player.currency in DOLLARS else player.currency
        result = NightResult(net_cents=tally.net_cents, currency=currency)
        lines.append(_Line(player, tally.seat.name, result, settles=False))
    return lines


def _record_tournament(club: Club, tournament: Tournament) -> None:
    """A player gets a point for playing, and one for each player whom they outlasted."""
    placed = tournament.entries.filter(strategy="", place__isnull=False).order_by("place", "pk")
    entries, lines = list(placed.select_related("player")), []
    places = [entry.place or 0 for entry in entries]
    for entry, place in zip(entries, places, strict=True):
        net = (entry.prize or 0) - entry.buy_ins * tournament.buy_in
        points = 1 + sum(other > place for other in places)
        result = NightResult(net_cents=net, place=place, points=points)
        lines.append(_Line(entry.player, entry.name, result, not entry.is_bot))
    night = Night(club=club, tournament=tournament, name=tournament.name)
    night.played_at = tournament.finished_at or tournament.created_at
    _store(night, _settled(lines, chip_cents=1))


def _settled(lines: list[_Line], *, chip_cents: int) -> list[_Line]:
    """Fills in the debts as the night's own settle-up has them, in whole chips."""
    people = [line for line in lines if line.settles]
    nets = [(str(n), line.result.net_cents // chip_cents) for n, line in enumerate(people)]
    for line, (_, owed) in zip(people, among_themselves(nets), strict=True):
        line.result.owed_cents = owed * chip_cents
    return lines


def _store(night: Night, lines: Sequence[_Line], candidates: Iterable[Candidate] = ()) -> None:
    with changing(night.club_id) as club:
        earlier = Night.objects.filter(table=night.table, tournament=night.tournament)
        if earlier.filter(n_hands__gte=night.n_hands).exists():
            return  # another request was quicker
        earlier.delete()
        night.n_players = len({line.player.source_id or line.player.pk for line in lines})
        night.save()
        _attribute(club, lines)
        for line in lines:
            line.result.night = night
        NightResult.objects.bulk_create(line.result for line in lines)
        results = {line.player.pk: line.result for line in lines}
        Highlight.objects.bulk_create(
            Highlight(result=results[player], game=game, kind=kind, score=score, text=text)
            for kind, player, game, score, text in candidates
            if player in results
        )


def _attribute(club: Club, lines: Sequence[_Line]) -> None:
    """Gives each line its member or, if the player never was one, an alias."""
    everybody = club.members.all()
    members = {player: member for member in everybody for player in member.former_players}
    members |= {member.player_id: member for member in everybody}
    others = [line for line in lines if line.player.pk not in members]
    aliases = {alias.source_id: alias for alias in club.aliases.all()} if others else {}
    for line in lines:
        line.result.member = members.get(line.player.pk)
    for line in others:
        source_id = line.player.source_id or f"player:{line.player.pk}"
        new = Alias(club=club, source_id=source_id, name=line.name)
        line.result.alias = aliases.setdefault(source_id, new)
    Alias.objects.bulk_create(alias for alias in aliases.values() if alias.pk is None)
