"""PostgreSQL's errors quote whole rows. The log does not."""

import logging

import psycopg
import pytest

from tests.support.logs import captured_log

pytestmark = pytest.mark.cluster


def test_a_refused_row_is_logged_by_its_constraint_alone(postgres):
    deck = "the whole deck"
    with psycopg.connect(postgres.url()) as database, captured_log() as log:
        database.execute(
            "create temp table game (n int constraint counts check (n > 0), deck text)"
        )
        with pytest.raises(psycopg.IntegrityError, match=deck) as failure:
            database.execute("insert into game values (0, %s)", [deck])
        logging.getLogger(__name__).error("Failed: %s", failure.value, exc_info=failure.value)
    assert "Failed: CheckViolation: counts" in log.getvalue()
    assert deck not in log.getvalue()
