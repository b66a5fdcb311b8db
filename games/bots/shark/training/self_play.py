"""Learns a strategy by playing it against itself: a regularised policy gradient with a critic.

At each turn a *critic*, which may see every hand, estimates what each action would win. The
*policy*, which sees only its own cards, moves towards the actions that win more. Left at that,
self-play goes round in circles: it bluffs too much, then calls too much, then never bluffs. A
small reward for mixing damps the circling, and the strategy settles near an equilibrium.
seating.py says how it also learns to win more from plain players.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from games.bots.shark.arrays import Flags, Floats, Integers
from games.bots.shark.betting import ACTIONS, CALL, FOLD, MAX_RAISE, MIN_RAISE, STREETS, Turn
from games.bots.shark.network import Network, activations, softmax
from games.bots.shark.training.dealing import Boards, Deal, usual_tables, varied_tables
from games.bots.shark.training.habits import Habits
from games.bots.shark.training.learner import Learner
from games.bots.shark.training.plain_players import PlainPlayers
from games.bots.shark.training.playing import draw, either, play
from games.bots.shark.training.seating import PUSHY, Seating, as_shark

HEADS_UP_HANDS, OTHER_HANDS = 4_000, 1_000
"""In each session, which is then learned from in `BATCHES` steps."""
BATCHES = 4
TABLE_SIZES = (6, 3, 6, 9, 5, 6, 4, 8, 6, 3, 10, 6, 7)
TRACE = 0.6
"""How far a value follows what really happened next, and not the critic's estimate."""
LIMPING_COST = 0.03
"""In pots. Where a limp and a raise are level, the raise wins more from players who fold a lot."""
_SEEN_BY_CRITIC = 8  # of the rival's inputs
_ONLY_FOR_CRITIC = _SEEN_BY_CRITIC + 3  # with the hand's share, and the kind of opponent
_PRIOR = np.log([1, 1, *[0.3] * (ACTIONS - 2)], dtype=np.float32)  # raising has several sizes


class Schedule(NamedTuple):
    rate: float
    mixing: float
    """The reward for mixing, in pots."""
    floor: float
    """A push, in pots, that keeps every action in use, so that it can be found to be good again."""
    wildness: float
    """The share of turns that are played regardless of the cards, to meet every kind of line."""

    @classmethod
    def at(cls, progress: float) -> "Schedule":
        return cls(
            rate=float(np.interp(progress, [0, 0.3, 1], [0.003, 0.002, 0.0002])),
            mixing=float(np.interp(progress, [0, 0.15, 0.7, 1], [0.08, 0.03, 0.012, 0.01])),
            floor=float(np.interp(progress, [0, 0.15, 1], [0.003, 0.001, 0.0003])),
            wildness=0.06 * 0.25**progress,
        )


class Decisions(NamedTuple):
    """Some turns on one street, kept until their hands are over."""

    tables: Integers
    seats: Integers
    rivals: Integers
    is_in: Flags
    raises: Integers
    money: Floats
    pot: Floats
    costs: Floats
    legal: Flags
    seen: Floats
    chances: Floats
    actions: Integers
    chance_played: Floats
    """Of the action that was taken, wild turns included."""


class Lessons(NamedTuple):
    """What some turns on one street have to teach."""

    everything: Floats
    """The policy's inputs, and then those that only the critic gets."""
    legal: Flags
    gains: Floats
    """What each action was worth, in pots."""
    importance: Floats
    actions: Integers
    target: Floats
    """What the critic should have said of the action that was taken."""
    trust: Floats


Rows = TypeVar("Rows", Decisions, Lessons)


def _joined(parts: Sequence[Rows]) -> Rows:
    return type(parts[0])(*map(np.concatenate, zip(*parts, strict=True)))


