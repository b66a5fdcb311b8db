"""Whatever anybody does at a table, in whatever order, and however often the server restarts."""

import json
from collections import Counter
from contextlib import ExitStack
from datetime import timedelta
from functools import partial

import pytest
from hypothesis import seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from games.selectors.audit import audit
from games.selectors.play.table_view import view_of
from games.services.play.turn_clock import restart_clocks, running_clock
from tests.fuzz.rows import rolled_back
from tests.fuzz.table import LINK_TOKEN, TABLES, CheckedRoom
from tests.fuzz.trials import scaled
from tests.support.random_evening import OPTIONS
from tests.support.room import HOSTS_ORDERS, PEOPLE, PLAYERS_ORDERS, shuffled

pytestmark = [pytest.mark.long, pytest.mark.django_db]

anybody = st.sampled_from([*PEOPLE, None])
mostly = st.sampled_from([True, True, True, False])
seats = st.sampled_from([None, 1, 2, 3, 4, 5])
amounts = st.sampled_from([None, 6, 12, 3, 1, 0, -1, 10**6, 0.25, 7.29])
changes = st.sampled_from(
    [
        *({name: value} for name, values in OPTIONS.items() for value in values),
        *({"rules": "omaha5"}, {"rotation": ["holdem", "short_deck"]}, {"on": False}),
        *({"big_blind": 0.75}, {"big_blind": 4}, {"max_buy_in": 6}, {"rebuys": False}),
        *({"n_player": 3}, {"n_player": 5}, {"n_games": 2}),
    ]
)
ORDERS = sorted({*PLAYERS_ORDERS, *HOSTS_ORDERS, "start", "hand_over", "lock", "watchers", "mute"})
ORDERS += ["straddle", "run_twice", "rabbit", "bomb_pot", "withdraw"]
MUST_REACH = ["showdown", "time_out", "rebuy", "stand", "pause", "restart", "refusal"]
MUST_REACH += ["configure", "adjust", "request"]


