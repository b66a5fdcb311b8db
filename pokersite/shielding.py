"""Lets Django finish a request whose visitor has gone."""

import asyncio
from typing import Any

from asgiref.typing import ASGI3Application


def shielded(application: ASGI3Application) -> ASGI3Application:
    """Daphne cancels it ten seconds later. A view that is slower than that would then never give
    its connection back to the pool.
    """

    async def to_its_end(scope: Any, receive: Any, send: Any) -> None:
        await asyncio.shield(application(scope, receive, send))

    return to_its_end
