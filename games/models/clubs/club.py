"""A club, its members, and what they keep between nights."""

import secrets

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.formats.names import MAX_NAME_LENGTH
from games.models.players.player import HASH_LENGTH, Player

MAX_PLAN_LENGTH = 200


def new_invitation() -> str:
    return secrets.token_hex(16)


class Club(models.Model):
    id = models.CharField(primary_key=True, max_length=20, editable=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    invitation = models.CharField(max_length=32, editable=False)
    needs_approval = models.BooleanField(default=False, help_text="A co-host lets newcomers in")
    plan = models.CharField(max_length=MAX_PLAN_LENGTH, blank=True, help_text="For the next night")
    version = models.PositiveBigIntegerField(default=0, help_text="Grows with every change")
    created_at = models.DateTimeField("created", auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/clubs/{self.id}/"

    @property
    def invitation_path(self) -> str:
        return f"/clubs/{self.id}/join/{self.invitation}/"


class MemberManager(models.Manager["Member"]):
    def active(self) -> models.QuerySet["Member"]:
        return self.filter(status=Member.Status.ACTIVE)


class Member(models.Model):
    """A person in a club. The row outlasts the membership, because results point at it."""

    class Role(models.TextChoices):
        OWNER = "owner"
        CO_HOST = "co_host", "Co-host"
        MEMBER = "member"

    class Status(models.TextChoices):
        ASKED = "asked"
        ACTIVE = "active"
        LEFT = "left"
        REMOVED = "removed"

    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="memberships")
    former_players = models.JSONField(
        default=list, blank=True, help_text="Who they were before the owner vouched for them"
    )
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    role = models.CharField(max_length=16, choices=Role, default=Role.MEMBER)
    status = models.CharField(max_length=16, choices=Status, default=Status.ACTIVE)
    link_hash = models.CharField(max_length=HASH_LENGTH, blank=True, editable=False)
    link_expires_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField("joined", auto_now_add=True)

    objects = MemberManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="member_one_per_player", fields=["club", "player"]),
            models.UniqueConstraint(name="member_name_unique", fields=["club", "name"]),
            models.UniqueConstraint(
                name="member_one_owner", fields=["club"], condition=Q(role="owner")
            ),
            models.CheckConstraint(
                name="member_hosts_only_if_active", condition=Q(role="member") | Q(status="active")
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_active(self) -> bool:
        return self.status == self.Status.ACTIVE

    @property
    def is_owner(self) -> bool:
        return self.role == self.Role.OWNER

    @property
    def is_host(self) -> bool:
        """The owner or a co-host."""
        return self.role != self.Role.MEMBER


class Alias(models.Model):
    """Somebody in a club's imported files, and the member whom a co-host says they are."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="aliases", db_index=False)
    source_id = models.CharField(max_length=128)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="aliases")
    is_answered = models.BooleanField(default=False, help_text="The answer may be: nobody")

    class Meta:
        verbose_name_plural = "aliases"
        constraints = [models.UniqueConstraint(name="alias_unique", fields=["club", "source_id"])]

    def __str__(self) -> str:
        return self.name


class SavedSetup(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="setups")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    is_tournament = models.BooleanField(default=False)
    choices = models.JSONField(help_text="As `draft_table` or `draft_tournament` takes them")

    def __str__(self) -> str:
        return self.name


class Season(models.Model):
    """It lasts until the club's next season starts."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons", db_index=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    starts_at = models.DateTimeField()

    class Meta:
        ordering = ["-starts_at"]
        constraints = [models.UniqueConstraint(name="season_name_unique", fields=["club", "name"])]

    def __str__(self) -> str:
        return self.name


class Announcement(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="announcements")
    text = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.text
