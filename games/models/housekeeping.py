"""Rows that the servers keep for their own use: heartbeats, the secret key, and limits."""

from django.db import models

from games.models.players.player import HASH_LENGTH, Player
from games.models.table import Table


class Server(models.Model):
    """A running `serve`, as the others see it. The row is deleted when its heartbeat stops."""

    id = models.CharField(primary_key=True, max_length=16)
    heartbeat_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Server {self.id}"


class Audience(models.Model):
    """Who has a table open on one server."""

    server = models.ForeignKey(Server, models.CASCADE, related_name="+")
    # No constraint: checking one would wait for the table's lock, and a socket outlasts its table.
    table = models.ForeignKey(Table, models.DO_NOTHING, db_constraint=False, related_name="+")
    sockets = models.PositiveIntegerField()
    members = models.JSONField(help_text="The ids of the players and the host who have a socket")

    def __str__(self) -> str:
        return f"{self.sockets} sockets on server {self.server_id}"


class Secret(models.Model):
    """The key that signs sessions. It is stored so that all servers and backups have it."""

    key = models.TextField(editable=False)

    class Meta:
        constraints = [models.CheckConstraint(name="secret_only_one", condition=models.Q(id=1))]

    def __str__(self) -> str:
        return "The secret key"


class BotBudget(models.Model):
    """How much a client's bot-only tables have played. A client with no row has a full budget."""

    client = models.CharField(primary_key=True, max_length=HASH_LENGTH, help_text="A table's maker")
    refilled_at = models.FloatField(help_text="When it is whole again, in seconds since 1970")

    def __str__(self) -> str:
        return self.client


class Submission(models.Model):
    """A form that has just made a table. Sent again by a double tap, it opens the same table."""

    digest = models.CharField(primary_key=True, max_length=HASH_LENGTH)
    sent_at = models.DateTimeField()
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="+")
    guest = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return self.digest
