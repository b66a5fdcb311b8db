"""A browser's session. It holds a guest, and may hold an admin's login as well."""

from collections.abc import Mapping
from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from games.services.players.guests import DEVICE_KEY, SESSION_KEY, named_by

RENEW_AFTER = timedelta(days=1)
_MOST_COOKIES_TRIED = 50


class SessionStore(db.SessionStore):
    """Django empties a session when its login ends or changes. This store keeps the guest."""

    def flush(self) -> None:
        guest = self._guest_only()
        super().flush()
        if guest:
            self.update(guest)

    def delete(self, session_key: str | None = None) -> None:
        """The old key loses its login but keeps its guest: the new key may never reach the
        browser, or another tab's request may be on its way with the old one.
        """
        key = session_key or self.session_key
        if guest := SessionStore(key)._guest_only():
            Session.objects.filter(pk=key).update(session_data=self.encode(guest))
        else:
            super().delete(key)

    def renew(self) -> bool:
        """Extends the session's lifetime, at most once a day, and returns whether it did."""
        expiry = timezone.now() + timedelta(seconds=settings.SESSION_COOKIE_AGE)
        stale = Session.objects.filter(pk=self.session_key, expire_date__lt=expiry - RENEW_AFTER)
        if not stale.exists():  # reading first spares a lock
            return False
        named_by(self).update(seen_at=timezone.now())
        return stale.update(expire_date=expiry) > 0

    def _guest_only(self) -> dict[str, object]:
        return {name: self[name] for name in (SESSION_KEY, DEVICE_KEY) if name in self}


def session_key_in(cookies: Mapping[str, str]) -> str | None:
    """The key in the site's session cookie, or else in one that the site set under another name.

    The name changes when the database moves, and a browser may still hold a plain `sessionid`.
    """
    keys = {
        name: key for name, key in cookies.items() if name.startswith("sessionid") and key.isalnum()
    }
    if own := keys.get(settings.SESSION_COOKIE_NAME):
        return own
    others = list(keys.values())[:_MOST_COOKIES_TRIED]
    known = Session.objects.filter(pk__in=others, expire_date__gt=timezone.now())
    return known.values_list("pk", flat=True).first()