class AnyTable(RuleBasedStateMachine):
    """What is drawn never depends on the table, so a refused command is as likely as any other."""

    def __init__(self, game, reached):
        super().__init__()
        self.game, self.reached = game, reached
        self.room = self.state = None
        self.ending = ExitStack()
        self.ending.enter_context(rolled_back())

    @initialize(deck=st.integers(0, 999), bots=st.integers(0, 1), rebuys=mostly)
    def open_table(self, deck, bots, rebuys):
        rebuys = rebuys and self.game != "sit_and_go"
        choices = TABLES[self.game] | {"allows_rebuys": rebuys, "deck": shuffled(deck)}
        self.room = CheckedRoom("Ann", "Ben", bots=bots, **choices).start()
        self.state = self.room.assert_sound()

    @rule(who=anybody, seat=seats, buy_in=amounts)
    def sit(self, who, seat, buy_in):
        if self.send(who, "sit", seat=seat, buy_in=buy_in):
            self.send(who, "sit", wait=True)

    @rule(who=st.sampled_from(["Ann", "Ben", "Cy", "Host", None]))
    def leave(self, who):
        self.send(who, "leave")

    @rule(who=anybody, type=st.sampled_from(ORDERS), seat=seats, as_host=st.booleans())
    def order(self, who, type, seat, as_host):
        who = self.name_of(self.state.row.host_id) if as_host else who
        self.send(who, type, seat=seat, token=LINK_TOKEN)

    @rule(changes=changes)
    def configure(self, changes):
        self.send(self.name_of(self.state.row.host_id), "configure", **changes)

    @rule(seat=st.integers(1, 3), amount=amounts, sign=st.sampled_from([1, -1]))
    def adjust(self, seat, amount, sign):
        host = self.name_of(self.state.row.host_id)
        self.send(host, "adjust", seat=seat, amount=amount and sign * amount)

    @rule(on=mostly, amount=amounts)
    def approve(self, on, amount):
        host = self.name_of(self.state.row.host_id)
        for request in self.state.row.requests:
            self.send(host, "approve", request=request["id"], on=on, amount=amount)

    @rule(choices=st.lists(st.tuples(st.integers(0, 2), st.booleans()), min_size=1, max_size=4))
    def act(self, choices):
        for place, is_most in choices:
            if self.reach_a_turn():
                self.take_turn(place, "max" if is_most else "min")

    @rule(who=anybody, action=st.sampled_from(["bet", "call", "raise", "show"]), amount=amounts)
    def act_regardless(self, who, action, amount):
        self.send(who, "act", turn=self.state.row.turn, action=action, amount=amount)

    @rule()
    def act_late(self):
        if self.reach_a_turn():
            who = self.name_of(self.state.to_act.player_id)
            refusal = self.send(who, "act", turn=self.state.row.turn - 1, action="fold")
            assert refusal.code == "stale_turn"

    @rule(size=st.sampled_from(["max", "min"]), then_rebuy=mostly)
    def play_to_the_end(self, size, then_rebuy):
        """Nobody folds."""
        self.reach_a_turn()
        while self.state.is_mid_game and self.state.row.due_at:
            if asked := self.state.row.run_twice_asked:
                self.room.send(self.name_of(self.state.seats[asked[0]].player_id), "run_twice")
                self.state = self.room.updates[-1].state
            elif running_clock(self.state):
                self.take_turn(-1 if size == "max" else 1, size)
            else:
                self.step()
        if then_rebuy:
            self.rebuy(None)

    @rule()
    def time_out(self):
        if self.reach_a_turn():
            self.step()

    @rule(amount=amounts)
    def rebuy(self, amount):
        seats = [seat for seat in self.state.seats.values() if not seat.is_built_in]
        poorest = min(seats, key=lambda seat: seat.money, default=None)
        who = poorest and self.name_of(poorest.player_id)
        self.send(who, "rebuy", amount=amount)

    @rule(seconds=st.sampled_from([1, 45, 3600]))
    def wait(self, seconds):
        self.room.wait(seconds)

    @rule()
    def pause_or_resume(self):
        order = "resume" if self.state.row.status == "paused" else "pause"
        self.send(self.name_of(self.state.row.host_id), order)

    @rule(seconds_down=st.sampled_from([0, 3600]))
    def restart(self, seconds_down):
        self.room.restart()
        self.room.now += timedelta(seconds=seconds_down)
        restart_clocks(self.room.now)
        events = [event.type for each in self.room.wait(0).updates for event in each.events]
        assert "time_out" not in events, "somebody lost a turn to the down time"
        self.reached["restart"] += 1

    @invariant()
    def is_sound_and_never_goes_back(self):
        before, self.state = self.state.row, self.room.assert_sound()
        for counter in ("version", "turn", "game_number"):
            assert getattr(self.state.row, counter) >= getattr(before, counter)
        self.reached["checks"] += 1

    def teardown(self):
        with self.ending:
            if self.room:
                self.look_back()

    def look_back(self):
        versions = [update.state.row.version for update in self.room.updates]
        assert versions == sorted(set(versions))
        decisions = {}
        for update in self.room.updates:
            self.reached.update(event.type for event in update.events)
            if seat := update.state.to_act:
                game = update.state.record
                decision = game.number, seat.number, [len(each.actions) for each in game.rounds]
                assert decisions.setdefault(update.state.row.turn, decision) == decision
        assert audit(self.room.id) == []
        self.reached["showdown"] += self.room.row.games.filter(had_showdown=True).count()
        self.reached["tables"] += 1

    def send(self, who, type, **fields):
        refusal = self.room.receive(who, json.dumps({"type": type, **fields}))
        self.reached["refusal"] += bool(refusal)
        return refusal

    def name_of(self, player_id):
        return next(name for name, known_as in self.room.players.items() if known_as == player_id)

    def step(self):
        before = self.state.row
        updates = self.room.wait((before.due_at - self.room.now).total_seconds()).updates
        self.state = updates[-1].state if updates else self.room.in_memory()
        assert self.state.row.version > before.version, "a step that was due did nothing"

    def reach_a_turn(self):
        """Whether somebody is on the clock. Bots may play on alone, so it goes only so far."""
        for _ in range(12):
            if self.state.row.due_at and not (self.state.to_act and running_clock(self.state)):
                self.step()
        return self.state.to_act and running_clock(self.state)

    def take_turn(self, place, size):
        player_id = self.state.to_act.player_id
        you = view_of(self.state, player_id)["you"]
        action, limits = list(you["legal"].items())[place % len(you["legal"])]
        fields = {"turn": you["turn"], "action": action, "amount": limits.get(size)}
        self.room.send(self.name_of(player_id), "act", **fields)
        self.state = self.room.updates[-1].state


@pytest.mark.exhaustive
def test_every_kind_of_table_stays_sound():
    limits = settings(max_examples=scaled(4), stateful_step_count=20)
    reached = Counter()
    # Hypothesis leaves out some rules in each example, so a short run may need another seed.
    for number, game in enumerate([*TABLES] * 6, start=1):
        machine = seed(number)(partial(AnyTable, game, reached))
        run_state_machine_as_test(machine, settings=limits)
        if number >= len(TABLES) and all(reached[each] for each in MUST_REACH):
            break
    print(f"\n{dict(reached.most_common())}")
    assert [each for each in MUST_REACH if not reached[each]] == []
