from datetime import timedelta

from django.db import models
from django.utils import timezone

from games.formats.names import MAX_NAME_LENGTH
from games.models.clubs.club import Club
from games.models.players.player import Player

# An import reports twice a second, so one that is silent this long went down with its server.
SILENCE = timedelta(minutes=2)


class Upload(models.Model):
    """The progress and the outcome of somebody's latest import. The files are not kept."""

    owner = models.OneToOneField(Player, models.CASCADE, related_name="upload")
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="+")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    progress = models.FloatField(default=0, help_text="From 0 to 1")
    counts = models.JSONField(default=dict, help_text="Of the hands, by their outcome")
    problems = models.JSONField(default=list, help_text="[where, what] for the first few")
    failure = models.TextField(blank=True, help_text="Why it stopped early")
    updated_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @property
    def is_complete(self) -> bool:
        return self.progress == 1

    @property
    def is_running(self) -> bool:
        is_alive = timezone.now() - self.updated_at < SILENCE
        return is_alive and not (self.is_complete or self.failure)
