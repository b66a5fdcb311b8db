"""Takes a written hand's steps in order, and refuses one that cannot have happened."""

from collections import Counter

from games.engine import Action, ActionKind, Player, PokerError
from games.formats.reading import room_betting
from games.formats.reading.game import WrittenGame
from games.formats.reading.hand import HistoryError, Step, Verb, WrittenHand
from games.plurals import counted


def play(hand: WrittenHand) -> WrittenGame:
    game = WrittenGame(hand)
    game.advance()
    dealt: Counter[int] = Counter()
    size, in_words = hand.rules.hole_cards, game.known.hand_size
    n_undealt = size * len(game.players)
    for place, step in enumerate(hand.steps):
        try:
            if step.verb == Verb.DEAL_HAND:
                dealt[step.seat] += len(step.cards)
                n_undealt -= len(step.cards)
                if dealt[step.seat] > size:
                    raise HistoryError(f"a hand has {in_words}, not {dealt[step.seat]}")
            elif n_undealt and not hand.is_from_room:
                short = next(each for each in game.players if dealt[each.seat] < size)
                raise HistoryError(f"{short.name} has yet to be dealt {in_words}")
            elif step.verb == Verb.DEAL_BOARD:
                if hand.is_from_room:
                    room_betting.end_round(game, hand.steps[place:])
                _deal_board(game, len(step.cards))
            elif hand.is_from_room:
                room_betting.take(game, step)
            else:
                _take(game, step)
        except PokerError as error:
            raise HistoryError(f"{step.place}: {error}") from None
    if hand.is_from_room:
        room_betting.end_hand(game)
    game.settle()
    return game


def _take(game: WrittenGame, step: Step) -> None:
    player = game.at(step.seat)
    if step.verb in (Verb.SHOW, Verb.MUCK):
        return _require_showdown(game, player)
    if player in game.round.passed_over and len(game.remaining) > 1:
        if step.verb == Verb.CHECK_OR_CALL:  # a needless check is not recorded
            return game.round.passed_over.remove(player)
        game.round.recall(player)
    _require_turn(game, player)
    game.act(_action(game, player, step))
    return None


def _deal_board(game: WrittenGame, n_cards: int) -> None:
    if game.to_act:
        raise HistoryError(f"{game.to_act.name} has yet to act")
    if len(game.remaining) < 2:
        raise HistoryError("the hand is over, as all but one have folded")
    if not game.has_cards_to_come:
        raise HistoryError("the board has its five cards already")
    played = len(game.rounds)
    street, due = game.rules.streets[played]
    if n_cards != due:
        raise HistoryError(f"the {street} is {counted(due, 'card')}, not {n_cards}")
    while len(game.rounds) == played:
        game.advance()


def _require_showdown(game: WrittenGame, player: Player) -> None:
    """Some rooms turn a hand up as soon as its player has no more decisions."""
    if game.to_act and not player.has_folded and player.money:
        raise HistoryError(f"{game.to_act.name} has yet to act")
    if not (game.is_betting_over or player.has_folded or not player.money):
        raise HistoryError("hands are shown when the betting is over, and there are rounds to come")


def _require_turn(game: WrittenGame, player: Player) -> None:
    if game.to_act is player:
        return
    if player.has_folded:
        raise HistoryError(f"{player.name} has folded")
    if not player.money:
        raise HistoryError(f"{player.name} is all-in")
    if game.to_act:
        raise HistoryError(f"it is {game.to_act.name}'s turn, not {player.name}'s")
    if game.is_betting_over:
        raise HistoryError("the betting is over")
    street = game.rules.streets[len(game.rounds)]
    raise HistoryError(f"this round is over, and the {street.name} comes next")


def _action(game: WrittenGame, player: Player, step: Step) -> Action:
    if step.verb == Verb.FOLD:
        return Action(ActionKind.FOLD)
    highest, amount = game.round.highest_bet, step.amount
    check_or_call = Action(ActionKind.CALL if player.bet < highest else ActionKind.CHECK)
    if step.verb == Verb.CHECK_OR_CALL:
        return check_or_call

    # Some rooms write down as a raise what can only be a call. The money ends up the same.
    all_in = player.bet + player.money
    is_unanswerable = highest < amount <= all_in and not game.round.can_be_outbid(player, highest)
    if is_unanswerable or amount == all_in <= highest:
        game.warnings.append(f"{step.place} counts as a {check_or_call.kind}")
        return check_or_call
    return Action(ActionKind.RAISE if highest else ActionKind.BET, amount)
