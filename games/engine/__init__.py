"""The rules of poker as plain objects: no Django, clock, I/O or shared random state.

Read in this order: cards, deck, ranking, hand, player, round, game, classic, table.
Then, for Hold'em: button, blinds, betting, pots, holdem.
"""

from games.engine.actions import Action, ActionKind, Legal
from games.engine.blinds import ForcedBet, HoldemSetup, Stakes
from games.engine.button import Positions
from games.engine.cards import ALL_CARDS, Card, Cards, Suit, Value, require_distinct
from games.engine.classic import MAX_PLAYERS, STARTING_MONEY, ClassicGame, ClassicRules
from games.engine.deck import Deck
from games.engine.errors import CardError, IllegalActionError, PokerError
from games.engine.events import Event
from games.engine.fast_ranking import evaluate
from games.engine.game import Game, Rules
from games.engine.hand import Hand, StartingHand
from games.engine.holdem import CARDS_BEFORE_ROUND, MAX_HOLDEM_PLAYERS, ROUND_NAMES, HoldemGame
from games.engine.holdem_rules import HOLDEM_MONEY, HoldemRules, Level, rising_levels
from games.engine.legality import MAX_REASON_LENGTH
from games.engine.notation import format_cards, parse_cards
from games.engine.player import Player
from games.engine.pots import Pot, Share
from games.engine.presets import presets
from games.engine.ranking import Rank
from games.engine.record import (
    UNKNOWN_MONEY,
    ActionRecord,
    GameRecord,
    HandRecord,
    Move,
    PlayerRecord,
    RoundRecord,
)
from games.engine.round import Round
from games.engine.setup import Latecomers, Setup
from games.engine.table import Ending, Table
from games.engine.view import Decision, PublicPlayer, View
from games.engine.visibility import Viewer, seen_by

__all__ = [
    "ALL_CARDS",
    "CARDS_BEFORE_ROUND",
    "HOLDEM_MONEY",
    "MAX_HOLDEM_PLAYERS",
    "MAX_PLAYERS",
    "MAX_REASON_LENGTH",
    "ROUND_NAMES",
    "STARTING_MONEY",
    "UNKNOWN_MONEY",
    "Action",
    "ActionKind",
    "ActionRecord",
    "Card",
    "CardError",
    "Cards",
    "ClassicGame",
    "ClassicRules",
    "Decision",
    "Deck",
    "Ending",
    "Event",
    "ForcedBet",
    "Game",
    "GameRecord",
    "Hand",
    "HandRecord",
    "HoldemGame",
    "HoldemRules",
    "HoldemSetup",
    "IllegalActionError",
    "Latecomers",
    "Legal",
    "Level",
    "Move",
    "Player",
    "PlayerRecord",
    "PokerError",
    "Positions",
    "Pot",
    "PublicPlayer",
    "Rank",
    "Round",
    "RoundRecord",
    "Rules",
    "Setup",
    "Share",
    "Stakes",
    "StartingHand",
    "Suit",
    "Table",
    "Value",
    "View",
    "Viewer",
    "evaluate",
    "format_cards",
    "parse_cards",
    "presets",
    "require_distinct",
    "rising_levels",
    "seen_by",
]
