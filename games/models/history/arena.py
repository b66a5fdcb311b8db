from django.db import models
from django.db.models import Q
from django.urls import reverse

from games.bots.arena.report import Estimate, Result, decimals_for
from games.formats.names import MAX_NAME_LENGTH
from games.models.play.game import Game
from games.models.table import Table


class ArenaRun(models.Model):
    """What a run of the arena found. Its page needs no bot and plays no game.

    Its table has its rules, seats and picked games. Deleting the table deletes the run.
    """

    table = models.OneToOneField(Table, models.CASCADE, related_name="arena_run")
    seed = models.BigIntegerField()
    block = models.PositiveBigIntegerField("deals in a block")
    deals = models.PositiveBigIntegerField()
    was_interrupted = models.BooleanField()
    command = models.TextField(help_text="Without the folders of its files")
    curve = models.JSONField(help_text="[deals so far, [each bot's total dollars, by number]]")
    duels = models.JSONField(
        default=list, help_text="In a league, each bot's lead over each: [mean, margin] or null"
    )
    disqualified = models.JSONField(default=list, help_text="[name, reason, strategy] for each")

    class Meta:
        constraints = [
            models.CheckConstraint(name="run_has_deals", condition=Q(deals__gte=1, block__gte=1))
        ]

    def __str__(self) -> str:
        return f"Arena run {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("arena-run", args=[self.pk])

    @property
    def games(self) -> int:
        return self.deals * len(self.bots.all())

    @property
    def tiers(self) -> int:
        """0 unless it is a league."""
        return max(bot.tier or 0 for bot in self.bots.all())

    @property
    def decimals(self) -> int:
        """For all its bots' winnings, so that they line up."""
        return max(decimals_for(bot.margin) for bot in self.bots.all())


class ArenaBot(models.Model):
    """One bot's result. Amounts are dollars a game, and a margin is half a 95% interval."""

    run = models.ForeignKey(ArenaRun, models.CASCADE, related_name="bots", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="In the order given")
    place = models.PositiveSmallIntegerField()
    tier = models.PositiveSmallIntegerField(null=True, blank=True, help_text="In a league")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    strategy = models.TextField(help_text="As it was typed, without its folder")
    mean = models.FloatField()
    margin = models.FloatField(null=True, blank=True)
    lead = models.FloatField(null=True, blank=True, help_text="Over the bot in the next place")
    lead_margin = models.FloatField(null=True, blank=True)
    faults = models.PositiveBigIntegerField()

    class Meta:
        ordering = ["place"]
        constraints = [
            models.UniqueConstraint(name="bot_number_unique", fields=["run", "number"]),
            models.UniqueConstraint(name="bot_place_unique", fields=["run", "place"]),
            models.UniqueConstraint(name="bot_name_unique", fields=["run", "name"]),
            models.CheckConstraint(
                name="bot_counts_from_one", condition=Q(number__gte=1, place__gte=1)
            ),
            models.CheckConstraint(
                name="bot_margins_not_negative", condition=Q(margin__gte=0, lead_margin__gte=0)
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("arena-bot", args=[self.run_id, self.number])

    @property
    def winnings(self) -> Estimate:
        return Estimate(self.mean, self.margin)

    @property
    def result(self) -> Result:
        return Result(self.strategy, self.name, self.winnings, self.faults, tier=self.tier)


class ArenaPick(models.Model):
    """One of a bot's best games or, if it lost money, of its worst."""

    bot = models.ForeignKey(ArenaBot, models.CASCADE, related_name="picks", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="picks")
    deal = models.PositiveBigIntegerField()
    rotation = models.PositiveSmallIntegerField()
    net = models.BigIntegerField()

    class Meta:
        ordering = ["-net", "deal", "rotation"]
        constraints = [
            models.UniqueConstraint(name="pick_once_per_bot", fields=["bot", "game"]),
            models.CheckConstraint(
                name="pick_counts_from_one", condition=Q(deal__gte=1, rotation__gte=1)
            ),
            models.CheckConstraint(name="pick_won_or_lost", condition=~Q(net=0)),
        ]

    def __str__(self) -> str:
        return f"Deal {self.deal:,}, rotation {self.rotation}"
