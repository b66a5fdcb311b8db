"""The rules of poker as plain objects: no Django, clock, I/O or shared random state.

Read in this order: cards, deck, ranking, hand, player, round, game, classic, table.
"""

from games.engine.actions import Action, ActionKind, Legal
from games.engine.cards import ALL_CARDS, Card, Cards, Suit, Value, require_distinct
from games.engine.classic import MAX_PLAYERS, STARTING_MONEY, ClassicGame, ClassicRules
from games.engine.deck import Deck
from games.engine.errors import CardError, IllegalActionError, PokerError
from games.engine.events import Event
from games.engine.fast_ranking import evaluate
from games.engine.game import Game, Rules
from games.engine.hand import Hand
from games.engine.notation import format_cards, parse_cards
from games.engine.player import Player
from games.engine.ranking import Rank
from games.engine.record import ActionRecord, GameRecord, HandRecord, PlayerRecord, RoundRecord
from games.engine.round import Round
from games.engine.table import Ending, Table
from games.engine.view import View
from games.engine.visibility import Viewer, seen_by

__all__ = [
    "ALL_CARDS",
    "MAX_PLAYERS",
    "STARTING_MONEY",
    "Action",
    "ActionKind",
    "ActionRecord",
    "Card",
    "CardError",
    "Cards",
    "ClassicGame",
    "ClassicRules",
    "Deck",
    "Ending",
    "Event",
    "Game",
    "GameRecord",
    "Hand",
    "HandRecord",
    "IllegalActionError",
    "Legal",
    "Player",
    "PlayerRecord",
    "PokerError",
    "Rank",
    "Round",
    "RoundRecord",
    "Rules",
    "Suit",
    "Table",
    "Value",
    "View",
    "Viewer",
    "evaluate",
    "format_cards",
    "parse_cards",
    "require_distinct",
    "seen_by",
]
