"""The bot that takes the place of any built-in one that reads its cards, under house rules."""

from random import Random

from games.bots.sizing import round_bet
from games.bots.strategy import Strategy
from games.bots.view import View
from games.engine import Action, RulesError, format_cards
from games.engine.showdown import showdown

TRIAL_DEALS = 24
EXCUSE = "I do not know these house rules"


class Newcomer(Strategy):
    """It assumes nothing about who wins. It deals a few showdowns, and lets the rules judge them.

    So few, with no bets or seats around them, give a hint and not a figure to quote.
    """

    def act(self, view: View) -> Action:
        try:
            share = _share_of_trials(view)
        except RulesError:  # if the fault is real, the game will meet it too
            return view.stay(f"{EXCUSE}, so I stay in and see")
        if share >= 0.75:
            size = view.own_bet + view.to_call + view.pot if view.is_holdem else view.money / 4
            may_raise = share >= 0.9 or not view.to_call
            reason = f"{EXCUSE}, but this hand did well in trial deals"
            return round_bet(view, size, reason) if may_raise else view.stay(reason)
        pot_odds = view.to_call / (view.pot + view.to_call) if view.is_holdem else 0.3
        if share >= 1.4 * pot_odds:
            return view.stay(f"{EXCUSE}, and this hand did so-so in trial deals")
        return view.give_up(f"{EXCUSE}, and this hand did badly in trial deals")


def _share_of_trials(view: View) -> float:
    """Against one random hand. It is seeded by what it sees, so that a run can be repeated."""
    rules, random = view.rules, Random(format_cards(view.cards + view.board))
    seen = {card.index for card in view.cards + view.board + view.second_board}
    unseen = [card for card in rules.deck if card.index not in seen]
    own, won = rules.hole_cards, 0.0
    for _ in range(TRIAL_DEALS):
        cards = random.sample(unseen, own + rules.board_cards() - len(view.board))
        winners = showdown(rules, [view.cards, cards[:own]], [*view.board, *cards[own:]])
        halves = [each for each in winners if each]
        won += sum((0 in each) / len(each) for each in halves) / len(halves)
    return won / TRIAL_DEALS
