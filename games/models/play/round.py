from django.db import models
from django.db.models import Q

from games.engine import RoundRecord
from games.house_rules.declaration import MOST_BOARD_CARDS
from games.models.play.game import Game
from games.models.play.game_json import load_actions, load_cards
from games.models.play.packing import Details


class Round(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    board = models.CharField(max_length=MOST_BOARD_CARDS * 3, blank=True)
    second_board = models.CharField(max_length=MOST_BOARD_CARDS * 3, blank=True)
    dealer_steps = models.PositiveSmallIntegerField(
        default=0, help_text="After its betting, and before the next round or the game's end"
    )

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(name="round_number_unique", fields=["game", "number"]),
            models.CheckConstraint(name="round_counts_from_one", condition=Q(number__gte=1)),
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"

    @property
    def boards(self) -> list[str]:
        return [self.board, self.second_board] if self.second_board else [self.board]

    def record(self, details: Details) -> RoundRecord:
        actions = load_actions(details.actions_in(self.number))
        return RoundRecord(self.number, tuple(map(load_cards, self.boards)), actions)
