"""Gives the site's cookies names of their own, and keeps a guest's cookie fresh.

A browser sends a host's cookies to all of its ports. Under Django's usual names, another site on
the same host would overwrite ours.
"""

from collections.abc import Callable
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

USUAL_CSRF_COOKIE = "csrftoken"


def name_cookies() -> None:
    """Call it once the secret key is known. A cluster's servers all arrive at the same names."""
    # With the database's name, since a copy of a site has the same key.
    database = str(settings.DATABASES["default"]["NAME"])
    settings.COOKIE_SUFFIX = "_" + salted_hmac("cookies", database).hexdigest()[:8]
    settings.SESSION_COOKIE_NAME = own_name("sessionid")
    settings.CSRF_COOKIE_NAME = own_name(USUAL_CSRF_COOKIE)


def own_name(usual_name: str) -> str:
    return f"{usual_name}{settings.COOKIE_SUFFIX}"


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.session = SessionStore(session_key_in(request.COOKIES))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        session, name = getattr(request, "session", None), settings.SESSION_COOKIE_NAME
        if session and session.accessed and session.session_key and name not in response.cookies:
            with suppress(*DATABASE_TROUBLE):  # the page is made, and the next visit will do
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


def usual_csrf_cookie(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware for programs, which look for the token under Django's usual name.

    That cookie is given only to a client that has none, so another site's is never replaced.
    """

    def with_usual_name(request: HttpRequest) -> HttpResponse:
        if usual := request.COOKIES.get(USUAL_CSRF_COOKIE):
            request.COOKIES.setdefault(settings.CSRF_COOKIE_NAME, usual)
        response = get_response(request)
        if not usual and (own := response.cookies.get(settings.CSRF_COOKIE_NAME)):
            response.cookies[USUAL_CSRF_COOKIE] = own.value
            response.cookies[USUAL_CSRF_COOKIE].update(own)
        return response

    return with_usual_name


class MessageStorage(CookieStorage):
    def __init__(self, request: HttpRequest) -> None:
        self.cookie_name = own_name("messages")
        super().__init__(request)

    def add(self, level: int, message: Any, extra_tags: str | None = "") -> None:
        """A form that is sent twice has its message shown once."""
        if Message(level, message) not in self:
            super().add(level, message, extra_tags)
