import zlib
from collections.abc import Iterable, Sequence
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from django.db import models
from django.db.models import Q
from django.urls import reverse

from games.engine import (
    STRUCTURES,
    VARIANTS,
    Chip,
    GameRecord,
    PlayerRecord,
    Rank,
    Rules,
    Setup,
    rules_from,
)
from games.formats.money import MAX_CURRENCY_LENGTH
from games.house_rules import variant_from
from games.house_rules.declaration import LONGEST_NAME, MOST_HOLE_CARDS
from games.models.play.game_json import load_cards, load_hand, load_pots, load_setup, load_stakes
from games.models.play.packing import Details
from games.models.players.seat import Seat
from games.models.table import Table

if TYPE_CHECKING:
    from games.models.play.round import Round

RANK_CHOICES = [(rank.value, rank.label.capitalize()) for rank in Rank]

SeatedHand = tuple[Seat, tuple[Any, ...]]
"""A hand's seat, and the values of its `RECORD_COLUMNS`."""


class Game(models.Model):
    """While it runs, a game is its deck, hands and actions. Once finished, also its results."""

    RECORD_RELATIONS = ("hands", "rounds")
    PACKED = ("packed", "checksum")

    table = models.ForeignKey(Table, models.CASCADE, related_name="games", db_index=False)
    number = models.PositiveIntegerField()

    # A game keeps the rules that it was dealt under, whatever its table's settings become.
    rules = models.CharField(max_length=LONGEST_NAME)
    house_rules = models.JSONField(null=True, blank=True, help_text="Their outline")
    betting = models.CharField(max_length=16, blank=True)
    fixed_bet = models.PositiveBigIntegerField(null=True, blank=True)
    open_cards = models.BooleanField()
    is_in_cents = models.BooleanField(default=False)
    currency = models.CharField(max_length=MAX_CURRENCY_LENGTH, blank=True)
    is_bomb_pot = models.BooleanField(default=False)

    first_seat = models.PositiveSmallIntegerField()
    deck = models.CharField(max_length=52, editable=False, help_text="A letter for each card")
    packed = models.BinaryField()  # its `details`
    checksum = models.PositiveIntegerField(null=True, editable=False)
    started_at = models.DateTimeField("started")

    finished_at = models.DateTimeField("finished", null=True, blank=True)
    pot_cents = models.PositiveBigIntegerField(default=0)
    had_showdown = models.BooleanField(default=False)
    winning_rank = models.PositiveSmallIntegerField(choices=RANK_CHOICES, null=True, blank=True)
    rabbit = models.JSONField(
        default=list, blank=True, help_text="The rest of each board, if shown"
    )
    is_counted = models.BooleanField(default=False, help_text="In its players' tallies")

    # An imported game has no deck. Its source is the text that it can be replayed from.
    source = models.TextField(blank=True, editable=False)
    fingerprint = models.CharField(max_length=64, null=True, editable=False)  # noqa: DJ001
    known_cards = models.CharField(max_length=100, blank=True, editable=False)

    class Meta:
        indexes = [
            # With the id and the pot in it, the admin's list is sorted and filtered from the index.
            models.Index(name="game_by_time", fields=["finished_at", "id", "pot_cents"]),
            models.Index(name="game_by_pot", fields=["pot_cents"]),
            models.Index(name="game_by_winning_rank", fields=["winning_rank", "finished_at"]),
            models.Index(name="game_by_rules", fields=["rules", "finished_at"]),
            models.Index(name="game_by_table_and_pot", fields=["table", "-pot_cents", "number"]),
            models.Index(
                name="game_by_fingerprint",
                fields=["fingerprint", "known_cards"],
                condition=Q(fingerprint__isnull=False),
            ),
            models.Index(
                name="game_uncounted", fields=["table", "number"], condition=Q(is_counted=False)
            ),
        ]
        constraints = [
            models.UniqueConstraint(name="game_number_unique", fields=["table", "number"]),
            models.UniqueConstraint(
                name="game_one_at_a_time", fields=["table"], condition=Q(finished_at__isnull=True)
            ),
            models.CheckConstraint(name="game_counts_from_one", condition=Q(number__gte=1)),
            models.CheckConstraint(name="game_rank_known", condition=Q(winning_rank__lte=9)),
        ]

    def __str__(self) -> str:
        return f"{self.variant.deal_noun().capitalize()} {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("replay", args=[self.table_id, self.number])

    @cached_property
    def details(self) -> Details:
        return Details.unpack(self.packed)

    def pack(self, details: Details) -> None:
        """Sets the `PACKED` columns. A failed checksum stays, so that play hides no damage."""
        was_intact = self.is_intact
        self.details, self.packed = details, details.pack()
        if was_intact:
            self.checksum = self._checksum()

    @property
    def is_intact(self) -> bool:
        """Lets `audit` find an altered bet or deck, even where the game is still legal."""
        return self.checksum in (None, self._checksum())

    def _checksum(self) -> int:
        return zlib.crc32(self.deck.encode() + self.packed) >> 1  # the column is signed

    @property
    def chip(self) -> Chip:
        return Chip(1 if self.is_in_cents else 100, self.currency)

    @property
    def variant(self) -> type[Rules]:
        return variant_from(self.house_rules) if self.house_rules else VARIANTS[self.rules]

    def engine_rules(self) -> Rules:
        return rules_from(
            self.variant,
            betting=STRUCTURES[self.betting] if self.betting else None,
            stakes=load_stakes(self.details.blinds),
            fixed_bet=self.fixed_bet,
            chip=self.chip,
            open_cards=self.open_cards,
        )

    @property
    def setup(self) -> Setup:
        return load_setup(self.first_seat, self.details.blinds)

    def record(self) -> GameRecord:
        """A finished game, from its stored results alone. Prefetch `RECORD_RELATIONS` first."""
        return self._record

    @cached_property
    def _record(self) -> GameRecord:
        return self.record_of(self.hands.all(), self.rounds.all())

    @cached_property
    def dealt_in(self) -> list[Seat]:
        return [hand.seat for hand in self.hands.all()]

    def take_rows(self, hands: Sequence[SeatedHand], rounds: Iterable["Round"]) -> None:
        """Makes `record` and `dealt_in` from rows that were read in place of a prefetch."""
        self._record, self.dealt_in = self._record_from(hands, rounds), [seat for seat, _ in hands]

    def record_of(self, hands: Iterable["Hand"], rounds: Iterable["Round"]) -> GameRecord:
        return self._record_from([(hand.seat, _record_columns(hand)) for hand in hands], rounds)

    def _record_from(self, hands: Iterable[SeatedHand], rounds: Iterable["Round"]) -> GameRecord:
        details = self.details
        players = [_player_record(seat, columns, details) for seat, columns in hands]
        return GameRecord(
            number=self.number,
            rules=self.engine_rules(),
            setup=self.setup,
            players=tuple(sorted(players, key=attrgetter("seat"))),
            rounds=tuple([round_.record(details) for round_ in rounds]),
            to_act=None,
            is_over=True,
            had_showdown=self.had_showdown,
            pots=load_pots(details.pots),
            rabbit=tuple(map(load_cards, self.rabbit)),
        )


