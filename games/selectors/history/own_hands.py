"""The hands that a player may study: their own, wherever they may see the cards."""

from dataclasses import dataclass

from django.db.models import F, Prefetch, Q, QuerySet

from games.engine import Amount
from games.models import Claim, Hand, Mistake, Round, Seat, StudiedHand, Table
from games.review.mistakes import VERSION
from games.review.positions import Position
from games.selectors.players.visibility import reviewable_by


def readable_tables(player_id: int | None) -> QuerySet[Table]:
    return Table.objects.filter(reviewable_by(player_id), is_being_deleted=False)


def tables_of_session(table: Table, player_id: int | None) -> QuerySet[Table]:
    """A tournament moves its players from table to table."""
    same = Q(tournament=table.tournament_id) if table.tournament_id else Q(pk=table.pk)
    return readable_tables(player_id).filter(same)


class OwnHands:
    """The rule is `viewer_of`'s. To claim a name in somebody else's upload opens no card."""

    def __init__(self, player_id: int | None, tables: QuerySet[Table]) -> None:
        names = Claim.objects.filter(player=player_id).exclude(name=None).values("name")
        played = Q(player=player_id) | Q(shared_with=player_id) if player_id else Q(pk=None)
        seats = Seat.objects.filter(played | Q(player__in=names))
        is_readable = tables.filter(pk__in=seats.values("table")).values("pk")
        self._seats = seats.filter(table__in=is_readable).values("pk")
        self._sees_hidden = seats.filter(played | Q(imported_by=player_id or 0)).values("pk")

    @property
    def listed(self) -> QuerySet[StudiedHand]:
        is_visible = Q(seat__in=self._sees_hidden) | Q(is_open=True)
        return StudiedHand.objects.filter(is_visible, seat__in=self._seats)

    @property
    def unlisted(self) -> QuerySet[Hand]:
        hands = Hand.objects.filter(seat__in=self._seats, game__number__gte=F("seat__first_game"))
        return hands.filter(studied=None, game__finished_at__isnull=False).exclude(cards="")


@dataclass(frozen=True)
class HandLine:
    studied: StudiedHand
    hand: Hand
    position: str
    boards: list[str]
    net: Amount | None
    pot: Amount

    @property
    def blinds(self) -> float:
        """The size of the win or loss, by which hands at different stakes are sorted."""
        return abs(self.studied.net_in_blinds or 0)


def with_games(hands: QuerySet[StudiedHand]) -> QuerySet[StudiedHand]:
    """Fetches what `line_of` needs, after the search, so that the search itself joins nothing."""
    whole = Hand.objects.select_related("game__table").defer("game__source")
    return hands.prefetch_related(Prefetch("hand", whole), "hand__game__rounds")


def line_of(studied: StudiedHand, round_: Round | None = None) -> HandLine:
    """With the board as it was in this round, or else at the end."""
    hand = studied.hand
    game, is_known = hand.game, studied.net_in_blinds is not None
    return HandLine(
        studied,
        hand,
        Position(studied.position).label if studied.position else "",
        (round_ or [*game.rounds.all()][-1]).boards,
        game.chip.dollars(hand.money_after - hand.money_before) if is_known else None,
        game.chip.dollars(game.pot_cents // game.chip.cents),
    )


def mistakes_in(hands: QuerySet[StudiedHand]) -> QuerySet[Mistake]:
    """The costliest first."""
    found = Mistake.objects.filter(studied__in=hands.filter(review_version=VERSION))
    return found.order_by("-cost_in_blinds", "studied", "action")
