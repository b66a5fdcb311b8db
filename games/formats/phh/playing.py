"""Takes a written hand's actions one by one. The engine decides what is legal."""

from collections import Counter

from games.engine import Action, ActionKind, Player, PokerError
from games.formats.phh.fields import WrittenHand
from games.formats.phh.game import WrittenGame
from games.formats.phh.sections import PhhError
from games.formats.phh.steps import Step, Verb, fault_at


def play(hand: WrittenHand) -> WrittenGame:
    game = WrittenGame(hand)
    game.advance()
    cards_dealt: Counter[int] = Counter()
    for step in hand.steps:
        try:
            if step.verb == Verb.DEAL_HAND:
                cards_dealt[step.seat] += len(step.cards)
                if cards_dealt[step.seat] > 2:
                    raise PhhError(f"a hand has two cards, not {cards_dealt[step.seat]}")
            elif cards_dealt.total() < 2 * len(game.players):
                short = next(each for each in game.players if cards_dealt[each.seat] < 2)
                raise PhhError(f"{short.name} has yet to be dealt two cards")
            else:
                _take(game, step, int(step.amount * hand.scale))
        except PokerError as error:
            raise fault_at(step.position, step.text, error) from None
    game.settle()
    return game


def _take(game: WrittenGame, step: Step, amount: int) -> None:
    if step.verb == Verb.DEAL_BOARD:
        return _deal_board(game, len(step.cards))
    player = game.players[step.seat - 1]
    if step.verb in (Verb.SHOW, Verb.MUCK):
        return _require_showdown(game, player)
    if player in game.round.passed_over and len(game.remaining) > 1:
        if step.verb == Verb.CHECK_OR_CALL:  # it changes nothing, and our own games have none
            return game.round.passed_over.remove(player)
        game.recall(player)
    _require_turn(game, player)
    game.act(_action(game, player, step, amount))
    return None


def _deal_board(game: WrittenGame, n_cards: int) -> None:
    if game.to_act:
        raise PhhError(f"{game.to_act.name} has yet to act")
    if len(game.remaining) < 2:
        raise PhhError("the hand is over, as all but one have folded")
    if not game.has_cards_to_come:
        raise PhhError("the board has its five cards already")
    played = len(game.rounds)
    street, due = game.rules.streets[played]
    if n_cards != due:
        raise PhhError(f"the {street} is {due} card{'s' * (due > 1)}, not {n_cards}")
    while len(game.rounds) == played:
        game.advance()


def _require_showdown(game: WrittenGame, player: Player) -> None:
    """Some rooms turn a hand up as soon as its player has no more decisions."""
    if game.to_act and not player.has_folded and player.money:
        raise PhhError(f"{game.to_act.name} has yet to act")
    if not (game.is_betting_over or player.has_folded or not player.money):
        raise PhhError("hands are shown when the betting is over, and there are rounds to come")


def _require_turn(game: WrittenGame, player: Player) -> None:
    if game.to_act is player:
        return
    if player.has_folded:
        raise PhhError(f"{player.name} has folded")
    if not player.money:
        raise PhhError(f"{player.name} is all-in")
    if game.to_act:
        raise PhhError(f"it is {game.to_act.name}'s turn, not {player.name}'s")
    if game.is_betting_over:
        raise PhhError("the betting is over")
    street = game.rules.streets[len(game.rounds)]
    raise PhhError(f"this round is over, and the {street.name} comes next")


def _action(game: WrittenGame, player: Player, step: Step, amount: int) -> Action:
    if step.verb == Verb.FOLD:
        return Action(ActionKind.FOLD)
    highest = game.round.highest_bet
    check_or_call = Action(ActionKind.CALL if player.bet < highest else ActionKind.CHECK)
    if step.verb == Verb.CHECK_OR_CALL:
        return check_or_call

    # Some rooms write down as a raise what can only be a call. The money ends up the same.
    all_in = player.bet + player.money
    is_unanswerable = highest < amount <= all_in and not game.round.can_be_outbid(player, highest)
    if is_unanswerable or amount == all_in <= highest:
        game.warnings.append(
            f"action {step.position} ('{step.text}') counts as a {check_or_call.kind}"
        )
        return check_or_call
    return Action(ActionKind.RAISE if highest else ActionKind.BET, amount)
