"""The database's tables. Their constraints hold even if a service has a bug.

The first migration names `table.py`, so that module must stay where it is.
"""

from games.models.clubs.club import Alias, Announcement, Club, Member, SavedSetup, Season
from games.models.clubs.night import Highlight, Night, NightResult, Repayment
from games.models.history.arena import ArenaBot, ArenaPick, ArenaRun
from games.models.history.study import Claim, Mistake, StudiedHand
from games.models.history.tally import Tally
from games.models.history.upload import Upload
from games.models.housekeeping import Audience, BotBudget, Secret, Server, Submission
from games.models.play.game import Game, Hand
from games.models.play.round import Round
from games.models.players.chat import ChatLine
from games.models.players.device import Device, DeviceCode
from games.models.players.ledger import LedgerEntry
from games.models.players.player import Player
from games.models.players.request import Request
from games.models.players.seat import Seat
from games.models.table import Table
from games.models.tournament import Entry, Tournament, TournamentLine

__all__ = [
    "Alias",
    "Announcement",
    "ArenaBot",
    "ArenaPick",
    "ArenaRun",
    "Audience",
    "BotBudget",
    "ChatLine",
    "Claim",
    "Club",
    "Device",
    "DeviceCode",
    "Entry",
    "Game",
    "Hand",
    "Highlight",
    "LedgerEntry",
    "Member",
    "Mistake",
    "Night",
    "NightResult",
    "Player",
    "Repayment",
    "Request",
    "Round",
    "SavedSetup",
    "Season",
    "Seat",
    "Secret",
    "Server",
    "StudiedHand",
    "Submission",
    "Table",
    "Tally",
    "Tournament",
    "TournamentLine",
    "Upload",
]
