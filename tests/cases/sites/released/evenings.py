"""Fills a site with tables for people. make.py runs this in the release's shell.

Every import here is of the release's code, and not of today's.
"""

import json
from datetime import UTC, datetime
from random import Random

from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone
from games.services.guests import hash_of
from games.services.tallies import count_finished_games

from games.models import Player
from tests.support.room import Room, browser_of, highest_seat_wins, lowest_seat_wins, shuffled

PEOPLE = {}  # the same person plays at several tables


class SharedRoom(Room):
    def id_of(self, name):
        if name and name not in PEOPLE:
            token_hash = hash_of(f"token-of-{name.lower()}")
            PEOPLE[name] = Player.objects.create(name=name, kind="guest", token_hash=token_hash).pk
        self.players = PEOPLE
        return PEOPLE.get(name)


def room_of(*people, **settings):
    room = SharedRoom(**settings)
    room.now = timezone.now()
    for name in people:
        room.send(name, "sit")
    return room


def play_at_random(room, n_games, seed):
    """Players who lose their stacks buy in again, where they may."""
    random = Random(seed)
    for _ in range(n_games):
        if room.row.is_finished:
            return
        room.until(lambda: not room.table["game_over"] or room.row.is_finished)
        while not room.table["game_over"]:
            if room.table["clock"]:
                who = next(name for name in PEOPLE if (room.you(name) or {}).get("turn"))
                legal = room.you(who)["legal"]
                action = random.choice([*legal, list(legal)[1], list(legal)[1]])
                sizes = legal[action]
                amount = sizes.get("min") and random.choice([sizes["min"]] * 3 + [sizes["max"]])
                room.act(who, action, amount)
            else:
                room.step()
        for name, money in room.each_seat("money").items():
            if not money and name in PEOPLE:
                room.attempt(name, "rebuy")


def finish(room):
    room.play_out()
    room.attempt("Host", "end")
    room.until(lambda: room.row.is_finished)


def classic_with_a_fixed_bet():
    settings = {"bots": 1, "fixed_bet": 2, "threshold": 8, "deck": shuffled(1)}
    room = room_of("Ann", "Ben", "Zoë", name="Classic, hidden", **settings).start()
    room.send("Zoë", "chat", text='Good luck, 朋友 🂡 "all" \\N <b>&amp;</b>')
    room.send("Host", "chat", text="=1+1")
    play_at_random(room, 4, seed=1)
    finish(room)


def classic_with_open_cards():
    settings = {"free_bets": True, "allows_rebuys": True, "open_cards": True, "deck": shuffled(2)}
    room = room_of("Ann", "Ben", name="Classic, open", bots=1, **settings).start()
    room.acts(("Ann", "bet", 10), ("Ben", "bet", 10))
    play_at_random(room, 3, seed=2)
    room.send("Ben", "leave")
    room.send("Ben", "sit")
    play_at_random(room, 1, seed=3)
    finish(room)


def cash_game():
    settings = {"rules": "holdem", "money": 100, "min_buy_in": 20, "ante": 1, "n_player": 6}
    room = room_of(name="Cash", allows_rebuys=True, deck=lowest_seat_wins, **settings)
    for name, buy_in in {"Cy": 25, "Ben": 60, "Ann": 100, "Di: folds": 100}.items():
        room.send(name, "sit", buy_in=buy_in)
    room.start()
    room.acts(("Di: folds", "raise", 80), ("Cy", "call"), ("Ben", "call"), ("Ann", "call"))
    room.play_out()  # a main pot and two side pots
    room.send("Di: folds", "top_up")
    room.deck = highest_seat_wins
    room.step()
    room.acts(("Cy", "fold"), ("Ben", "raise", 90), ("Ann", "call"), ("Di: folds", "call"))
    room.play_out()
    room.send("Cy", "show")
    room.send("Ann", "rebuy", amount=50)
    room.send("Ann", "chat", text="Again!")
    room.send("Ed", "sit")
    room.send("Flo", "sit")
    room.deck = shuffled(3)
    play_at_random(room, 4, seed=4)
    room.send("Ben", "leave")
    play_at_random(room, 2, seed=5)
    finish(room)


def class_with_a_program():
    settings = {"rules": "holdem", "open_cards": True, "deck": shuffled(4), "money": 60}
    settings |= {"n_player": 5, "bots": 2, "strategies": ["shark", "fox"]}
    room = room_of("Ann", name="Hold'em, open", **settings)
    room.send("Careful", "sit", bot=True)
    room.start().until_turn("Careful")
    turn = room.you("Careful")["turn"]
    room.send("Careful", "act", turn=turn, action="call", reason="It is <cheap>")
    play_at_random(room, 2, seed=6)
    room.send("Ed", "sit")  # a latecomer, who posts a big blind
    play_at_random(room, 3, seed=6)
    finish(room)


def sit_and_go():
    settings = {"rules": "holdem", "format": "sit_and_go", "money": 20, "games_per_level": 2}
    settings |= {"ante": 1, "is_big_blind_ante": True, "deck": shuffled(5)}
    room = room_of("Ann", "Ben", name="Sit-and-go", bots=2, **settings).start()
    play_at_random(room, 100, seed=7)


def players_only():
    settings = {"rules": "holdem", "n_player": 2, "is_public": False, "deck": shuffled(6)}
    room = room_of("Ann", "Cy", name="Players only", **settings).start()
    room.send("Host", "watchers", on=False)
    play_at_random(room, 2, seed=8)
    finish(room)


def games_in_progress():
    """Each table is in its last game, so its stored deck decides all that follows.

    Ann becomes the host, since a host who stays away would get a stand-in at some point.
    """
    settings = {"n_games": 2, "pace": 0, "turn_seconds": 3600, "bots": 1, "strategies": ["caller"]}
    room = room_of(name="Hold'em, running", rules="holdem", deck=shuffled(7), **settings)
    for name, buy_in in {"Ann": 200, "Ben": 150, "Cy": 40}.items():
        room.send(name, "sit", buy_in=buy_in)
    room.send("Host", "start")
    room.until(lambda: room.table["game"])
    room.next_game()
    room.send("Host", "hand_over", seat=1)
    room.acts(("Ann", "raise", 60), ("Ben", "call"), ("Cy", "call"), ("Ann", "check"))
    room.act("Ben", "bet", 10)
    room.until_turn("Ann")

    room = room_of("Ann", "Ben", name="Classic, running", deck=shuffled(8), **settings)
    room.send("Host", "start")
    room.until(lambda: room.table["game"])
    room.next_game()
    room.send("Host", "hand_over", seat=1)
    room.act("Ben")
    room.until_turn("Ann")


def cookies():
    """Of the admin's browser and of Ann's. These sessions never expire."""
    admin = Client()
    admin.force_login(User.objects.get(username="admin"))
    browsers = {"admin": admin, "Ann's browser": browser_of(SharedRoom.__new__(SharedRoom), "Ann")}
    Session.objects.update(expire_date=datetime(9000, 1, 1, tzinfo=UTC))
    return {who: f"sessionid={each.session.session_key}" for who, each in browsers.items()}


classic_with_a_fixed_bet()
classic_with_open_cards()
cash_game()
class_with_a_program()
sit_and_go()
players_only()
games_in_progress()
while count_finished_games():
    pass
print(json.dumps(cookies()))
