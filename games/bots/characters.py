"""Bots with one habit each, which a person can spot and learn to beat. They play every game."""

from itertools import combinations

from games.bots.chances import is_split, is_variant, on_better_board, outs, share_as_good
from games.bots.sizing import round_bet
from games.bots.strategy import Strategy
from games.bots.view import View
from games.engine import Action, Rank


class Rock(Strategy):
    """Plays few hands, and a bet always means a strong one."""

    def act(self, view: View) -> Action:
        strength = view.chance(1)
        if not view.is_holdem:
            good = great = 0.7  # there is no call: a hand is bet or folded
        elif view.board:
            good, great = (0.62, 0.8) if is_split(view) else (0.8, 0.9)
        elif is_variant(view):  # where starting hands run closer together than in Hold'em
            strength, good, great = 1 - share_as_good(view), 0.88, 0.97
        else:
            good, great = 0.62, 0.75
        if strength >= great:
            return round_bet(view, _big_bet(view), f"Worth the wait: this {_worth(view)}")
        if strength >= good:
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
        return round_bet(view, size * _big_bet(view), self.random.choice(self.BOASTS))


class Dreamer(Strategy):
    """Pays any price while a straight or a flush may come."""

    def act(self, view: View) -> Action:
        if not view.board:
            pairs = list(combinations(view.cards, 2))
            if 3 * sum(one.suit == other.suit for one, other in pairs) >= len(pairs):
                suits = "One suit" if len(pairs) == 1 else "Suited cards"
                return view.stay(f"{suits}! I can see the flush already")
            if 2 * sum(abs(one.value - other.value) <= 2 for one, other in pairs) >= len(pairs):
                return view.stay("So close together: something will come of it")
            return view.give_up("Nothing to dream of here")
        view = on_better_board(view)
        if view.rank <= Rank.STRAIGHT:
            return round_bet(
                view, _big_bet(view), f"{view.hand.name.capitalize()}! Dreams do come true"
            )
        if count := outs(view):
            hope = f"I dream of one card, and {count} would do"
            return (
                view.stay(hope)
                if view.is_holdem
                else round_bet(view, count / 2 * view.rules.chip.chips(1), hope)
            )
        if low := view.low:
            return view.stay(f"{low.description}: half a dream is something")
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
        if len(view.board) < view.rules.board_cards():
            return view.stay(f"Shh. This {_worth(view)}")
        view = on_better_board(view)
        best = (view.rank >= Rank.TWO_PAIR and view.low) or view.hand
        return round_bet(view, _big_bet(view), f"Surprise! I have {best.description}")


def _worth(view: View) -> str:
    wording = "takes {:.0%} of the pot" if is_split(view) else "beats {:.0%} of hands"
    return wording.format(view.chance(1))


def _big_bet(view: View) -> float:
    """The size of the pot or, in the classic game, half of what is left."""
    return view.own_bet + 2 * view.to_call + view.pot if view.is_holdem else view.money / 2
