"""The tuned views are the plain ones, but for the order of their fields."""

import gc
import weakref
from itertools import pairwise
from random import Random

import orjson
import pytest

from games.engine import Setup
from games.live.updates.broadcast import OwnBroadcast
from games.selectors.play.shared_views import SharedViews
from games.selectors.play.table_view import view_of
from tests.support.evening import evening
from tests.support.random_evening import HomeEvening, do_something
from tests.support.room import GAMES, PEOPLE, Room, shuffled

pytestmark = pytest.mark.django_db


def sorted_text(view):
    return orjson.dumps(view, option=orjson.OPT_SORT_KEYS)


def assert_same_for_everybody(room):
    viewers = [*room.players.values(), None, room.id_of("Stranger")]
    states, compared = [update.state for update in room.updates if update.state.record], 0
    # A slow socket gets an older update after the others have had a newer one.
    for older, newer in pairwise(states):
        for state in newer, older:
            views = SharedViews(state, state.record)
            for viewer in viewers:
                if fields := views.of(viewer):
                    text, plain = b"{%b}" % fields, sorted_text(view_of(state, viewer))
                    assert sorted_text(orjson.loads(text)) == plain
                    assert len(text) == len(plain), "no field is there twice"
                    compared += 1
    assert compared > 2 * len(states)


@pytest.mark.parametrize("open_cards", [False, True])
def test_through_folds_showdowns_and_an_all_in(open_cards):
    assert_same_for_everybody(evening(open_cards=open_cards))


def test_for_a_newcomer_in_a_seat_that_has_had_cards_and_for_those_shut_out():
    room = Room("Ann", "Ben", "Cy", n_player=3).start()
    room.send("Ann", "leave")
    room.play_out()
    room.until(lambda: room.updates[-1].state.departed)
    room.send("Di", "sit")
    room.send("Host", "watchers", on=False)
    room.step()
    assert_same_for_everybody(room)


@pytest.mark.parametrize("game", GAMES)
def test_whatever_people_do(game):
    random, room = Random(1), Room(*PEOPLE[1:3], bots=1, deck=shuffled(1), **GAMES[game]).start()
    for _ in range(60):
        do_something(room, random)
    assert room.row.game_number > 1
    assert_same_for_everybody(room)


def test_for_a_person_who_plays_alone_against_bots():
    room = Room("Ann", bots=2, rules="holdem").start()
    room.next_game()
    assert_same_for_everybody(room)


def test_for_rules_that_give_every_game_the_same_setup(monkeypatch):
    room = Room("Ann", "Ben", rules="holdem").start()
    setup = room.updates[-1].state.record.setup
    monkeypatch.setattr(Setup, "with_blinds", lambda *_: setup)
    room.next_game()
    room.act("Ann", "raise", 6)
    assert_same_for_everybody(room)


@pytest.mark.parametrize("seed", range(3))
def test_whatever_the_host_changes(seed):
    night = HomeEvening(seed)
    for _ in range(80):
        night.go_on()
    assert_same_for_everybody(night.room)


def test_a_move_encodes_only_what_it_changed():
    room = Room("Ann", "Ben", "Cy", rules="holdem").start()
    room.act("Ann", "call")
    before, after = (SharedViews(each.state, each.state.record) for each in room.updates[-2:])
    old = {id(piece) for piece in before._pieces}
    new = b"".join(piece[0] for piece in after._pieces[1:] if id(piece) not in old)
    assert new.count(b'"action"') == new.count(b'"name"') == 1
    assert b"Ben" not in new


def test_what_is_kept_does_not_keep_a_game_alive():
    room = Room("Ann", "Ben", rules="holdem").start()
    OwnBroadcast(room.updates[-1]).message_for(room.id_of("Ann"))
    running = weakref.ref(room.updates[-1].state.running)
    room.play_out()
    OwnBroadcast(room.updates[-1]).message_for(room.id_of("Ann"))
    room.updates.clear()
    gc.collect()
    assert running() is None
