"""Adds a suffix to the names of the site's cookies, and renews a guest's cookie on each visit.

A browser sends a host's cookies to all of its ports. Under Django's usual names, another site on
the same host would overwrite ours.
"""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib.messages.storage.base import Message
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.sessions import middleware
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers
from django.utils.crypto import salted_hmac

from games.services.errors import DATABASE_TROUBLE
from games.services.players.browser_sessions import SessionStore, session_key_in


def name_cookies() -> None:
    """Call this once the secret key is known. All the servers of a cluster get the same names."""
    # The database's name tells a site from its copy, which has the same key.
    database = str(settings.DATABASES["default"]["NAME"])
    settings.COOKIE_SUFFIX = "_" + salted_hmac("cookies", database).hexdigest()[:8]
    settings.SESSION_COOKIE_NAME = with_suffix("sessionid")
    settings.CSRF_COOKIE_NAME = with_suffix("csrftoken")


def with_suffix(usual_name: str) -> str:
    return f"{usual_name}{settings.COOKIE_SUFFIX}"


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.session = SessionStore(session_key_in(request.COOKIES))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        session, name = getattr(request, "session", None), settings.SESSION_COOKIE_NAME
        if session and session.accessed and session.session_key and name not in response.cookies:
            with suppress(*DATABASE_TROUBLE):  # the page is ready, and the next visit can renew
                if session.renew() or name not in request.COOKIES:
                    _set_session_cookie(response, session.session_key)
        return response


def _set_session_cookie(response: HttpResponse, key: str) -> None:
    response.set_cookie(
        settings.SESSION_COOKIE_NAME,
        key,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    patch_vary_headers(response, ["Cookie"])


class MessageStorage(CookieStorage):
    def __init__(self, request: HttpRequest) -> None:
        self.cookie_name = with_suffix("messages")
        super().__init__(request)

    def add(self, level: int, message: Any, extra_tags: str | None = "") -> None:
        """A form that is sent twice has its message shown once."""
        if Message(level, message) not in self:
            super().add(level, message, extra_tags)
