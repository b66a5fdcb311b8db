"""Settling up after a tournament, and the tournaments that a guest is in."""

from dataclasses import dataclass
from functools import cached_property

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import F, Q, QuerySet

from games.engine import CENT
from games.models import Entry, Player, Tournament
from games.review.settle_up import Payment, among_themselves, payments
from games.selectors.players.visibility import outside_clubs_or_member
from games.selectors.tournaments.view import read_tournament


@dataclass(frozen=True)
class SettleUp:
    """Who pays whom, if nobody has paid a buy-in yet. Amounts are cents."""

    tournament: Tournament
    placed: list[Entry]
    """Best first. Empty until the tournament is over."""

    chip = CENT

    @property
    def people(self) -> list[Entry]:
        return [entry for entry in self.placed if not entry.is_bot]

    @property
    def about_bots(self) -> str:
        has_bots = self.tournament.buy_in and len(self.people) < len(self.placed)
        return "Bots are in no payment, so people settle only among themselves." if has_bots else ""

    def net(self, entry: Entry) -> int:
        return (entry.prize or 0) - entry.buy_ins * self.tournament.buy_in

    @cached_property
    def payments(self) -> list[Payment]:
        """As at a table, nobody pays a bot or is paid by one."""
        return payments(among_themselves([(each.name, self.net(each)) for each in self.people]))

    @property
    def text(self) -> str:
        """For a group chat. It leaves out the bots that won nothing."""
        listed = [entry for entry in self.placed if entry.prize or not entry.strategy]
        debts = [f"{p.payer} pays {p.payee} {CENT.text(p.amount)}" for p in self.payments]
        parts = (
            [f"Results: {self.tournament.name}"],
            [self._result(entry) for entry in listed],
            debts or ["Nobody owes anything."],
            [self.about_bots] if self.about_bots else [],
        )
        return "\n\n".join("\n".join(lines) for lines in parts if lines)

    def _result(self, entry: Entry) -> str:
        won = f", wins {CENT.text(entry.prize)}" if entry.prize else ""
        entries = f" ({entry.buy_ins} entries)" if entry.buy_ins > 1 else ""
        return f"{ordinal(entry.place)} {entry.name}{entries}{won}"


def settle_up(tournament_id: str) -> SettleUp:
    snapshot = read_tournament(tournament_id)
    is_over = snapshot.row.is_finished
    return SettleUp(snapshot.row, [each for each in snapshot.standings if is_over and each.place])


def tournaments_of(guest: Player) -> QuerySet[Tournament]:
    """Those that the guest hosts or has entered, with the unfinished ones first."""
    entered = guest.entries.filter(is_removed=False).values("tournament")
    own = Tournament.objects.filter(Q(host=guest) | Q(pk__in=entered))
    own = own.filter(outside_clubs_or_member(guest.pk))
    return own.order_by(F("finished_at").desc(nulls_first=True), "-created_at")
