"""Bots with one habit each, which a person can spot and learn to beat. They play both games."""

from games.bots.chances import outs
from games.bots.strategy import Strategy
from games.bots.view import View
from games.engine import Action, Rank


class Rock(Strategy):
    """Plays few hands, and a bet always means a strong one."""

    def act(self, view: View) -> Action:
        chance = view.chance(1)
        if view.is_holdem:
            good, great = (0.8, 0.9) if view.board else (0.62, 0.75)
        else:
            good = great = 0.7  # there is no call: a hand is bet or folded
        if chance >= great:
            return view.wager(_big_bet(view), f"Worth the wait: this beats {chance:.0%} of hands")
        if chance >= good:
            return view.stay("Good, but nothing to get excited about")
        return view.give_up("I can wait for something better")


class Maniac(Strategy):
    """Bets or raises whenever it may, without a look at its cards."""

    BOASTS = (
        "Who needs cards?",
        "Folding is for cowards",
        "Fortune favours the loud",
        "Scared yet?",
    )

    def act(self, view: View) -> Action:
        size = self.random.choice((0.6, 0.8, 1))
        return view.wager(size * _big_bet(view), self.random.choice(self.BOASTS))


class Dreamer(Strategy):
    """Pays any price while a straight or a flush may come."""

    def act(self, view: View) -> Action:
        if not view.board:
            first, second = view.cards
            if first.suit == second.suit:
                return view.stay("One suit! I can see the flush already")
            if abs(first.value - second.value) <= 2:
                return view.stay("So close together: something will come of it")
            return view.give_up("Nothing to dream of here")
        if view.rank <= Rank.STRAIGHT:
            return view.wager(_big_bet(view), f"{view.hand.name.capitalize()}! Dreams do come true")
        if count := outs(view.cards, view.board):
            hope = f"I dream of one card, and {count} would do"
            return view.stay(hope) if view.is_holdem else view.wager(count / 2, hope)
        if view.rank <= Rank.ONE_PAIR:
            return view.stay(f"Only {view.hand.name}, but you never know")
        return view.give_up("Nothing to dream of here")


class Fox(Strategy):
    """Plays a strong hand like a weak one, until the board is complete."""

    def act(self, view: View) -> Action:
        chance = view.chance(1)
        if chance < 0.4:
            return view.give_up("No bait for a trap: I slip away")
        if chance < 0.7:
            return view.stay("Tagging along, nice and quiet")
        if len(view.board) < 5:
            return view.stay(f"Shh. This beats {chance:.0%} of hands")
        return view.wager(_big_bet(view), f"Surprise! I have {view.hand.description}")


def _big_bet(view: View) -> float:
    """The size of the pot or, in the classic game, half of what is left."""
    return view.own_bet + 2 * view.to_call + view.pot if view.is_holdem else view.money / 2
