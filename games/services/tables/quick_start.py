"""Opens tables for the site's pages. Such a table starts by itself if every seat is taken."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from itertools import cycle, islice

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction

from games.engine import VARIANTS, Rules
from games.models import Player, Submission, Table
from games.services.errors import InvalidError
from games.services.players import seating
from games.services.players.devices import has_dropped_any
from games.services.players.guests import add_browser, guest_by_session
from games.services.tables import hosting
from games.services.tables.creation import create_table
from games.services.tables.settings import Draft, draft_table, variant_named
from games.services.tables.state import load_table

DOUBLE_TAP_WITHIN = timedelta(seconds=10)
LEVELS = {"easy": ("caller", "dreamer"), "medium": ("standard",), "hard": ("shark",)}
"""The bots of a practice table, which take its seats in turn."""


def practice_games() -> list[Rules]:
    """What the lobby offers against bots. Ordinary poker comes first."""
    return sorted(
        (variant() for variant in VARIANTS.values()), key=lambda each: not each.has_blinds
    )


def against_bots(rules: str, level: str) -> Draft:
    """The lobby's one-tap table, with one seat for a person."""
    if level not in LEVELS:
        raise InvalidError(f"The level must be one of {', '.join(LEVELS)}.")
    variant = variant_named(rules)
    seats = min(6 if variant.has_blinds else 4, variant.max_players())
    return draft_table(
        rules=rules,
        n_player=seats,
        strategies=list(islice(cycle(LEVELS[level]), seats - 1)),
        n_games=None,
        pace=0.8,
        allows_rebuys=variant.has_blinds,
    )


@transaction.atomic
def open_table(*, draft: Draft, host: Player, now: datetime, seat_host: bool = False) -> Table:
    state = load_table(create_table(draft=draft, host=host).pk)
    if seat_host and draft.has_free_seats:
        seating.sit_under_any_name(state, now, player=host)
    if len(state.seats) == state.row.n_player:
        hosting.start(state, now, by=host.pk)
    return state.row


def open_once(form: str, session: SessionBase, now: datetime, make: Callable[[], Table]) -> Table:
    """Makes only one table for a form that is sent twice, as by a double tap."""
    with submission(form, session, now) as sent:
        sent.table = sent.table or make()
        return sent.table


@contextmanager
def submission(form: str, session: SessionBase, now: datetime) -> Iterator[Submission]:
    """Gives the form's row, which has a guest already if the form has just been sent before."""
    recent = now - DOUBLE_TAP_WITHIN, now + DOUBLE_TAP_WITHIN
    Submission.objects.exclude(sent_at__range=recent).delete()
    digest = hashlib.sha256(form.encode()).hexdigest()
    with transaction.atomic():  # a repeat waits here until the first is committed
        sent, is_first = Submission.objects.get_or_create(digest=digest, defaults={"sent_at": now})
        yield sent
        if is_first:
            sent.guest = guest_by_session(session)
            sent.save()
        elif sent.guest and guest_by_session(session) is None and not has_dropped_any(sent.guest):
            # The browser lost the first answer, and with it the new guest's cookie. A device that
            # its player has dropped must not get back in this way.
            add_browser(sent.guest, session)
