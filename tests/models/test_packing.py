"""A packed game is small, and holds all that its rows did before migration 0032."""

import sqlite3
import zlib
from contextlib import closing

import pytest

from games.engine import ALL_CARDS, CardError
from games.models import Game
from games.models.play.game_json import dump_letters, load_letters
from games.models.play.packing import _DICTIONARY, Details
from games.services.tables.state import load_table
from tests.support.old_sites import FOLDER, install
from tests.support.packed import stored_actions
from tests.support.room import Room, shuffled
from tests.support.site import Site

AS_RELEASED = "c31131d842111e34f80aa7a8f0207fa2dd84948e1c316aec9852337383a4985253e3e424703e0200"


def test_what_was_packed_once_is_read_the_same_for_ever():
    blinds = {"positions": [1, 2, 3], "trims_antes": True}
    hands = {"1": ["two pair, aces and queens", "ZWRO", ""]}
    actions = [[[2, "small_blind", 1, None, ""], [3, "fold", 0, 9, "About 30% to win, 朋友"]]]
    assert Details.unpack(bytes.fromhex(AS_RELEASED)) == (blinds, [], hands, actions)
    assert [str(card) for card in load_letters("abAZ")] == ["2c", "2d", "8h", "As"]
    assert zlib.crc32(_DICTIONARY) == 779021894


def test_every_card_has_a_letter_and_nothing_else_is_one():
    assert load_letters(dump_letters(ALL_CARDS)) == ALL_CARDS
    with pytest.raises(CardError, match="a stored card is damaged"):
        load_letters("a?")


@pytest.mark.django_db
def test_a_six_handed_game_with_its_bots_reasons_is_small():
    room = Room(bots=6, n_player=6, rules="holdem", open_cards=True, deck=shuffled(1)).start()
    room.play_out()
    game = Game.objects.get()
    assert game.record() == load_table(room.id).record
    assert sum(len(action.reason) for action in stored_actions()) > 150
    assert len(game.packed) < 350


# Ids are left out, since actions get new ones on the way back.
OLD_ROWS = [
    "select id, deck, json(blinds), json(pots) from games_game",
    "select id, cards, rank, description, best_five from games_hand",
    "select round_id, number, seat_id, kind, amount, rank, reason, checksum from games_action",
]


def old_rows(database):
    with closing(sqlite3.connect(database)) as connection:
        return [set(connection.execute(query)) for query in OLD_ROWS]


@pytest.mark.long
def test_the_migration_loses_nothing_and_an_altered_game_still_fails_its_audit(tmp_path):
    database = install(FOLDER / "0014.sqlite3", tmp_path / "data")
    before = old_rows(database)
    with Site(database.parent) as site:
        for target in ("0032", "0031"):
            assert site.run("migrate", "games", target).returncode == 0
        assert all(before)
        assert old_rows(database) == before

        site.query("update games_action set checksum = checksum + 1 where round_id = 1")
        assert site.run("audit").stdout.count("has changed since it was written") == 1
