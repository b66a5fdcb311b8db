"""A tournament with people in it. Real messages go through the dealer, on the test's clock."""

import json
from datetime import timedelta
from functools import partial
from random import Random
from unittest.mock import patch

from games.engine import Deck
from games.live.dealer.batch import BatchRunner, Command
from games.live.dealer.tournaments import Order, TournamentRunner, TournamentsResult
from games.live.sockets.protocol import parse, parse_message
from games.live.sockets.tournaments import MESSAGES
from games.models import Player, Tournament
from games.selectors.play.table_view import view_of
from games.selectors.tournaments.view import read_tournament
from games.services.tables.state import load_table
from games.services.tournaments.clock import skip_down_time
from games.services.tournaments.creation import create_tournament
from games.services.tournaments.settings import draft_tournament
from tests.support.room import stored_rows
from tests.support.tables import Audience


class Field:
    """People are known by name. "Host" is the host, and plays only if told to enter."""

    def __init__(self, *entered, seed=1, **settings):
        self.random, self.players, self.states = Random(seed), {}, {}
        self.on_update = lambda update: None
        host = Player.objects.get(pk=self.id_of("Host"))
        row = create_tournament(draft=draft_tournament(**settings), host=host)
        self.id, self.now = row.pk, row.ticked_at
        self._boot()
        for name in entered:
            self.send(name, "enter")

    def id_of(self, name):
        if name and name not in self.players:
            self.players[name] = Player.objects.create(name=name, kind="guest").pk
        return self.players.get(name)

    def attempt(self, who, type, **fields):
        """Sends a message to the tournament, and returns the refusal if there is one."""
        message = parse(json.dumps({"type": type, **fields}), MESSAGES)
        return self.order(message.step(by=self.id_of(who)))

    def order(self, step):
        return self._run(orders=[Order(self.id, step)])[0]

    def send(self, who, type, **fields):
        refusal = self.attempt(who, type, **fields)
        assert refusal is None, refusal.message
        return self

    def refuses(self, who, type, **fields):
        """The refusal's code, having checked that nothing changed."""
        self.id_of(who)
        self.wait(0)
        before, refusal = stored_rows(), self.attempt(who, type, **fields)
        assert refusal is not None, "it was accepted"
        assert stored_rows() == before
        return refusal.code

    def at_table(self, table_id, who, type, **fields):
        """Sends a message to a table, and returns the refusal if there is one."""
        secret = {"token": fields.pop("token")} if type == "seat_link" else {}
        message = parse_message(json.dumps({"type": type, **fields}))
        return self.command(table_id, partial(message.apply, by=self.id_of(who), **secret))

    def command(self, table_id, step):
        return self._run(commands=[Command(table_id, step)])[0]

    def wait(self, seconds):
        self.now += timedelta(seconds=seconds)
        self._run()

    def step(self, choose=None):
        """Each person whose turn it is acts. If there is none, the next deadline comes."""
        turns = [each for each in self.states.values() if each.row.clock_started_at]
        for state in turns if choose else ():
            name = state.to_act.name
            you = view_of(state, self.id_of(name))["you"]
            action = choose(name, you["legal"])
            if action and self.states[state.row.pk] is state:
                assert not self.at_table(state.row.pk, name, "act", turn=you["turn"], **action)
                return
        assert self.due_at, "nothing is due"
        self.wait(max(0, (self.due_at - self.now).total_seconds()))

    def until(self, condition, choose=None):
        for _ in range(20_000):
            if condition():
                return self
            self.step(choose)
        raise AssertionError("it never happened")

    def restart(self, *, down_for=0):
        self.now += timedelta(seconds=down_for)
        self._boot()
        skip_down_time(self.now)
        self._run()

    def view(self, who=None):
        return read_tournament(self.id).view_for(self.id_of(who))

    def you(self, who):
        return self.view(who)["you"]

    def table_view(self, table_id, who=None):
        return view_of(load_table(table_id), self.id_of(who))

    @property
    def row(self):
        return Tournament.objects.get(pk=self.id)

    @property
    def in_play(self):
        return [state for state in self.states.values() if not state.row.is_finished]

    @property
    def is_over(self):
        return bool(self.states) and not self.in_play

    def _boot(self):
        self._tables = BatchRunner(Audience())
        self._director = TournamentRunner(self._tables.cache, self.random)

    def _run(self, commands=(), orders=()):
        def next_deck(random, cards):
            return Deck(self.random.sample(cards, len(cards)))

        with patch.object(Deck, "shuffled", next_deck):
            batch = self._tables.run(commands, self.now)
            self._director.run(orders, self.now, directed := TournamentsResult())
        self.due_at = min(filter(None, [batch.next_due, directed.next_due]), default=None)
        for update in batch.updates + directed.updates:
            assert not update.state.row.failure
            self.states[update.table_id] = update.state
            self.on_update(update)
        return batch.refusals + directed.refusals


def all_in(name, legal):
    kind = next(each for each in ("raise", "bet", "call", "check") if each in legal)
    return {"action": kind, "amount": legal[kind].get("max")}


def checks_or_folds(name, legal):
    return {"action": "check" if "check" in legal else "fold"}
