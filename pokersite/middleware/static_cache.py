"""Keeps WhiteNoise's answer for each static file in memory, both plain and compressed.

A table's page asks for about 70 files. Through Django's middleware, they take six times as much
CPU, and WhiteNoise compresses only in a build step, which the site does not have.
Our scripts and styles go without their comments, which are a fifth of their compressed size.
"""

import gzip
import hashlib
import re
from typing import Any, NamedTuple

from asgiref.typing import ASGI3Application
from django.conf import settings

# Only a comment that has its lines to itself, since `//` elsewhere may be part of a string.
_COMMENT = re.compile(rb"(?m)^ *(?://.*|/\*(?s:(?!\*/).)*\*/)$")


class _Answer(NamedTuple):
    status: int
    headers: dict[bytes, bytes]
    body: bytes


def caching_static_files(application: ASGI3Application) -> ASGI3Application:
    """Only files that exist are kept, so no visitor can make the cache grow beyond them."""
    cache: dict[tuple[str, str, bool], _Answer] = {}

    async def middleware(scope: Any, receive: Any, send: Any) -> None:
        asked = dict(scope["headers"])
        is_static = scope["method"] == "GET" and scope["path"].startswith(settings.STATIC_URL)
        if not is_static or b"range" in asked or settings.DEBUG:
            await application(scope, receive, send)
            return

        takes_gzip = b"gzip" in asked.get(b"accept-encoding", b"")
        key = (scope["path"], scope.get("scheme", "http"), takes_gzip)
        answer = cache.get(key) or await _fetch(application, scope, receive, takes_gzip)
        if answer is None:
            return
        status, headers, body = answer
        if status == 200:
            cache[key] = answer
            if headers[b"etag"] in asked.get(b"if-none-match", b""):
                status, body = 304, b""  # a 304 may repeat the file's headers
        await send({"type": "http.response.start", "status": status, "headers": [*headers.items()]})
        await send({"type": "http.response.body", "body": body})

    return middleware


async def _fetch(
    application: ASGI3Application, scope: Any, receive: Any, compressed: bool
) -> _Answer | None:
    """Sends none of the visitor's headers, as all share the answer. None if the visitor left."""
    messages: list[Any] = []

    async def keep(message: Any) -> None:
        messages.append(message)

    await application(scope | {"headers": [(b"host", b"localhost")]}, receive, keep)
    if len(messages) < 2 or messages[-1].get("more_body"):
        return None
    start, *parts = messages
    headers = {name.lower(): value for name, value in start["headers"]}
    body = b"".join(part.get("body", b"") for part in parts)
    if scope["path"].removeprefix(settings.STATIC_URL).startswith(("js/", "css/")):
        body = _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), body)  # lines stay put
    if compressed and start["status"] == 200:
        body = gzip.compress(body, mtime=0)
        headers[b"content-encoding"] = b"gzip"
    headers[b"etag"] = b'"%s"' % hashlib.sha256(body).hexdigest()[:16].encode()
    headers |= {b"content-length": b"%d" % len(body), b"vary": b"Accept-Encoding"}
    return _Answer(start["status"], headers, body)