class HandManager(models.Manager["Hand"]):
    def get_queryset(self) -> models.QuerySet["Hand"]:
        """Joins the seats, because SQLite refuses the query that prefetches a thousand."""
        return super().get_queryset().select_related("seat")


class Hand(models.Model):
    """One player's cards in one game. Written at the deal, and again when the game ends."""

    RECORD_COLUMNS = (
        *("cards", "rank", "money_before", "money_after", "staked"),
        *("has_folded", "has_shown", "has_won"),
    )

    game = models.ForeignKey(Game, models.CASCADE, related_name="hands", db_index=False)
    seat = models.ForeignKey(Seat, models.RESTRICT, related_name="hands")
    cards = models.CharField(
        max_length=MOST_HOLE_CARDS * 3, blank=True, help_text="Empty if unknown"
    )
    money_before = models.PositiveBigIntegerField()

    money_after = models.PositiveBigIntegerField()
    staked = models.PositiveBigIntegerField()
    rank = models.PositiveSmallIntegerField(choices=RANK_CHOICES, null=True, blank=True)
    acted_in = models.PositiveSmallIntegerField(
        default=0, help_text="Once the game is over, bit N is set if they acted in round N"
    )
    has_folded = models.BooleanField()
    has_shown = models.BooleanField()
    has_won = models.BooleanField()

    objects = HandManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="hand_one_per_seat", fields=["game", "seat"]),
            models.CheckConstraint(name="hand_rank_known", condition=Q(rank__lte=9)),
            models.CheckConstraint(
                name="hand_stakes_own_money",
                condition=Q(money_before__gte=1, staked__lte=models.F("money_before")),
            ),
            models.CheckConstraint(
                name="hand_folded_cannot_win", condition=~Q(has_folded=True, has_won=True)
            ),
        ]

    def __str__(self) -> str:
        return f"{self.seat}'s hand"

    def record(self, details: Details) -> PlayerRecord:
        return _player_record(self.seat, _record_columns(self), details)


_record_columns = attrgetter(*Hand.RECORD_COLUMNS)


def _player_record(seat: Seat, columns: tuple[Any, ...], details: Details) -> PlayerRecord:
    cards, rank, before, after, staked, has_folded, has_shown, has_won = columns
    number = seat.number
    hand = None if rank is None else load_hand(cards, rank, *details.hands[str(number)])
    return PlayerRecord(
        number, seat.name, hand, before, after, staked, has_folded, has_shown, has_won
    )
