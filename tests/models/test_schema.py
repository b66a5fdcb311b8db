import pytest
from django.core.management import call_command
from django.db import IntegrityError, connection

from games.models import Game, Hand, LedgerEntry, Player, Round, Seat, Table
from tests.support.tables import NOON, finished_table

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("model", "change"),
    [
        (Table, {"n_player": 1}),
        (Table, {"n_player": 24}),
        (Table, {"n_games": 1}),
        (Table, {"money": 0}),
        (Table, {"threshold": 10}),
        (Table, {"fixed_bet": 0}),
        (Table, {"pace": -1}),
        (Table, {"status": "lost", "ending": "", "finished_at": None}),
        (Table, {"status": "running"}),
        (Table, {"due_at": NOON}),
        (Player, {"name": ""}),
        (Seat, {"money": -1}),
        (Seat, {"number": 1}),
        (Seat, {"name": "same"}),
        (Seat, {"status": "asleep"}),
        (Seat, {"time_bank": -1}),
        (LedgerEntry, {"amount": 0}),
        (LedgerEntry, {"kind": "gift"}),
        (Game, {"number": 1}),
        (Game, {"finished_at": None}),
        (Game, {"winning_rank": 10}),
        (Hand, {"staked": 1000}),
        (Hand, {"has_folded": True}),
        (Round, {"number": 1}),
    ],
    ids=lambda value: getattr(value, "__name__", None) or ",".join(value),
)
def test_the_schema_refuses_what_cannot_be(model, change):
    finished_table(n_player=2, n_games=2, threshold=9, fixed_bet=1)
    with pytest.raises(IntegrityError):
        model.objects.update(**change)


def test_the_migrations_match_the_models(capsys):
    call_command("makemigrations", check=True, dry_run=True)
    assert "No changes" in capsys.readouterr().out


def test_the_tests_run_on_the_database_that_was_asked_for(request):
    asked_for = "postgresql" if request.config.getoption("--postgres") else "sqlite"
    assert connection.vendor == asked_for
