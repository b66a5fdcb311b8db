from datetime import timedelta

import pytest

from games.models import Game
from tests.support.room import Room
from tests.support.tables import NOON

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("seconds", "stored"), [(0.1, 0), (2.1, 2), (-60, 0)])
def test_a_game_never_ends_before_it_starts(seconds, stored):
    room = Room("Ann", "Ben", rules="holdem", pace=0)
    room.now += timedelta(seconds=0.5)
    room.send("Host", "start")
    room.until_turn("Ann")
    room.now += timedelta(seconds=seconds)
    room.act("Ann", "fold")
    room.play_out()
    game = Game.objects.get(number=1)
    assert (game.started_at, game.finished_at) == (NOON, NOON + timedelta(seconds=stored))
