"""The database's tables. Their constraints hold even if a service has a bug."""

from games.models.arena import ArenaBot, ArenaPick, ArenaRun
from games.models.chat import ChatLine
from games.models.club import Alias, Announcement, Club, Member, SavedSetup, Season
from games.models.device import Device, DeviceCode
from games.models.game import Game, Hand
from games.models.housekeeping import Audience, BotBudget, Secret, Server, Submission
from games.models.ledger import LedgerEntry
from games.models.night import Highlight, Night, NightResult, Repayment
from games.models.player import Player
from games.models.request import Request
from games.models.round import Round
from games.models.seat import Seat
from games.models.study import Claim, Mistake, StudiedHand
from games.models.table import Table
from games.models.tally import Tally
from games.models.tournament import Entry, Tournament, TournamentLine
from games.models.upload import Upload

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
