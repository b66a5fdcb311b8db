"""Writes the rows by which a player's hands are found, and stores their reviews."""

from collections import defaultdict
from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet

from games.engine import Rules
from games.models import Game, Hand, Mistake, StudiedHand
from games.review import mistakes
from games.review.positions import positions_at

HANDS_AT_A_TIME = 1000


def blind_of(rules: Rules) -> int:
    """The unit in which hands at different stakes are compared."""
    return rules.stakes.big_blind or rules.fixed_bet or 1


def list_hands(unlisted: QuerySet[Hand]) -> bool:
    """Gives the latest of them a `StudiedHand`. Returns whether more may be waiting."""
    latest = list(unlisted.order_by("-pk").values_list("pk", flat=True)[:HANDS_AT_A_TIME])
    hands = list(Hand.objects.filter(pk__in=latest).select_related("game").defer("game__source"))
    dealt_in = defaultdict(list)
    others = Hand.objects.filter(game__in={hand.game_id for hand in hands})
    for game_id, seat in others.values_list("game", "seat__number"):
        dealt_in[game_id].append(seat)
    rows = [_studied(hand, dealt_in[hand.game_id]) for hand in hands if dealt_in[hand.game_id]]
    StudiedHand.objects.bulk_create(rows, ignore_conflicts=True)  # another tab may be at it too
    return len(latest) == HANDS_AT_A_TIME


def _studied(hand: Hand, dealt_in: list[int]) -> StudiedHand:
    game, own = hand.game.record_of([], []), hand.record(hand.game.details)
    cards, blind = own.hand.cards if own.hand else (), blind_of(game.rules)
    positions = positions_at(game.setup.positions, dealt_in) if game.rules.has_blinds else {}
    return StudiedHand(
        hand_id=hand.pk,
        seat_id=hand.seat_id,
        played_at=hand.game.started_at,
        is_open=hand.has_shown or hand.game.open_cards,
        card_bits=sum(1 << card.index for card in cards),
        card_values="".join(sorted((f"{card.value:x}" for card in cards), reverse=True)[:8]),
        position=positions.get(own.seat, ""),
        at_showdown=game.had_showdown and not own.has_folded,
        net_in_blinds=own.net / blind if game.knows_result_of(own) else None,
        pot_in_blinds=hand.game.pot_cents / game.chip.cents / blind,
    )


def unreviewed(hands: QuerySet[StudiedHand]) -> QuerySet[StudiedHand]:
    return hands.filter(review_version__lt=mistakes.VERSION)


@transaction.atomic
def save_review(hand_id: int, game: Game, found: Sequence[mistakes.Mistake] | None) -> None:
    """`found` is None for a hand that cannot be judged."""
    blind = blind_of(game.engine_rules()) if found else 1
    rows = [
        Mistake(studied_id=hand_id, cost_in_blinds=each.cost / blind, **each._asdict())
        for each in found or ()
    ]
    is_first = unreviewed(StudiedHand.objects.filter(pk=hand_id)).update(
        review_version=mistakes.VERSION,
        is_judged=found is not None,
        cost_in_blinds=sum(row.cost_in_blinds for row in rows) if rows else None,
    )
    if is_first:
        Mistake.objects.filter(studied=hand_id).delete()
        Mistake.objects.bulk_create(rows)
