import pickle
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import Action, ActionKind, Deck, HoldemRules, IllegalActionError, Latecomers
from tests.support.holdem import money, seated
from tests.support.random_holdem import random_deal, random_style

randoms = st.randoms(use_true_random=True)
SEATS = range(1, 8)


def steps(game, random):
    """Plays at random, and stops after each turn and each step of the dealer's."""
    choose = random_style(random)
    while not game.is_over:
        if game.to_act:
            game.act(choose(game.legal_actions()))
        else:
            game.advance()
        yield game.record()


@settings(max_examples=300)
@given(randoms)
def test_money_is_conserved_at_every_step(random):
    deal = random_deal(random)
    game = deal.game()
    for record in steps(game, random):
        # Counted from the bets and the pots, since `pot` is by definition whatever is missing.
        antes = 0 if record.pots else sum(player.ante for player in game.players)
        in_pots = sum(pot.amount for pot in record.pots if not pot.shares)
        on_the_table = antes + in_pots + sum(player.bet for player in record.players)
        assert on_the_table == record.pot
        assert on_the_table + sum(money(game).values()) == sum(deal.money.values())
        assert min(money(game).values()) >= 0


@settings(max_examples=500)
@given(randoms)
def test_nobody_wins_more_from_a_player_than_they_put_in_against_them(random):
    deal = random_deal(random)
    game = deal.game()
    *_, record = steps(game, random)
    won = Counter()
    for pot in record.pots:
        won.update({share.seat: share.amount for share in pot.shares})

    paid = {each.seat: (each.ante, each.staked - each.ante) for each in game.players}
    for own_ante, own_bets in paid.values():
        ante_limit = deal.stakes.ante if deal.stakes.is_big_blind_ante else own_ante
        limit = sum(min(ante, ante_limit) + min(bets, own_bets) for ante, bets in paid.values())
        # All who put in no more than this player draw on the same money, so the limit is joint.
        within = [
            seat for seat, (ante, bets) in paid.items() if ante <= ante_limit and bets <= own_bets
        ]
        assert sum(won[seat] for seat in within) <= limit
    assert not any(won[player.seat] for player in record.players if player.has_folded)


def is_offered(action, legal):
    limits = legal.get(action.kind)
    if limits and "min" in limits:
        return limits["min"] <= action.amount <= limits["max"]
    return limits is not None and action.amount in (0, limits.get("amount"))


@settings(max_examples=60)
@given(randoms)
def test_every_offered_action_is_accepted_and_any_other_is_refused_and_changes_nothing(random):
    game = random_deal(random).game()
    for before in steps(game, random):
        legal = game.legal_actions()
        edges = {0, *(amount for limits in legal.values() for amount in limits.values())}
        amounts = sorted({edge + off for edge in edges for off in (-1, 0, 1)})
        tried = [Action(kind, amount) for kind in ActionKind for amount in amounts]
        for action in tried:
            if not is_offered(action, legal):
                with pytest.raises(IllegalActionError):
                    game.act(action)
        assert (game.record(), game.legal_actions()) == (before, legal)

        saved = pickle.dumps(game)
        for action in tried:
            if is_offered(action, legal):
                (event,) = pickle.loads(saved).act(action)
                assert (event.type, event.seat) == (action.kind, before.to_act)


class Evening:
    """Keeps track of who owes a big blind, as a live table would."""

    def __init__(self, seats):
        self.seated, self.away, self.owing, self.waiting = set(seats), set(), set(), set()
        self.last = None

    def change(self, what, seat):
        if what in ("join", "leave"):
            self.away.discard(seat)
            self.owing.add(seat)
            (self.seated.add if what == "join" else self.seated.discard)(seat)
        elif what == "sit out or return":
            self.away ^= {seat}
        else:
            self.waiting ^= {seat}

    @property
    def ready(self):
        return self.seated - self.away

    def next_game(self):
        late = Latecomers(posting=self.owing - self.waiting, waiting=self.owing & self.waiting)
        players = seated(dict.fromkeys(self.ready, 200))
        deck = Deck.shuffled(Random(1))
        game = HoldemRules().next_game(players, deck, number=1, last=self.last, late=late)
        self.owing -= {player.seat for player in game.players}
        self.owing |= {seat for seat in self.away if game.setup.passes_over(seat, self.last)}
        self.last = game.setup
        return game


changes = st.tuples(
    st.sampled_from(["join", "leave", "sit out or return", "wait or post"]), st.sampled_from(SEATS)
)


def seats_passed(start, end):
    clockwise = [*range(start + 1, SEATS.stop), *range(SEATS.start, start + 1)]
    return set(clockwise[: clockwise.index(end)])


@settings(max_examples=150)
@given(
    st.sets(st.sampled_from(SEATS), min_size=2),
    st.lists(st.lists(changes, max_size=3), min_size=10, max_size=25),
)
def test_nobody_skips_the_big_blind_or_pays_it_twice_running(seats, between_games):
    evening = Evening(seats)
    last = evening.next_game().setup.positions.big_blind
    unpaid = set()  # kept apart from the evening's own list, which trusts `passes_over`
    for batch in between_games:
        for what, seat in batch:
            if what != "join" or seat not in evening.seated:
                evening.change(what, seat)
                unpaid |= {seat} if what == "join" else set()
        ready = evening.ready
        if len(ready) < 2:
            continue

        game = evening.next_game()
        at, dealt_in = game.setup.positions, {player.seat for player in game.players}
        paying = [blind.seat for blind in game.setup.blinds if blind.amount == 2]
        assert at.big_blind != last
        assert not seats_passed(last, at.big_blind) & ready
        assert ready - (unpaid & evening.waiting) <= dealt_in <= ready
        starts_afresh = len(ready - unpaid) < 2
        posting = set() if starts_afresh else unpaid & dealt_in
        assert sorted(paying) == sorted({at.big_blind} | posting)

        unpaid = (unpaid - dealt_in) | seats_passed(last, at.big_blind)
        last = at.big_blind
