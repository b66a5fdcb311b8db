"""Only an admin may send a large body, and the server must know that before it takes one in.

It cannot wait for the database then, so the admin's pages hand out a signed pass, in a cookie.
"""

from django.conf import settings
from django.core.signing import BadSignature, TimestampSigner
from django.http import HttpResponse, HttpResponseRedirect, parse_cookie
from django.http.response import HttpResponseBase
from django.urls import reverse

from games import limits
from pokersite.middleware.cookies import own_name

COOKIE = "upload_pass"
UNSENT = "unsent"
_NO_BODY = {"Content-Length": "0"}


def upload_path() -> str:
    return reverse("admin:games_game_import")


def give_pass(response: HttpResponseBase) -> None:
    response.set_cookie(
        own_name(COOKIE),
        TimestampSigner(salt=COOKIE).sign("admin"),
        path=upload_path(),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Strict",
    )


def take_pass(response: HttpResponseBase) -> None:
    response.delete_cookie(own_name(COOKIE), path=upload_path(), samesite="Strict")


def detour() -> HttpResponse:
    """For a browser that uploads with no pass. The page asks for a login if that has run out."""
    return HttpResponseRedirect(f"{upload_path()}?{UNSENT}", status=303, headers=_NO_BODY)


def may_upload(path: str, cookies: str) -> bool:
    if not (shown := parse_cookie(cookies).get(own_name(COOKIE))) or path != upload_path():
        return False
    try:
        TimestampSigner(salt=COOKIE).unsign(shown, max_age=limits.UPLOAD_PASS_SECONDS)
    except BadSignature:
        return False
    return True
