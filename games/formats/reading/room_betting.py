"""Follows the betting of a card room, whose bet sizes and order of turns may differ from ours.

The chips must still add up: nobody bets more than they have, or stays in without paying.
"""

from collections.abc import Sequence

from games.engine import Action, ActionKind, Player
from games.formats.reading.game import WrittenGame
from games.formats.reading.hand import TURNS, HistoryError, Step, Verb


def take(game: WrittenGame, step: Step) -> None:
    if step.verb not in TURNS:
        return
    player, round_ = game.at(step.seat), game.round
    if player.has_folded:
        raise HistoryError(f"{player.name} has folded")
    if step.verb == Verb.FOLD:
        if len(game.remaining) > 1:  # a winner who leaves may be written as folding
            _act(game, player, Action(ActionKind.FOLD))
        return
    action = _action(game, player, step)
    if player in round_.waiting or (player in round_.passed_over and action.amount):
        _act(game, player, action)
    elif player not in round_.passed_over:  # a needless check is not recorded
        raise HistoryError(f"{player.name} has no turn here, so a line is missing or doubled")


def end_round(game: WrittenGame, later: Sequence[Step]) -> None:
    """A room may skip a check, or the fold of a player who has left."""
    while player := game.to_act:
        if not player.money or player.bet >= max(each.bet for each in game.players):
            game.round.waiting.popleft()
        elif any(step.seat == player.seat and step.verb != Verb.MUCK for step in later):
            raise HistoryError(f"{player.name} has yet to act, so a line is missing")
        else:
            game.warnings.append(f"{player.name} does not answer a bet, which counts as a fold")
            _act(game, player, Action(ActionKind.FOLD))
    is_contested = len(game.remaining) > 1 and not game.had_showdown
    if later and is_contested and not any(step.verb in TURNS for step in later):
        game.end_betting()  # everybody is all-in, or has reached the table's cap


def end_hand(game: WrittenGame) -> None:
    end_round(game, ())
    if len(game.remaining) > 1 and game.has_cards_to_come:
        raise HistoryError("the hand stops before the river with players in, so a line is missing")


def _act(game: WrittenGame, player: Player, action: Action) -> None:
    waiting = game.round.waiting
    if player in waiting:
        waiting.remove(player)
    waiting.appendleft(player)
    game.round.take_turn(action)
    game.round.carry_out(player, action)


def _action(game: WrittenGame, player: Player, step: Step) -> Action:
    round_, total, all_in = game.round, step.amount, player.bet + player.money
    digits = game.rules.chip.digits
    if total > all_in:
        raise HistoryError(f"{player.name} has only {digits(all_in)}")
    if round_.number == 1 and not round_.last_aggressor and total != round_.highest_bet:
        _settle_short_blind(game, step, is_all_in=total == all_in)
    highest = round_.highest_bet
    if step.verb == Verb.BET_OR_RAISE and total > highest:
        return Action(ActionKind.RAISE if highest else ActionKind.BET, total)
    if total != min(highest, all_in):
        raise HistoryError(f"the bet to match is {digits(highest)}, so a line is missing")
    return Action(ActionKind.CALL if total > player.bet else ActionKind.CHECK, total - player.bet)


def _settle_short_blind(game: WrittenGame, step: Step, *, is_all_in: bool) -> None:
    """Rooms differ on the price of calling a big blind that is all-in for less, or for nothing."""
    posted = max(each.bet for each in game.players)
    if step.verb == Verb.CHECK_OR_CALL:
        is_full_price = step.amount > game.round.highest_bet or not is_all_in
        is_blind_short = not all(each.money for each in game.players)
        if is_blind_short and is_full_price and posted <= step.amount:
            game.round.highest_bet = step.amount
    elif posted < step.amount < game.round.highest_bet and not is_all_in:
        game.round.highest_bet = posted
