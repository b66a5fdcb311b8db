"""An upgrade that is killed, again and again, loses nothing, and the next start completes it."""

import signal
import sys
from itertools import count
from pathlib import Path

import pytest

from tests.released.test_data import DATABASES, EVERYTHING, THE_DATA, assert_same_answers
from tests.support.released import output_of

KILLING = [sys.executable, str(Path(__file__).with_name("killing.py"))]
RECORDING = 'INSERT INTO "django_migrations"'
WRITING = "(?i)INSERT|UPDATE|DELETE|CREATE|ALTER|DROP"


def is_killed(site, nth, pattern):
    program = site.program
    site.program = [*KILLING, str(nth), pattern]
    done = site.run("audit")
    site.program = program
    assert done.returncode in (0, -signal.SIGKILL), done.stdout + done.stderr
    return done.returncode != 0


@pytest.mark.parametrize(
    "old_site",
    [DATABASES[0], pytest.param("postgresql", marks=pytest.mark.exhaustive)],
    indirect=True,
)
def test_while_migrating_and_while_reading_imports_again(old_site, release):
    assert is_killed(old_site, 2, RECORDING)  # 0010 has made its tables, and is not yet recorded
    assert is_killed(old_site, 1, 'UPDATE "games_player"')  # in the middle of 0012
    assert is_killed(old_site, 8, RECORDING)  # 0016 has turned each pot into cents

    program, old_site.program = old_site.program, release
    assert output_of(old_site, "audit") == "All agree: 76 games at 16 tables.\n"
    old_site.program = program

    assert is_killed(old_site, 3, r'UPDATE "games_game" SET "started_at"')  # an import's third hand
    assert_same_answers(old_site, THE_DATA)


@pytest.mark.exhaustive
@pytest.mark.parametrize("old_site", ["sqlite", "postgresql"], indirect=True)
def test_ever_later_until_it_gets_through(old_site):
    survived = next(nth for nth in count(1, 7) if not is_killed(old_site, nth, WRITING))
    assert survived > 50
    assert_same_answers(old_site, EVERYTHING)
