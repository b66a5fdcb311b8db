from django.db import models

from games.models.budget import HASH_LENGTH
from games.models.player import Player
from games.models.table import Table


class Submission(models.Model):
    """A form that has just led to a table. If it comes again, it leads to the same one."""

    digest = models.CharField(primary_key=True, max_length=HASH_LENGTH)
    sent_at = models.DateTimeField()
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="+")
    guest = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return self.digest
