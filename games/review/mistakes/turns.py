"""Plays a finished game again, to get the view that one player had at each of their turns."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from games.engine import Action, ActionKind, Deck, GameRecord, IllegalActionError, Player, View

MOST_ACTIONS = 100
"""Two players can raise each other hundreds of times, and each turn takes time to judge."""


class Turn(NamedTuple):
    number: int
    view: View
    action: Action


def turns_of(record: GameRecord, seat: int) -> Iterator[Turn]:
    """Stops where an imported hand lacks the board, or where somebody acted out of turn."""
    players = [Player(each.seat, each.name, each.money_before) for each in record.players]
    game = record.rules.new_game(players, _deck(record, seat), number=1, setup=record.setup)
    actions = ((round_, action) for round_ in record.rounds for action in round_.actions)
    for number, (round_, taken) in enumerate(islice(actions, MOST_ACTIONS), start=1):
        if not taken.kind.is_decision:
            continue
        while not (game.to_act or game.is_over):
            game.advance()
        if not (game.to_act and game.to_act.seat == taken.seat and game.board == round_.board):
            return
        turn = Turn(number, game.view(), Action(taken.kind, taken.amount))
        if taken.kind in (ActionKind.BET, ActionKind.RAISE):  # other card rooms allow other sizes
            game.take_turn(game.to_act, turn.action)
        else:
            try:
                game.act(turn.action)
            except IllegalActionError:
                return
        if taken.seat == seat:
            yield turn


def _deck(record: GameRecord, seat: int) -> Deck:
    """The other players get spare cards, whatever the record knows of their real ones."""
    own = record.players_by_seat[seat].hand
    assert own, "only a hand whose cards are known is judged"
    boards = (board for round_ in record.rounds for board in round_.boards[: record.setup.boards])
    shared = list(dict.fromkeys(card for board in boards for card in board))
    spare = (card for card in record.rules.deck if card not in {*own.cards, *shared})
    hands = [
        own.cards if each.seat == seat else tuple(islice(spare, len(own.cards)))
        for each in record.players
    ]
    return Deck([*(card for hand in hands for card in hand), *shared, *spare])
