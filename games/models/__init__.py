"""The database's tables. Their constraints hold even if a service has a bug."""

from games.models.arena import ArenaBot, ArenaPick, ArenaRun
from games.models.chat import ChatLine
from games.models.game import Game, Hand
from games.models.housekeeping import BotBudget, Secret, Server, Submission
from games.models.ledger import LedgerEntry
from games.models.player import Player
from games.models.request import Request
from games.models.round import Action, Round
from games.models.seat import Seat
from games.models.table import Table
from games.models.tally import Tally
from games.models.tournament import Entry, Tournament, TournamentLine

__all__ = [
    "Action",
    "ArenaBot",
    "ArenaPick",
    "ArenaRun",
    "BotBudget",
    "ChatLine",
    "Entry",
    "Game",
    "Hand",
    "LedgerEntry",
    "Player",
    "Request",
    "Round",
    "Seat",
    "Secret",
    "Server",
    "Submission",
    "Table",
    "Tally",
    "Tournament",
    "TournamentLine",
]
