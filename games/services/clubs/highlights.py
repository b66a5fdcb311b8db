"""Finds the hands of a night that could be records."""

from typing import NamedTuple

from django.db.models import Case, F, When
from django.utils.text import capfirst

from games.engine import CENT, Viewer, seen_by
from games.models import Game, Hand, Highlight, Table

Kind = Highlight.Kind


class Candidate(NamedTuple):
    kind: Highlight.Kind
    player_id: int
    game: Game
    score: int
    text: str


def candidates_at(table: Table) -> list[Candidate]:
    """A table without spectators has none, since the other members cannot open its replays."""
    if not table.allows_watchers:
        return []
    hands = Hand.objects.filter(game__table=table, seat__strategy="").select_related("game")
    chip_cents = Case(When(game__is_in_cents=True, then=1), default=100)
    in_dollars = hands.filter(game__currency__in=("", "USD")).annotate(
        lost=(F("money_before") - F("money_after")) * chip_cents
    )
    found = []
    if won := in_dollars.filter(has_won=True).order_by("-game__pot_cents", "lost", "pk").first():
        found.append(_amount(Kind.POT, won, won.game.pot_cents))
    if worst := in_dollars.filter(lost__gt=0).order_by("-lost", "pk").first():
        found.append(_amount(Kind.LOSS, worst, worst.lost))
    at_showdown = hands.filter(has_won=True, game__had_showdown=True, rank__isnull=False)
    if best := at_showdown.order_by("rank", "-game__pot_cents", "pk").first():
        found += _shown_hand(best)
    return found


def _amount(kind: Highlight.Kind, hand: Hand, cents: int) -> Candidate:
    return Candidate(kind, hand.seat.player_id, hand.game, cents, CENT.text(cents))


def _shown_hand(hand: Hand) -> list[Candidate]:
    """It is described as a spectator saw it, or not at all."""
    shown = seen_by(Viewer(), hand.game.record()).players_by_seat[hand.seat.number].hand
    if shown is None:
        return []
    text = capfirst(shown.description) or ""
    return [Candidate(Kind.HAND, hand.seat.player_id, hand.game, -int(shown.rank), text)]
