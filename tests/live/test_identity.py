import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing

from games.live.sockets.arrivals import identify
from games.services.players.devices import drop
from games.services.players.guests import (
    SESSION_KEY,
    create_guest_with_browser,
    guest_by_session,
)


@pytest.mark.django_db
def test_a_session_cookie_with_a_null_is_a_strangers(django_assert_num_queries):
    headers = {"host": "den", "origin": "http://den", "cookie": r'sessionid="abcdefgh\000"'}
    with django_assert_num_queries(0):  # PostgreSQL would raise
        assert identify(headers) is None


@pytest.mark.django_db
@pytest.mark.parametrize(
    "kind", ["sound", "expired", "forged", "guestless", "deleted", "dropped", "unknown"]
)
def test_a_socket_takes_a_cookie_for_the_guest_that_a_page_does(kind):
    session = SessionStore()
    device = None if kind == "guestless" else create_guest_with_browser(session)
    guest = device and device.player
    session.set_expiry(-1 if kind == "expired" else 60)
    session.save()
    if kind == "forged":
        Session.objects.update(session_data=signing.dumps({SESSION_KEY: guest.pk}, key="other"))
    if kind == "deleted":
        guest.delete()
    if kind == "dropped":
        drop(device)
    key = "abcdefgh" if kind == "unknown" else session.session_key
    on_a_page = guest_by_session(SessionStore(key))
    assert on_a_page == (guest if kind == "sound" else None)
    headers = {"host": "den", "origin": "http://den", "cookie": f"sessionid={key}"}
    assert identify(headers) == (on_a_page and (on_a_page.pk, device.pk))
