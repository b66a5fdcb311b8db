"""A table with people at it. Real messages go through the dealer's batches, on the test's clock."""

import json
from datetime import timedelta
from functools import partial
from random import Random
from unittest.mock import patch

from django.apps import apps
from django.db import connection
from django.test import Client

from games.engine import ALL_CARDS, Deck, parse_cards
from games.live.dealer.batch import BatchRunner, Command
from games.live.sockets.protocol import parse_message
from games.models import Player, Table
from games.selectors.play.table_view import view_of
from games.services.errors import RefusedError
from games.services.play.lineup import ready_seats
from games.services.play.turn_clock import running_clock
from games.services.players.guests import add_browser
from games.services.tables.creation import create_table
from games.services.tables.settings import draft_table
from games.services.tables.state import load_table
from tests.support.scenario import DRY_BOARD
from tests.support.tables import NOON, Audience

BEST_FIRST = ["As Ah", "Ks Kh", "Qs Qh", "6s 6h", "5s 5h", "3s 3h"]

# What the tests that play at random choose from.
PEOPLE = ["Host", "Ann", "Ben", "Cy", "Di"]
PLAYERS_ORDERS = ["sit"] * 4 + ["come_back", "rebuy"] * 2 + ["leave", "sit_out", "claim_seat"]
PLAYERS_ORDERS += ["top_up", "show", "wait_for_big_blind"]
GAMES = {
    "classic": {"free_bets": True, "money": 6},
    "cash": {"rules": "holdem", "money": 12, "min_buy_in": 3, "ante": 1},
    "sit_and_go": {"rules": "holdem", "format": "sit_and_go", "money": 30, "games_per_level": 2},
}
HOSTS_ORDERS = ["add_bot", "remove", "readmit", "pause", "resume", "resume", "step", "seat_link"]


def stacked(hands):
    top = parse_cards(" ".join([*hands, DRY_BOARD]))
    return [*top, *(card for card in ALL_CARDS if card not in top)]


def lowest_seat_wins(n_dealt_in):
    return stacked(BEST_FIRST[:n_dealt_in])


def highest_seat_wins(n_dealt_in):
    return stacked(reversed(BEST_FIRST[:n_dealt_in]))


def shuffled(seed):
    random = Random(seed)
    return lambda n_dealt_in: random.sample(ALL_CARDS, 52)


def fetch(sql, *values):
    """For checks that run after every step, where building the ORM's query would cost most."""
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchall()


def stored_rows():
    models = [each for each in apps.get_app_config("games").get_models() if each is not Player]
    return [
        fetch(f"select * from {each._meta.db_table} order by {each._meta.pk.column}")
        for each in models
    ]


class Room:
    """People are known by name. "Host" is the host, and has no seat unless told to sit."""

    def __init__(self, *seated, bots=0, deck=lowest_seat_wins, free_bets=False, **settings):
        never_fold = {"threshold": 9} if settings.get("rules", "classic") == "classic" else {}
        settings = {"n_player": 4, "n_games": None, "is_public": True} | never_fold | settings
        draft = draft_table(bots=bots, **settings | ({"fixed_bet": None} if free_bets else {}))
        self.players, self.updates, self.now, self.deck = {}, [], NOON, deck
        self.audience = Audience()
        self.runner = BatchRunner(self.audience)
        self.id = create_table(draft=draft, host=Player.objects.get(pk=self.id_of("Host"))).pk
        for name in seated:
            self.send(name, "sit")

    def id_of(self, name):
        if name and name not in self.players:
            self.players[name] = Player.objects.create(name=name, kind="guest").pk
        return self.players.get(name)

    def attempt(self, who, type, **fields):
        """The refusal, if there is one."""
        secret = {"token": fields.pop("token")} if type == "seat_link" else {}
        try:
            order = parse_message(json.dumps({"type": type, **fields}))
        except RefusedError as refusal:
            return refusal
        (refusal,) = self._run(partial(order.apply, by=self.id_of(who), **secret)).refusals
        return refusal

    def send(self, who, type, **fields):
        refusal = self.attempt(who, type, **fields)
        assert refusal is None, refusal.message

    def refuses(self, who, type, cause="", **fields):
        """The refusal's code, having checked that nothing changed and nobody was told."""
        before = stored_rows(), len(self.updates)
        refusal = self.attempt(who, type, **fields)
        assert refusal is not None, "it was accepted"
        assert (stored_rows(), len(self.updates)) == before
        assert cause in refusal.message
        return refusal.code

    def wait(self, seconds):
        self.now += timedelta(seconds=seconds)
        return self._run()

    def step(self):
        seconds = self.due_in
        assert seconds is not None, "the table is waiting"
        self.wait(seconds)

    def until(self, condition):
        while not condition():
            self.step()

    def until_turn(self, who):
        """Returns their `you`."""
        while not (you := self._announced(who)["you"])["turn"]:
            self.step()
        return you

    def start(self):
        """Starts the table, and deals the first game."""
        self.send("Host", "start")
        self.step()
        return self

    def act(self, who, action="bet", amount=None):
        you = self.until_turn(who)
        amount = amount or you["legal"][action].get("min")
        self.send(who, "act", turn=you["turn"], action=action, amount=amount)

    def acts(self, *turns):
        for turn in turns:
            self.act(*turn)

    def play_out(self):
        """Everybody stays in as cheaply as they can until the game that is running is over."""
        while not ((state := self.updates[-1].state).record and state.record.is_over):
            if running_clock(state):
                holder = state.to_act.player_id
                who = next(name for name, known_as in self.players.items() if known_as == holder)
                self.act(who, list(state.legal)[1])
            else:
                self.step()

    def next_game(self):
        self.play_out()
        self.step()

    def restart(self):
        """The server forgets all that it held in memory."""
        self.runner = BatchRunner(self.audience)

    def arrive(self, *names):
        self.audience.present |= {self.id_of(name) for name in names}
        self._run(lambda state, now: [])

    def vanish(self, name):
        self.audience.present.remove(self.id_of(name))
        self._run(lambda state, now: [])

    def view(self, who=None):
        """As a page that is opened now gets it: from the database."""
        return view_of(load_table(self.id), self.id_of(who))

    def you(self, who):
        return self.view(who)["you"]

    def seat(self, name):
        return next(seat for seat in self.table["seats"] if seat["name"] == name)

    def each_seat(self, field):
        return {seat["name"]: seat[field] for seat in self.table["seats"]}

    @property
    def table(self):
        return self.view("Host")["table"]

    @property
    def row(self):
        return Table.objects.get(pk=self.id)

    @property
    def due_in(self):
        due_at = Table.objects.values_list("due_at", flat=True).get(pk=self.id)
        return due_at and (due_at - self.now).total_seconds()

    @property
    def chat(self):
        return [f"{line.name} {line.text}" for line in self.row.chat.order_by("number")]

    def _announced(self, who):
        """The same as `view`, without the queries: enough to steer a game by."""
        return view_of(self.updates[-1].state, self.id_of(who))

    def _run(self, *steps):
        def next_deck(random, cards):
            order = self.deck(len(ready_seats(load_table(self.id))))
            return Deck(card for card in order if card in cards)

        with patch.object(Deck, "shuffled", next_deck):
            outcome = self.runner.run([Command(self.id, step) for step in steps], self.now)
        self.updates += outcome.updates
        assert fetch("select failure from games_table where id = %s", self.id) == [("",)]
        return outcome


def browser_of(room, name):
    browser = Client()
    session = browser.session
    add_browser(Player.objects.get(pk=room.id_of(name)), session)
    session.save()
    return browser