class SelfPlay:
    def __init__(self, seed: int, boards: int = 250) -> None:
        self.random = np.random.default_rng(seed)
        self.boards = Boards(boards, self.random)
        self.policies: list[Learner] = []
        self.critics: list[Learner] = []
        tables, deal, first = usual_tables(1, 2, 100), self.boards.deal(1, 2), np.zeros(1, int)
        for street in range(STREETS):
            inputs = deal.inputs(street, first, first).size + tables.turn(first, first).inputs.size
            self.policies.append(Learner(inputs + 2, self.random))
            self.critics.append(Learner(inputs + 2 + _ONLY_FOR_CRITIC, self.random))
            tables.next_street()

    def strategy(self, boldness: float) -> list[Network]:
        """The average of the recent policies, which is steadier than the last."""
        return [as_shark(policy.average, boldness) for policy in self.policies]

    def train(self, sessions: int) -> Iterator[int]:
        """Yields each session's number when it is done."""
        for session in range(sessions):
            schedule = Schedule.at(session / sessions)
            for _ in range(3):
                self.boards.replace_oldest()
            heads_up = self._play(HEADS_UP_HANDS, 2, schedule.wildness)
            seats = TABLE_SIZES[session % len(TABLE_SIZES)]
            others = self._play(OTHER_HANDS, seats, schedule.wildness)
            for street in range(STREETS):
                lessons = _joined([heads_up[street], others[street]])
                for rows in np.array_split(self.random.permutation(len(lessons.legal)), BATCHES):
                    self._learn(street, Lessons._make(each[rows] for each in lessons), schedule)
            yield session + 1

    def _play(self, count: int, seats: int, wildness: float) -> list[Lessons]:
        """Plays this many hands, and gives each street's lessons."""
        random = self.random
        tables, deal = varied_tables(count, seats, random), self.boards.deal(count, seats)
        habits = Habits(count, seats, wildness, random)
        seating = Seating.drawn(count, seats, random)
        history: list[list[Decisions]] = [[] for _ in range(STREETS)]

        def learners(turn: Turn) -> tuple[Floats, Flags]:
            at, street = (turn.tables, turn.seats), tables.street
            seen = np.hstack([deal.inputs(street, *at), turn.inputs, seating.for_policy(turn)])
            chances = softmax(activations(self.policies[street].network, seen)[-1], turn.legal)
            played = habits.mixed_into(chances, turn, deal.strengths(street, *at))
            actions = draw(played, random)
            made = Decisions(
                turn.tables,
                turn.seats,
                turn.rivals,
                tables.is_in[turn.tables],
                turn.raises,
                tables.money[at],
                turn.pot,
                turn.costs,
                turn.legal,
                seen,
                chances,
                actions,
                chance_played=played[np.arange(len(actions)), actions],
            )
            history[street].append(made)
            return self._blurred(turn, actions), actions == FOLD

        plain_players = PlainPlayers(tables, deal, seating.opponents == PUSHY, random)
        outlook = play(tables, deal, either(seating.learns, learners, plain_players))
        trust = np.ones((count, seats))
        backwards = reversed(list(enumerate(history)))
        return [self._look_back(deal, seating, *each, outlook, trust) for each in backwards][::-1]

    def _blurred(self, turn: Turn, actions: Integers) -> Floats:
        """Bets vary around their size, so that the policy learns to answer any size."""
        costs, rows = turn.costs, np.arange(len(actions))
        call, least, most = costs[:, [CALL, MIN_RAISE, MAX_RAISE]].T
        cost = costs[rows, actions]
        blurred = call + (cost - call) * self.random.lognormal(0, 0.22, len(rows))
        is_between = (actions > MIN_RAISE) & (actions < MAX_RAISE)
        return np.where(is_between, np.clip(blurred, least, most), cost)

    def _look_back(
        self,
        deal: Deal,
        seating: Seating,
        street: int,
        turns: list[Decisions],
        outlook: Floats,
        trust: Floats,
    ) -> Lessons:
        """Values a street's turns from the last to the first.

        `outlook` is the stack that each seat can expect to end with, and `trust` is how likely it
        is that the policy, and no wild turn, led there. Both are moved back to the street's start.
        """
        made = _joined(turns)
        taken = np.arange(len(made.actions)), made.actions
        share = deal.shares(street, made.tables, made.is_in)[taken[0], made.seats]
        rival = deal.inputs(street, made.tables, made.rivals)[:, :_SEEN_BY_CRITIC]
        hidden = 4 * share[:, None] - 2, rival, seating.for_critic(made.tables)
        everything = np.hstack([made.seen, *hidden], dtype=np.float32)

        # The critic says how far an action's value is from a showdown's, in units of its stakes.
        call = made.costs[:, [CALL]]
        pot, opinion = (
            made.pot[:, None] + call,
            activations(self.critics[street].network, everything),
        )
        stakes = pot + (made.costs - call) / 2
        values = share[:, None] * pot - call + stakes * opinion[-1]
        values[:, FOLD] = 0
        if_taken = made.money + values[taken]
        expected = made.money + (made.chances * values).sum(axis=1)
        is_policy = np.minimum(made.chances[taken] / made.chance_played, 1)

        surprise, trusted, end = np.empty(len(share)), 1.0 * (made.actions != FOLD), len(share)
        for turn in reversed(turns):
            rows, at = slice(end - len(turn.tables), end), (turn.tables, turn.seats)
            surprise[rows], end = outlook[at] - if_taken[rows], rows.start
            trusted[rows] *= trust[at]
            outlook[at] = expected[rows] + TRACE * is_policy[rows] * trusted[rows] * surprise[rows]
            trust[turn.tables] *= is_policy[rows, None]
            trust[at] = 1

        values[taken] += trusted * surprise / np.maximum(made.chance_played, made.chances[taken])
        target = opinion[-1][taken] + surprise / stakes[taken]
        gains = (values / pot).astype(np.float32)
        gains[:, CALL] -= LIMPING_COST * (made.legal[:, FOLD] & (made.raises == 0))
        # A large pot matters more, but not so much more that its noise drowns the small ones.
        importance = np.minimum(pot, 100) ** 0.4
        return Lessons(everything, made.legal, gains, importance, made.actions, target, trusted)

    def _learn(self, street: int, lessons: Lessons, schedule: Schedule) -> None:
        critic, policy, legal = self.critics[street], self.policies[street], lessons.legal
        opinion = activations(critic.network, lessons.everything)
        taken, wanted = (np.arange(len(legal)), lessons.actions), np.zeros_like(opinion[-1])
        wanted[taken] = lessons.trust * (lessons.target - opinion[-1][taken])
        critic.learn(opinion, wanted, schedule.rate)

        scores = activations(policy.network, lessons.everything[:, :-_ONLY_FOR_CRITIC])
        chances = softmax(scores[-1], legal)
        gains = lessons.gains - schedule.mixing * (np.log(chances + 1e-12) - _PRIOR)
        wanted = chances * (gains - (chances * gains).sum(axis=1, keepdims=True))
        wanted += schedule.floor * (legal - chances * legal.sum(axis=1, keepdims=True))
        policy.learn(scores, wanted * lessons.importance, schedule.rate)
