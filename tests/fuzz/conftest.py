import pytest
from django.db import connections

from tests.fuzz.trials import Trials


@pytest.fixture
def trials():
    return Trials()


@pytest.fixture(autouse=True)
def no_rate_limits(settings):
    """They would turn most inputs away unread."""
    settings.RATE_LIMITS = False


@pytest.fixture
def open_connection(db, monkeypatch):
    """A request would close the connection that holds the test's transaction."""
    monkeypatch.setattr(connections["default"], "close_if_unusable_or_obsolete", lambda: None)
