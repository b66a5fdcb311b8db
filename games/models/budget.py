from django.db import models

HASH_LENGTH = 64


class BotBudget(models.Model):
    """What a client's tables of bots have played. Without a row, its budget is whole."""

    client = models.CharField(primary_key=True, max_length=HASH_LENGTH, help_text="A table's maker")
    refilled_at = models.FloatField(help_text="When it is whole again, in seconds since 1970")

    def __str__(self) -> str:
        return self.client
