from functools import cached_property

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.engine import Level, Stakes
from games.formats.names import MAX_NAME_LENGTH
from games.models.players.chat import Line
from games.models.players.player import HASH_LENGTH, Player
from games.models.table import Table
from games.tournaments.prizes import usual_payouts

MAX_PLAYERS = 1000


class Tournament(models.Model):
    """Its tables play the hands. This row has what they share: the clock and the prizes.

    Stacks and blinds are whole chips. The buy-in and the prizes are cents.
    """

    class Ending(models.TextChoices):
        WON = "won", "One player has won"
        DEAL = "deal", "The last players made a deal"
        ENDED_BY_HOST = "ended_by_host", "Ended by its host"
        CLOSED_BY_ADMIN = "closed_by_admin", "Closed by the admin"
        ABANDONED = "abandoned", "Closed because nobody came"

    id = models.CharField(primary_key=True, max_length=20, editable=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    host = models.ForeignKey(Player, models.PROTECT, related_name="hosted_tournaments")
    club = models.ForeignKey(
        "Club", models.PROTECT, null=True, blank=True, related_name="tournaments", editable=False
    )
    maker = models.CharField(
        max_length=HASH_LENGTH, blank=True, editable=False, help_text="As a table's"
    )
    seats = models.PositiveSmallIntegerField(help_text="At each table")
    money = models.PositiveBigIntegerField("starting stack")
    table_settings = models.JSONField(help_text="The other settings that its tables get")
    structure = models.JSONField(help_text="Its levels")
    buy_in = models.PositiveBigIntegerField(default=0, help_text="In cents")
    chosen_payouts = models.JSONField(
        default=list, blank=True, help_text="Percentages. With none, they follow the entries"
    )
    late_levels = models.PositiveSmallIntegerField(default=0, help_text="Entry is open for these")
    re_entries = models.PositiveSmallIntegerField(default=0, help_text="For each player")
    approves_buy_ins = models.BooleanField(default=False)
    starts_at = models.DateTimeField(null=True, blank=True)

    status = models.CharField(max_length=16, choices=Table.Status, default=Table.Status.WAITING)
    ending = models.CharField(max_length=32, choices=Ending, blank=True)
    failure = models.TextField(blank=True, help_text="The error that paused it")
    pause_reason = models.CharField(max_length=16, choices=Table.PauseReason, blank=True)
    version = models.PositiveBigIntegerField(default=0, help_text="Grows with every step")
    n_players = models.PositiveSmallIntegerField("players", default=0)
    n_entries = models.PositiveIntegerField("entries", default=0, help_text="With re-entries")
    n_tables = models.PositiveIntegerField(default=0, help_text="All that it has opened")
    chips_in_play = models.PositiveBigIntegerField(default=0)
    table_sizes = models.JSONField(
        default=dict, blank=True, help_text="The players at each table that is in play"
    )
    chat_lines = models.PositiveIntegerField(default=0)

    level_number = models.PositiveSmallIntegerField("level", default=1)
    seconds_left = models.FloatField(null=True, blank=True, help_text="In a level that has a time")
    break_seconds = models.FloatField(default=0, help_text="Left of a break that is due or on")
    is_on_break = models.BooleanField(default=False)
    ticked_at = models.DateTimeField(default=timezone.now, help_text="When those were counted")
    posted_clock = models.JSONField(
        default=dict, blank=True, editable=False, help_text="As its tables were last told it"
    )
    due_at = models.DateTimeField("next step", null=True, blank=True)

    successor = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="+", editable=False
    )
    is_being_deleted = models.BooleanField(default=False, editable=False)
    created_at = models.DateTimeField("created", auto_now_add=True)
    started_at = models.DateTimeField("started", null=True, blank=True)
    finished_at = models.DateTimeField("finished", null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(
                name="tournament_due", fields=["due_at"], condition=Q(due_at__isnull=False)
            ),
            models.Index(name="tournament_by_maker", fields=["maker", "finished_at"]),
        ]
        constraints = [
            models.CheckConstraint(
                name="tournament_field_fits", condition=Q(n_players__lte=MAX_PLAYERS)
            ),
            models.CheckConstraint(
                name="tournament_ending_only_if_finished",
                condition=Q(~Q(ending=""), status="finished", finished_at__isnull=False)
                | Q(status__in=["waiting", "running", "paused"], ending="", finished_at=None),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/tournaments/{self.id}/"

    @property
    def is_finished(self) -> bool:
        return self.status == Table.Status.FINISHED

    @cached_property
    def levels(self) -> list[Level]:
        return [Level(**each | {"stakes": Stakes(**each["stakes"])}) for each in self.structure]

    @property
    def level(self) -> Level:
        return self.levels[self.level_number - 1]

    @property
    def is_last_level(self) -> bool:
        return self.level_number == len(self.structure)

    @property
    def players_left(self) -> int:
        return sum(self.table_sizes.values()) if self.started_at else self.n_players

    @property
    def prize_pool(self) -> int:
        return self.buy_in * self.n_entries

    @property
    def payouts(self) -> tuple[float, ...]:
        """With more prizes than players, the rest are shared in proportion."""
        return tuple((self.chosen_payouts or usual_payouts(self.n_entries))[: self.n_players or 1])

    @property
    def is_hand_for_hand(self) -> bool:
        return len(self.table_sizes) > 1 and self.players_left == len(self.payouts) + 1

    @property
    def is_entry_open(self) -> bool:
        """Late entry also ends with the first prize that is won, since it would change that."""
        if self.is_finished or not self.started_at:
            return not self.is_finished
        return self.level_number <= self.late_levels and self.players_left >= len(self.payouts)


class Entry(models.Model):
    """A player in a tournament. Each of their seats points here, and the present one has the stack.

    A re-entry is another buy-in on the same row.
    """

    class Request(models.TextChoices):
        ASKED = "asked"
        DECLINED = "declined"

    class Move(models.TextChoices):
        BALANCE = "balance", "to balance the tables"
        TABLE_BROKEN = "table_broken", "because the table was broken up"
        FINAL_TABLE = "final_table", "for the final table"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    strategy = models.CharField(max_length=32, blank=True, help_text="Empty for a person")
    is_program = models.BooleanField(default=False, help_text="A guest's bot, on a socket")
    request = models.CharField(max_length=16, choices=Request, blank=True)
    buy_ins = models.PositiveSmallIntegerField(default=0, help_text="0 until they are let in")
    last_move = models.CharField(max_length=16, choices=Move, blank=True)
    agrees_to_deal = models.BooleanField(default=False)
    is_muted = models.BooleanField(default=False)
    is_removed = models.BooleanField(default=False)

    place = models.PositiveSmallIntegerField(null=True, blank=True)
    prize = models.PositiveBigIntegerField(null=True, blank=True, help_text="In cents")
    left_with = models.PositiveBigIntegerField(default=0, help_text="Chips taken out of play")

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(name="entry_one_per_player", fields=["tournament", "player"]),
            models.UniqueConstraint(name="entry_name_unique", fields=["tournament", "name"]),
            models.CheckConstraint(
                name="entry_place_has_prize",
                condition=Q(place=None, prize=None) | Q(place__isnull=False, prize__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_bot(self) -> bool:
        return bool(self.strategy) or self.is_program

    @property
    def is_in(self) -> bool:
        """Whether they have entered, and have not been knocked out."""
        return self.buy_ins > 0 and self.place is None


class TournamentLine(Line):
    """A line of the chat on a tournament's own page."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="chat", db_index=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="tournament_line_unique", fields=["tournament", "number"])
        ]
