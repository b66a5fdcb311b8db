"""Has every request read as UTF-8, whatever charset it claims.

Django obeys the claim as it makes the request, before any middleware, and fails on `hex` or `idna`.
"""

import re
from typing import Any

from asgiref.typing import ASGI3Application

_BOUNDARY = re.compile(rb""";\s*boundary="?[\w'()+,./:=? -]+"?""", re.IGNORECASE)


def read_as_utf_8(application: ASGI3Application) -> ASGI3Application:
    async def without_charset(scope: Any, receive: Any, send: Any) -> None:
        headers = [
            (name, _plain(value) if name == b"content-type" else value)
            for name, value in scope["headers"]
        ]
        await application(scope | {"headers": headers}, receive, send)

    return without_charset


def _plain(content_type: bytes) -> bytes:
    """An upload's boundary is the only parameter that the site needs."""
    boundary = _BOUNDARY.search(content_type)
    return content_type.partition(b";")[0] + (boundary[0] if boundary else b"")
