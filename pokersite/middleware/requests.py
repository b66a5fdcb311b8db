"""ASGI middleware that works around two ways in which Django mishandles a request."""

import asyncio
import re
from typing import Any

from asgiref.typing import ASGI3Application

_BOUNDARY = re.compile(rb""";\s*boundary="?[\w'()+,./:=? -]+"?""", re.IGNORECASE)


def read_as_utf_8(application: ASGI3Application) -> ASGI3Application:
    """Drops the charset from Content-Type, so that every request is read as UTF-8.

    Django applies the charset before any of its middleware runs, and fails on `hex` or `idna`.
    """

    async def middleware(scope: Any, receive: Any, send: Any) -> None:
        headers = [
            (name, _without_charset(value) if name == b"content-type" else value)
            for name, value in scope["headers"]
        ]
        await application(scope | {"headers": headers}, receive, send)

    return middleware


def _without_charset(content_type: bytes) -> bytes:
    """An upload's boundary is the only parameter that the site needs."""
    boundary = _BOUNDARY.search(content_type)
    return content_type.partition(b";")[0] + (boundary[0] if boundary else b"")


def finish_after_disconnect(application: ASGI3Application) -> ASGI3Application:
    """Lets Django finish a request whose visitor has gone.

    Daphne cancels such a request after ten seconds. A slower view would then never return its
    database connection to the pool.
    """

    async def middleware(scope: Any, receive: Any, send: Any) -> None:
        await asyncio.shield(application(scope, receive, send))

    return middleware
