"""What a player studies: their own hands, and the mistakes in them.

`StudiedHand` and `Mistake` are derived from the games, when their player first asks for them.
Amounts "in blinds" are in big blinds or, in the classic game, in minimum bets.
"""

from django.db import models

from games.models.play.game import Hand
from games.models.players.player import Player
from games.models.players.seat import Seat
from games.models.table import Table


class StudiedHand(models.Model):
    """All that a hand is found and sorted by, in one narrow row, so that a search needs no join."""

    hand = models.OneToOneField(Hand, models.CASCADE, primary_key=True, related_name="studied")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    played_at = models.DateTimeField()
    is_open = models.BooleanField(help_text="Whether everybody saw the cards")
    card_bits = models.BigIntegerField(help_text="A bit for each card, by its index")
    card_values = models.CharField(max_length=8, help_text="In hexadecimal, the highest first")
    position = models.CharField(max_length=16, blank=True)
    at_showdown = models.BooleanField()
    net_in_blinds = models.FloatField(null=True, help_text="Null if the file does not say")
    pot_in_blinds = models.FloatField()

    review_version = models.PositiveSmallIntegerField(default=0, help_text="0 until its review")
    is_judged = models.BooleanField(default=False, help_text="Not, for one, under house rules")
    cost_in_blinds = models.FloatField(null=True, help_text="Of its mistakes. Null without any")

    def __str__(self) -> str:
        return str(self.hand)


class Mistake(models.Model):
    studied = models.ForeignKey(StudiedHand, models.CASCADE, related_name="mistakes")
    action = models.PositiveIntegerField(help_text="Its number in the whole game")
    round = models.PositiveSmallIntegerField()
    cost = models.PositiveBigIntegerField(help_text="In the game's chips")
    cost_in_blinds = models.FloatField()
    advice = models.TextField()

    def __str__(self) -> str:
        return self.advice


class Claim(models.Model):
    """Says who a player is among an import's names. It opens no hidden card to them."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="claims")
    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    name = models.ForeignKey(
        Player, models.CASCADE, null=True, related_name="+", help_text="Null while they are nobody"
    )

    def __str__(self) -> str:
        return f"{self.player} is {self.name}"
