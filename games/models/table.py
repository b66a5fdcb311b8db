import secrets

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from games import engine
from games.models.players.player import HASH_LENGTH, Player
from games.models.settings import TableSettings
from games.tournaments.structure import sit_and_go


def new_table_id() -> str:
    """100 random bits, in characters that are hard to mistake for one another."""
    return "".join(secrets.choice("0123456789abcdefghjkmnpqrstvwxyz") for _ in range(20))


class Table(TableSettings):
    """A table's settings, which it inherits, and the state that it is in."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        PAUSED = "paused"
        FINISHED = "finished"

    class Ending(models.TextChoices):
        ALL_GAMES_PLAYED = engine.Ending.ALL_GAMES_PLAYED.value, "Played to its planned end"
        ONE_PLAYER_LEFT = engine.Ending.ONE_PLAYER_LEFT.value, "Only one player had chips left"
        NO_PEOPLE_LEFT = "no_people_left", "Only bots had chips left"
        ENDED_BY_HOST = "ended_by_host", "Ended by its host"
        CLOSED_BY_ADMIN = "closed_by_admin", "Closed by the admin"
        ABANDONED = "abandoned", "Closed because nobody came"
        STOPPED = "stopped", "Stopped before its planned end"
        BROKEN = "broken", "Its players were moved to other tables"
        TOURNAMENT_OVER = "tournament_over", "Its tournament is over"

    class DirectorWait(models.TextChoices):
        REPORTED = "reported"  # it has finished a hand, and the director has yet to look
        HELD = "held"

    class PauseReason(models.TextChoices):
        BOT_BUDGET = "bot_budget"
        LOW_DISK = "low_disk"
        MISSING_RULES = "missing_rules"
        RULES_FAULT = "rules_fault"

    class Origin(models.TextChoices):
        SITE = "site"
        DEMO = "demo"
        TERMINAL = "terminal"
        IMPORTED = "imported"
        ARENA = "arena"  # holds a run's best and worst games, which are unrelated

    id = models.CharField(primary_key=True, max_length=20, default=new_table_id, editable=False)
    origin = models.CharField(max_length=16, choices=Origin, default=Origin.SITE)
    host = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="hosted_tables"
    )
    absent_host = models.ForeignKey(
        Player,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="The usual host, while another player stands in",
    )
    maker = models.CharField(
        max_length=HASH_LENGTH,
        blank=True,
        editable=False,
        help_text="A keyed hash of the address that made it",
    )
    club = models.ForeignKey(
        "Club", models.PROTECT, null=True, blank=True, related_name="tables", editable=False
    )
    tournament = models.ForeignKey(
        "Tournament", models.PROTECT, null=True, blank=True, related_name="tables", editable=False
    )
    number = models.PositiveIntegerField(null=True, blank=True, help_text="In its tournament")
    director_wait = models.CharField(max_length=8, choices=DirectorWait, blank=True, editable=False)
    tournament_summary = models.JSONField(
        default=dict, blank=True, editable=False, help_text="What it shows of its tournament"
    )
    is_locked = models.BooleanField(default=False, help_text="Nobody new may sit down")
    speed = models.FloatField(default=1, help_text="What the host divides the pace by")

    status = models.CharField(max_length=16, choices=Status, default=Status.WAITING)
    ending = models.CharField(max_length=32, choices=Ending, blank=True)
    failure = models.TextField(blank=True, help_text="The error that paused the table")
    pause_reason = models.CharField(max_length=16, choices=PauseReason, blank=True)
    version = models.PositiveBigIntegerField(default=0, help_text="Grows with every step")
    game_number = models.PositiveIntegerField("latest game", default=0)
    is_last_game = models.BooleanField(default=False, help_text="The host has called the end")
    turn = models.PositiveBigIntegerField(default=0, help_text="Grows with every decision")
    clock_started_at = models.DateTimeField(null=True, blank=True)
    orbit = models.PositiveIntegerField(default=0, help_text="The next deal's, in a rotation")
    orbit_games_left = models.PositiveSmallIntegerField(default=0, help_text="0 before it begins")
    is_bomb_pot_called = models.BooleanField(
        default=False, help_text="By the host, for the next deal"
    )
    run_twice_asked = models.JSONField(
        default=list, blank=True, help_text="The seats that have yet to agree to run it twice"
    )
    pending_settings = models.JSONField(
        default=dict, blank=True, help_text="Changes, in dollars, that wait for the hand to end"
    )
    pending_corrections = models.JSONField(
        default=list, blank=True, help_text="The same, to stacks"
    )
    past_buy_ins = models.JSONField(
        default=list, blank=True, help_text="The min and max, in dollars, of its earlier ranges"
    )
    requests = models.JSONField(default=list, blank=True, help_text="For a seat, or for money")
    chat_lines = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField("next step", null=True, blank=True)
    dealt_by = models.CharField(
        max_length=16, blank=True, editable=False, help_text="The server that took its last step"
    )
    active_at = models.DateTimeField(
        default=timezone.now, editable=False, help_text="Its last step, or somebody's last visit"
    )
    successor = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    is_being_deleted = models.BooleanField(default=False, editable=False)
    needs_reading_again = models.BooleanField(
        default=False, editable=False, help_text="An earlier release imported it"
    )
    created_at = models.DateTimeField("created", auto_now_add=True)
    finished_at = models.DateTimeField("finished", null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(name="table_due", fields=["due_at"], condition=Q(due_at__isnull=False)),
            models.Index(name="table_by_status", fields=["status", "-finished_at"]),
            models.Index(name="table_by_age", fields=["created_at"]),
            models.Index(name="table_by_maker", fields=["maker", "finished_at"]),
            models.Index(
                name="table_awaits_director",
                fields=["director_wait", "tournament"],
                condition=Q(director_wait__gt=""),
            ),
        ]
        constraints = [
            models.CheckConstraint(
                name="table_seats_fit_deck", condition=Q(n_player__range=(2, engine.MAX_PLAYERS))
            ),
            models.CheckConstraint(
                name="table_games_within_plan",
                condition=Q(n_games__gte=1, game_number__lte=F("n_games")),
            ),
            models.CheckConstraint(
                name="table_of_club_not_public", condition=Q(club=None) | Q(is_public=False)
            ),
            models.CheckConstraint(name="table_has_money", condition=Q(money__gte=1)),
            models.CheckConstraint(name="table_threshold_is_rank", condition=Q(threshold__lte=9)),
            models.CheckConstraint(name="table_fixed_bet_positive", condition=Q(fixed_bet__gte=1)),
            models.CheckConstraint(
                name="table_format_has_blinds",
                condition=Q(format="", small_blind=None, big_blind=None)
                | Q(
                    format__in=["cash", "sit_and_go"],
                    small_blind__isnull=False,
                    big_blind__isnull=False,
                    big_blind__gte=1,
                ),
            ),
            models.CheckConstraint(
                name="table_time_runs_forward", condition=Q(pace__gte=0, speed__gt=0)
            ),
            models.CheckConstraint(
                name="table_status_known",
                condition=Q(status__in=["waiting", "running", "paused", "finished"]),
            ),
            models.CheckConstraint(
                name="table_due_only_if_running",
                condition=Q(status="running") | Q(due_at__isnull=True),
            ),
            models.CheckConstraint(
                name="table_ending_only_if_finished",
                condition=Q(~Q(ending=""), status="finished", finished_at__isnull=False)
                | Q(
                    ~Q(status="finished"),
                    ending__in=["", "closed_by_admin"],  # the admin closes it during its last game
                    finished_at__isnull=True,
                ),
            ),
            models.UniqueConstraint(
                name="table_one_demo_at_a_time",
                fields=["origin"],
                condition=Q(origin="demo", finished_at__isnull=True),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        # Not `reverse`: it would load the whole site, for a command that prints one link.
        return f"/tables/{self.id}/"

    @property
    def is_finished(self) -> bool:
        return self.status == self.Status.FINISHED

    @property
    def is_closing(self) -> bool:
        """The admin has closed it, and its last game is running."""
        return bool(self.ending) and not self.is_finished

    @property
    def is_demo(self) -> bool:
        return self.origin == self.Origin.DEMO

    @property
    def is_imported(self) -> bool:
        return self.origin == self.Origin.IMPORTED

    @property
    def is_private_import(self) -> bool:
        """An upload that is in no club. The command's and the admin's imports have open cards."""
        return self.is_imported and not (self.open_cards or self.club_id)

    @property
    def is_from_arena(self) -> bool:
        return self.origin == self.Origin.ARENA

    @property
    def is_sit_and_go(self) -> bool:
        return self.format == self.Format.SIT_AND_GO

    @property
    def game_name(self) -> str:
        """Such as "Hold'em cash game". An import may mix variants, so it names none."""
        if self.is_imported:
            return "Imported hands"
        if not self.has_blinds:
            return self.variant.full_label()
        rules = "Mixed" if len(set(self.rotation)) > 1 else self.engine_rules().title
        return f"{rules} {self.format_name}".strip()

    @property
    def format_name(self) -> str:
        """Such as "cash game". Imports, the arena's tables and the classic game have none."""
        if self.is_imported or self.is_from_arena:
            return ""
        return "tournament" if self.tournament_id else self.get_format_display()

    @property
    def deal_noun(self) -> str:
        return self.variant.deal_noun()

    @property
    def buy_in_range(self) -> tuple[int, int]:
        return self.min_buy_in or self.money, self.max_buy_in or self.money

    @property
    def levels(self) -> tuple[engine.Level, ...]:
        """The stakes, game by game. The classic game has none."""
        if self.small_blind is None or self.big_blind is None:
            return ()
        stakes = engine.Stakes(self.small_blind, self.big_blind, self.ante, self.is_big_blind_ante)
        if self.games_per_level is None:
            return (engine.Level(stakes),)
        all_chips = self.n_player * self.money
        return sit_and_go(stakes, hands_each=self.games_per_level, all_chips=all_chips)

    @property
    def chip(self) -> engine.Chip:
        """A tournament's chips have no cash value, so they are not written as dollars."""
        return engine.Chip(currency=engine.TOURNAMENT_CHIPS) if self.tournament_id else super().chip

    def set_stakes(self, stakes: engine.Stakes) -> None:
        self.small_blind, self.big_blind = stakes.small_blind, stakes.big_blind
        self.ante, self.is_big_blind_ante = stakes.ante, stakes.is_big_blind_ante

    def engine_rules(self, game_number: int = 1) -> engine.Rules:
        """What the next deal is played under. A stored game has rules of its own."""
        name = self.rotation[self.orbit % len(self.rotation)] if self.rotation else self.rules
        return engine.rules_from(
            self.variant_named(name),
            chip=self.chip,
            betting=engine.STRUCTURES.get(self.betting),
            fixed_bet=self.fixed_bet,
            open_cards=self.open_cards,
        ).at_level(self.levels, game_number)
