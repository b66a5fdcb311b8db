from collections.abc import Collection
from typing import TYPE_CHECKING

from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower

from games import engine
from games.formats.names import MAX_NAME_LENGTH
from games.models.players.player import Player
from games.models.table import Table

if TYPE_CHECKING:
    from games.models.play.game import Hand

_PRESENT = ["playing", "sitting_out", "leaving"]
IS_TAKEN = Q(status__in=_PRESENT)


class Seat(models.Model):
    """One session at a table, which is one player's for good. Its money is written as games end.

    The row outlasts the session, with the same number and name, because past games point at it.
    """

    class Status(models.TextChoices):
        PLAYING = "playing"
        SITTING_OUT = "sitting_out"
        LEAVING = "leaving"  # once the running game is over
        LEFT = "left"
        RETURNED = "returned"  # a later session has taken over this one's money and standing
        IMPORTED = "imported"  # a name and a position in imported games, with no money

    class Owed(models.TextChoices):
        POST = "post"
        WAIT = "wait"
        JUST_PAID = "just_paid"  # in the last game, before they left and sat down again

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="seats")
    entry = models.ForeignKey(
        "Entry", models.SET_NULL, null=True, blank=True, related_name="seats", editable=False
    )
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    strategy = models.CharField(max_length=32, blank=True, help_text="Empty for a person")
    is_program = models.BooleanField(default=False, help_text="A guest's bot, on a socket")
    status = models.CharField(max_length=16, choices=Status, default=Status.PLAYING)
    first_game = models.PositiveIntegerField(
        default=1, help_text="Earlier cards at this seat are not its player's to see"
    )
    left_at = models.DateTimeField(null=True, blank=True)
    continues = models.ForeignKey(
        "self",
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        help_text="The player's first session at this table, if this is a later one",
    )
    imported_by = models.ForeignKey(
        Player,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="Only they see the imported cards that were not shown",
    )
    taken_from = models.OneToOneField(
        "self",
        models.CASCADE,
        null=True,
        blank=True,
        related_name="taken_by",
        help_text="The session whose chips this one took over, by a seat link",
    )
    shared_with = models.ForeignKey(
        Player,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="Who took the seat by its player's own link, and so may see its cards",
    )
    has_played = models.BooleanField(default=False, help_text="Written when they leave")

    brought = models.BigIntegerField(help_text="Rebuys and corrections included")
    rebought = models.BigIntegerField(default=0)
    money = models.PositiveBigIntegerField()
    out_in_game = models.PositiveIntegerField(null=True, blank=True)
    out_with = models.PositiveBigIntegerField(default=0, help_text="Money before that game")
    top_up_to = models.PositiveBigIntegerField(null=True, blank=True, help_text="After this game")
    big_blind_owed = models.CharField(
        max_length=16, choices=Owed, blank=True, help_text="How a latecomer will pay it"
    )
    small_blind_owed = models.CharField(
        max_length=16, choices=Owed, blank=True, help_text="The same, for one that was missed"
    )

    straddles = models.BooleanField(default=False, help_text="Whenever they may")

    time_bank = models.FloatField(default=0, help_text="Seconds left")
    time_outs = models.PositiveSmallIntegerField(default=0, help_text="In a row")
    is_muted = models.BooleanField(default=False)
    is_barred = models.BooleanField(default=False, help_text="Removed by the host")

    link_hash = models.CharField(max_length=64, blank=True, editable=False)
    link_expires_at = models.DateTimeField(null=True, blank=True)
    is_link_from_host = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        indexes = [models.Index(Lower("name"), name="seat_by_name")]
        constraints = [
            models.UniqueConstraint(
                name="seat_taken_once", fields=["table", "number"], condition=IS_TAKEN
            ),
            models.UniqueConstraint(
                name="seat_name_unique", fields=["table", "name"], condition=IS_TAKEN
            ),
            models.UniqueConstraint(
                name="seat_one_per_player", fields=["table", "player"], condition=IS_TAKEN
            ),
            models.CheckConstraint(
                name="seat_number_fits", condition=Q(number__range=(1, engine.MAX_PLAYERS))
            ),
            models.CheckConstraint(
                name="seat_status_known",
                condition=Q(status__in=[*_PRESENT, "left", "returned", "imported"]),
            ),
            models.CheckConstraint(name="seat_bank_not_owed", condition=Q(time_bank__gte=0)),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def net(self) -> int:
        return self.money - self.brought

    @property
    def first_session_id(self) -> int:
        """The same for all the sessions on one line of the ledger, whoever played them."""
        return self.continues_id or self.pk

    @property
    def tally_key(self) -> tuple[str, int]:
        """Equal for the sessions that `same_player` finds together."""
        if self.status == self.Status.IMPORTED:
            return "player", self.player_id
        return "session", self.first_session_id

    @property
    def seen_by(self) -> tuple[int, int]:
        """The ids of the players who may see this session's cards."""
        return self.player_id, self.shared_with_id or self.player_id

    @property
    def is_built_in(self) -> bool:
        """Whether the server plays this seat. All others are guests, on a socket and a clock."""
        return bool(self.strategy)

    @property
    def is_bot(self) -> bool:
        return self.is_built_in or self.is_program

    @property
    def owes_big_blind(self) -> bool:
        return self.big_blind_owed in (self.Owed.POST, self.Owed.WAIT)

    @property
    def owes_blind(self) -> bool:
        return self.owes_big_blind or bool(self.small_blind_owed)

    @property
    def is_present(self) -> bool:
        return self.status in _PRESENT

    @property
    def is_in_standings(self) -> bool:
        """Those who have left stay in, if they played."""
        return self.is_present or (self.status == self.Status.LEFT and self.has_played)

    def hand_in(self, game: int) -> "models.QuerySet[Hand]":
        """This seat's hand in a game, even if a seat link has been used since."""
        sessions = Seat.objects.filter(same_player([self]), number=self.number)
        hands = self.hands.model.objects
        return hands.filter(seat__in=sessions, game__table=self.table_id, game__number=game)

    def was_ever_dealt_in(self) -> bool:
        """In this session, or in one that it carries on."""
        return self.has_played or self.hands.exists()


def same_player(seats: Collection[Seat]) -> Q:
    """Finds these seats, and the others of their players at the same table.

    It does not go by `player`, since a seat link passes a line of the standings on to another.
    The names in an imported file are the exception.
    """
    firsts = {seat.first_session_id for seat in seats}
    imported = {seat.player_id for seat in seats if seat.status == Seat.Status.IMPORTED}
    return Q(pk__in=firsts) | Q(continues__in=firsts) | Q(player__in=imported)
