"""The tuned views are the plain ones, to the byte."""

import gc
import weakref
from random import Random

import orjson
import pytest

from games.selectors.play.shared_views import SharedViews
from games.selectors.play.table_view import view_of
from tests.support.evening import evening
from tests.support.random_evening import do_something
from tests.support.room import GAMES, PEOPLE, Room, shuffled

pytestmark = pytest.mark.django_db


def assert_same_for_everybody(room):
    viewers = [*room.players.values(), None, room.id_of("Stranger")]
    # A slow socket gets an older update after the others have had a newer one.
    for updates in zip(room.updates, room.updates[1:], strict=False):
        for state in (update.state for update in reversed(updates)):
            views = SharedViews(state)
            for viewer in viewers:
                assert orjson.dumps(views.of(viewer)) == orjson.dumps(view_of(state, viewer))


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


def test_a_move_keeps_what_it_did_not_change():
    room = Room("Ann", "Ben", "Cy", rules="holdem").start()
    room.act("Ann", "call")
    before, after = (SharedViews(each.state).of(None)["table"] for each in room.updates[-2:])
    assert after["levels"] is before["levels"]
    assert after["rounds"][0]["actions"][0] is before["rounds"][0]["actions"][0]
    assert len(after["rounds"][0]["actions"]) == len(before["rounds"][0]["actions"]) + 1


def test_what_is_kept_does_not_keep_a_game_alive():
    room = Room("Ann", "Ben", rules="holdem").start()
    SharedViews(room.updates[-1].state).of(room.id_of("Ann"))
    running = weakref.ref(room.updates[-1].state.running)
    room.play_out()
    room.updates.clear()
    gc.collect()
    assert running() is None
