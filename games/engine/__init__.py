"""The rules of poker as plain objects: no Django, clock, I/O or shared random state.

Read in this order: cards/, player, round, rules, game, variants/classic, table.
Then, for the games with blinds: betting/, holdem_game, and the other variants.
"""

from games.engine.betting.actions import Action, ActionKind, Legal
from games.engine.betting.blinds import ForcedBet, Level, Stakes, first_hands
from games.engine.betting.button import Latecomers, Positions
from games.engine.betting.legality import MAX_REASON_LENGTH
from games.engine.betting.pots import Half, Pot, Share, Winners
from games.engine.betting.presets import presets
from games.engine.betting.structures import (
    FIXED_LIMIT,
    NO_LIMIT,
    POT_LIMIT,
    STRUCTURES,
    Betting,
    FixedLimit,
)
from games.engine.cards.card import ALL_CARDS, Card, Cards, Suit, Value, require_distinct
from games.engine.cards.deck import Deck
from games.engine.cards.evaluator import evaluate
from games.engine.cards.hand import Hand, StartingHand
from games.engine.cards.low import Low, best_low
from games.engine.cards.notation import format_cards, parse_cards
from games.engine.cards.ranking import Rank
from games.engine.chip import CENT, DOLLAR, TOURNAMENT_CHIPS, Amount, Chip
from games.engine.errors import CardError, IllegalActionError, PokerError, RulesError
from games.engine.events import Event
from games.engine.game import Game
from games.engine.holdem_game import HoldemGame
from games.engine.player import Player
from games.engine.records.account import Account, Award, Move, account_of, moves_of
from games.engine.records.game import (
    UNKNOWN_MONEY,
    ActionRecord,
    GameRecord,
    HandRecord,
    PlayerRecord,
    RoundRecord,
    action_record,
)
from games.engine.records.visibility import Viewer, action_seen, player_seen, seen_by
from games.engine.round import Round
from games.engine.rules import Rules, Street
from games.engine.setup import Options, Setup
from games.engine.table import Ending, Table
from games.engine.variants import VARIANTS, rules_from, rules_named
from games.engine.variants.classic import MAX_PLAYERS, ClassicGame, ClassicRules
from games.engine.variants.holdem import HoldemRules
from games.engine.variants.omaha import OmahaRules
from games.engine.variants.omaha5 import FiveCardOmahaRules
from games.engine.variants.omaha_hi_lo import OmahaHiLoRules
from games.engine.variants.short_deck import ShortDeckRules
from games.engine.view import Decision, PublicPlayer, View
