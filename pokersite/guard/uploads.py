"""Who may send a large body. The server must know that before it reads one.

The event loop cannot wait for the database, so the admin's pages set a signed cookie: the pass.
Anybody may send one to the upload page, but the server takes only a few of those at once.
"""

from django.conf import settings
from django.core.signing import BadSignature, TimestampSigner
from django.http import HttpResponse, HttpResponseRedirect, parse_cookie
from django.http.response import HttpResponseBase
from django.urls import reverse

from games import limits
from pokersite.middleware.cookies import with_suffix

COOKIE = "upload_pass"
UNSENT = "unsent"
_NO_BODY = {"Content-Length": "0"}


def upload_path() -> str:
    return reverse("admin:games_game_import")


def is_open_to_all(path: str) -> bool:
    return path == reverse("imports")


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


def redirect_to_form() -> HttpResponse:
    """Answers an upload without a pass. The form's page asks for a login if it has expired."""
    return HttpResponseRedirect(f"{upload_path()}?{UNSENT}", status=303, headers=_NO_BODY)


def may_upload(path: str, cookies: str) -> bool:
    if not (shown := parse_cookie(cookies).get(with_suffix(COOKIE))) or path != upload_path():
        return False
    try:
        TimestampSigner(salt=COOKIE).unsign(shown, max_age=limits.UPLOAD_PASS_SECONDS)
    except BadSignature:
        return False
    return True
