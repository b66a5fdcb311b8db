from django.db import models


class Server(models.Model):
    """A running `serve`, as the others see it. The row is deleted when its heartbeat stops."""

    id = models.CharField(primary_key=True, max_length=16)
    heartbeat_at = models.DateTimeField()
    audiences = models.JSONField(
        default=dict, help_text="By table: how many sockets, and which players have one"
    )

    def __str__(self) -> str:
        return f"Server {self.id}"


class Secret(models.Model):
    """The key that signs sessions. It is kept with them, for other servers and for backups."""

    key = models.TextField(editable=False)

    class Meta:
        constraints = [models.CheckConstraint(name="secret_only_one", condition=models.Q(id=1))]

    def __str__(self) -> str:
        return "The secret key"
