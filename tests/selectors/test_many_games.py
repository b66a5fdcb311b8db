"""The tuned reader gives what the ORM's prefetch does."""

import io

import pytest

from games.engine import Viewer, seen_by
from games.formats.reading.files import replay_file
from games.models import Game
from games.selectors.history.games import finished_games
from games.selectors.history.many_games import read_games
from games.services.history.importing import Importer
from tests.support.exports import exported
from tests.support.home_games import played_home_games
from tests.support.phh import phh
from tests.support.tables import finished_table

pytestmark = pytest.mark.django_db


def import_text(text):
    list(Importer("file").store(replay_file(io.BytesIO(text.encode()), "file")))


def test_games_come_in_the_order_asked_with_the_orms_records(django_assert_num_queries):
    finished_table(n_games=3)
    public = [seen_by(Viewer(), game) for game in played_home_games(8)]
    import_text(exported("pokerstars", *public))
    plain = list(finished_games().select_related("table").order_by("-number", "pk"))
    assert any(game.record().was_run_twice for game in plain)
    assert any(not player.hand for game in plain for player in game.record().players)

    tuned = list(read_games([game.pk for game in plain]))
    with django_assert_num_queries(0):
        for ours, theirs in zip(tuned, plain, strict=True):
            assert (ours, ours.table, ours.record()) == (theirs, theirs.table, theirs.record())
            assert set(ours.dealt_in) == set(theirs.dealt_in)


def test_an_imported_games_long_source_is_read_only_on_demand():
    import_text(phh("p3 f, p1 f"))
    stored = Game.objects.get()
    (game,) = read_games([stored.pk])
    assert "source" in game.get_deferred_fields()
    assert game.source == stored.source != ""
