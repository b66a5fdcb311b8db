"""Who may send a large body. The server must know that before it reads one.

The event loop cannot wait for the database, so the admin's pages set a signed cookie: the pass.
Anybody may send one to the upload page, but the server takes only a few of those at once.
"""

from collections.abc import Callable
from time import monotonic

from django.conf import settings
from django.core.signing import BadSignature, TimestampSigner
from django.http import HttpResponse, HttpResponseRedirect, parse_cookie
from django.http.response import HttpResponseBase
from django.urls import reverse

from games import limits
from games.services.errors import RefusedError
from games.web.api.errors import TooManyError
from games.web.error_responses import early_response
from pokersite.middleware.cookies import with_suffix

COOKIE = "upload_pass"
UNSENT = "unsent"
_NO_BODY = {"Content-Length": "0"}

_places: dict["Body", float] = {}
"""The uploads from anybody, with the time at which each began."""


class Body:
    """A request's body as it arrives. It calls `refuse` if it is too large, or loses its place."""

    def __init__(
        self,
        path: str,
        header: Callable[[str], str],
        length: int | None,
        refuse: Callable[[HttpResponse], None],
    ) -> None:
        """The length is None if the body comes in chunks."""
        self._path, self._header, self._refuse = path, header, refuse
        self._size = 0
        self.has_arrived = self.is_upload = False
        if length is None or length > limits.BODY_BYTES:
            if path == reverse("imports"):
                self.is_upload = True
                if not self._take_place():
                    return
            elif path == upload_path():
                self.is_upload = _has_pass(header("Cookie"))
            self._fits(length or 0)

    def admits(self, more_bytes: int) -> bool:
        self._size += more_bytes
        return self._fits(self._size)

    def give_up_place(self) -> None:
        _places.pop(self, None)

    def _take_place(self) -> bool:
        """If none is free, it takes the place of an upload that has stalled."""
        _places[self] = monotonic()
        if len(_places) > limits.UPLOADS_AT_ONCE:
            loser = next((each for each in _places if each._has_stalled()), self)
            loser.give_up_place()
            refusal = TooManyError("The server is busy with other uploads. Try again in a minute.")
            loser._refuse(early_response(self._path, refusal))
        return self in _places

    def _has_stalled(self) -> bool:
        seconds = monotonic() - _places[self] - limits.UPLOAD_GRACE_SECONDS
        return not self.has_arrived and self._size < seconds * limits.UPLOAD_BYTES_A_SECOND

    def _fits(self, size: int) -> bool:
        if size <= (most := limits.UPLOAD_BYTES if self.is_upload else limits.BODY_BYTES):
            return True
        lacks_pass = self._path == upload_path() and not self.is_upload
        if lacks_pass and "text/html" in self._header("Accept"):
            self._refuse(_redirect_to_form())
        else:
            refusal = RefusedError("too_large", f"A body has at most {most} bytes.")
            self._refuse(early_response(self._path, refusal))
        return False


def upload_path() -> str:
    return reverse("admin:games_game_import")


def set_pass(response: HttpResponseBase) -> None:
    response.set_cookie(
        with_suffix(COOKIE),
        TimestampSigner(salt=COOKIE).sign("admin"),
        path=upload_path(),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Strict",
    )


def delete_pass(response: HttpResponseBase) -> None:
    response.delete_cookie(with_suffix(COOKIE), path=upload_path(), samesite="Strict")


def _redirect_to_form() -> HttpResponse:
    """Answers an upload without a pass. The form's page asks for a login if it has expired."""
    return HttpResponseRedirect(f"{upload_path()}?{UNSENT}", status=303, headers=_NO_BODY)


def _has_pass(cookies: str) -> bool:
    if not (shown := parse_cookie(cookies).get(with_suffix(COOKIE))):
        return False
    try:
        TimestampSigner(salt=COOKIE).unsign(shown, max_age=limits.UPLOAD_PASS_SECONDS)
    except BadSignature:
        return False
    return True
