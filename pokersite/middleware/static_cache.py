"""Remembers Django's answer for each static file, since a page asks for some fifty of them."""

import re
from dataclasses import dataclass
from typing import Any

from asgiref.typing import ASGI3Application
from django.conf import settings

Headers = list[tuple[bytes, bytes]]

_GZIP = re.compile(rb"\bgzip\b")
_ABOUT_THE_BODY = {b"content-length", b"content-type", b"content-encoding"}


@dataclass
class _Answer:
    status: int
    headers: Headers
    body: bytes

    def for_holder_of(self, etags: bytes) -> "_Answer":
        """Compressing marks an ETag as weak, which makes no difference here."""
        etag = dict(self.headers).get(b"etag")
        if self.status != 200 or etag is None or etag.removeprefix(b"W/") not in etags:
            return self
        return _Answer(304, [each for each in self.headers if each[0] not in _ABOUT_THE_BODY], b"")


def caching_static_files(application: ASGI3Application) -> ASGI3Application:
    """Only a file that exists is kept, so no visitor can make this grow beyond the site's files."""
    known: dict[tuple[str, str, bool], _Answer] = {}

    async def serve(scope: Any, receive: Any, send: Any) -> None:
        asked = dict(scope["headers"])
        is_static = scope["method"] == "GET" and scope["path"].startswith(settings.STATIC_URL)
        if not is_static or b"range" in asked or settings.DEBUG:
            await application(scope, receive, send)
            return

        takes_gzip = bool(_GZIP.search(asked.get(b"accept-encoding", b"")))
        key = (scope["path"], scope.get("scheme", "http"), takes_gzip)
        answer = known.get(key) or await _ask_plainly(application, scope, receive, takes_gzip)
        if answer is None:
            return
        if answer.status == 200:
            known[key] = answer
        answer = answer.for_holder_of(asked.get(b"if-none-match", b""))
        start = {"status": answer.status, "headers": answer.headers}
        await send({"type": "http.response.start", **start})
        await send({"type": "http.response.body", "body": answer.body})

    return serve


async def _ask_plainly(
    application: ASGI3Application, scope: Any, receive: Any, takes_gzip: bool
) -> _Answer | None:
    """With none of the visitor's own headers, as the answer is for all. None if they have gone."""
    headers = [(b"host", b"localhost"), (b"accept-encoding", b"gzip" if takes_gzip else b"")]
    messages: list[Any] = []

    async def keep(message: Any) -> None:
        messages.append(message)

    await application(scope | {"headers": headers}, receive, keep)
    if len(messages) < 2 or messages[-1].get("more_body"):
        return None
    start, *parts = messages
    body = b"".join(part.get("body", b"") for part in parts)
    headers = [(name.lower(), value) for name, value in start["headers"]]
    if b"content-length" not in dict(headers):
        headers.append((b"content-length", b"%d" % len(body)))
    return _Answer(start["status"], headers, body)
