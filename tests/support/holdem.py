"""A small vocabulary for Hold'em games with chosen seats, money and cards."""

from dataclasses import replace

from games.engine import (
    Action,
    ActionKind,
    Deck,
    HoldemGame,
    HoldemRules,
    Player,
    Positions,
    Setup,
    Stakes,
    parse_cards,
)
from games.engine.betting.button import Seating
from tests.support.scenario import DRY_BOARD

FOLD, CHECK, CALL, ALL_IN = "fold", "check", "call", "all-in"
HOLDEM = HoldemRules()

BEST_FIRST = ["AhAd", "KhKd", "QhQd", "ThTd", "8h8d", "6h6d", "5h5d", "3h3d", "AsKs", "Qs3s"]
ACES, KINGS, QUEENS, TENS = BEST_FIRST[:4]
OTHER_ACES, OTHER_KINGS = "AsAc", "KsKc"
ROYAL_BOARD = "Tc Jc Qc Kc Ac"  # all who stay in tie


def seated(money):
    return [Player(seat, f"Player {seat}", amount) for seat, amount in money.items()]


def deal(
    money, *, hands=None, board=DRY_BOARD, blinds=(3, 6), at=None, posting=(), rules=HOLDEM, **antes
):
    """`money` is by seat, from the left of the button: small blind first, or heads-up the big.

    `hands` are in that order too. Unless they are given, each beats all that come after it.
    """
    seats = list(money)
    small, big = seats[::-1] if len(seats) == 2 else seats[:2]
    seating = Seating(at or Positions(seats[-1], small, big), sorted(seats), list(posting))
    held = dict(zip(seats, hands or BEST_FIRST[: len(seats)], strict=True))
    deck = Deck(parse_cards(" ".join([*(held[seat] for seat in sorted(seats)), board])))
    rules = replace(rules, stakes=Stakes(*blinds, **antes))
    game = HoldemGame(seated(money), deck, rules, Setup.with_blinds(seating, rules.stakes))
    game.advance()
    return game


def on_the_flop(money, **options):
    """All have paid the big blind, and `money` is what they have left."""
    big_blind = options.get("blinds", (3, 6))[1]
    game = deal({seat: amount + big_blind for seat, amount in money.items()}, **options)
    call_round(game)
    return game


def on_the_river(money, **options):
    game = on_the_flop(money, **options)
    call_round(game)
    call_round(game)
    return game


def action(game, choice):
    """A number is a bet or a raise to that total."""
    if choice in (FOLD, CHECK, CALL):
        return Action(ActionKind(choice))
    total = game.to_act.bet + game.to_act.money if choice == ALL_IN else choice
    if choice == ALL_IN and total <= game.round.highest_bet:
        return Action(ActionKind.CALL)
    return Action(ActionKind.RAISE if game.round.highest_bet else ActionKind.BET, total)


def play(game, *choices):
    """Takes the next turns, and returns whose they were."""
    seats = []
    for choice in choices:
        seats.append(game.to_act.seat)
        game.act(action(game, choice))
    return seats


def play_round(game, *choices):
    """These turns end the round. Returns the dealer's next step."""
    play(game, *choices)
    return step(game)


def call_round(game):
    while game.to_act:
        play(game, CALL if "call" in game.legal_actions() else CHECK)
    return step(game)


def call_down(game):
    """All check or call to the end. Returns the dealer's steps."""
    steps = []
    while not game.is_over:
        steps.append(call_round(game))
    return steps


def step(game):
    """The dealer's next step, with events such as `("uncalled", seat, amount)`.

    An award names its half only if that is the low one, and its board only if that is the second.
    """
    usual = {("half", "high"), ("board", 0)}
    events = [event.as_dict().items() for event in game.advance()]
    return [tuple(value for key, value in event if (key, value) not in usual) for event in events]


def price(game):
    return game.legal_actions()["call"]["amount"]


def limits(game):
    """The least and the most to bet or raise to, if either is allowed."""
    legal = game.legal_actions()
    sizes = legal.get("bet") or legal.get("raise")
    return sizes and (sizes["min"], sizes["max"])


def money(game):
    return {player.seat: player.money for player in game.players}


def pots(game):
    return [(pot.amount, set(pot.seats)) for pot in game.pots]


def forced_bets(game):
    first_round = game.record().rounds[0].actions
    return [(each.seat, each.kind, each.amount) for each in first_round if each.rank is None]
