"""What is stored. The schema's constraints hold whatever the code above does."""

from games.models.game import Game, Hand
from games.models.player import Player
from games.models.round import Action, Round
from games.models.table import Seat, Table

__all__ = ["Action", "Game", "Hand", "Player", "Round", "Seat", "Table"]
