"""A small vocabulary for games with chosen cards."""

from games.engine import (
    Action,
    ActionKind,
    ClassicGame,
    ClassicRules,
    Deck,
    Player,
    Setup,
    parse_cards,
)

FOLD = "fold"
DRY_BOARD = "2c 7d 9h Js 4c"


def deal(*hands, board=DRY_BOARD, money=None, fixed_bet=None, first_seat=1):
    """Players 1, 2, ... hold these hands, and round 1 has begun."""
    money = money or [10] * len(hands)
    players = [Player(seat, f"Player {seat}", each) for seat, each in enumerate(money, start=1)]
    deck = Deck(parse_cards(" ".join([*hands, board])))
    game = ClassicGame(players, deck, ClassicRules(fixed_bet), Setup(first_seat))
    game.advance()
    return game


def action(choice):
    return Action(ActionKind.FOLD) if choice == FOLD else Action(ActionKind.BET, choice)


def play_round(game, *choices):
    """Each choice, in turn order, is a bet's amount or FOLD. Then the dealer moves on."""
    for choice in choices:
        game.act(action(choice))
    return game.advance()


def money(game):
    return [player.money for player in game.players]


def winners(game):
    return [player.seat for player in game.winners]
