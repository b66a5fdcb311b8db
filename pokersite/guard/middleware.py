"""Holds every request and socket to the limits, before the site sees it."""

from contextlib import AsyncExitStack
from typing import Any

from asgiref.typing import ASGI3Application
from django.conf import settings

from games import limits
from games.web.api.errors import TooManyError
from games.web.error_responses import early_response
from games.web.quotas import client_at
from pokersite.guard.allowance import Allowance, allowance_of
from pokersite.guard.metered_socket import MeteredSocket


def guarded(application: ASGI3Application) -> ASGI3Application:
    async def guard(scope: Any, receive: Any, send: Any) -> None:
        if settings.RATE_LIMITS and scope.get("client"):
            allowance = allowance_of(client_at(scope["client"][0]))
            serve = _serve_socket if scope["type"] == "websocket" else _serve_request
            await serve(application, allowance, scope, receive, send)
        else:
            await application(scope, receive, send)

    return guard


async def _serve_request(
    application: ASGI3Application, allowance: Allowance, scope: Any, receive: Any, send: Any
) -> None:
    """Each request takes a thread, so one client may run only a few at once. The rest wait."""
    if allowance.requests >= limits.WAITING_REQUESTS:
        refusal = TooManyError("Too many requests from your address are waiting. Try again soon.")
        response = early_response(scope["path"], refusal)
        headers = [(name.encode(), value.encode()) for name, value in response.items()]
        await send({"type": "http.response.start", "status": 429, "headers": headers})
        await send({"type": "http.response.body", "body": response.content})
        return

    is_download = scope["path"].endswith("/export/")
    place = AsyncExitStack()

    async def answer(message: Any) -> None:
        if not is_download:  # the work is done, and a slow reader should hold up nobody
            await place.aclose()
        await send(message)

    allowance.requests += 1
    try:
        async with place:
            places = allowance.download_places if is_download else allowance.request_places
            await place.enter_async_context(places)
            await application(scope, receive, answer)
    finally:
        allowance.requests -= 1


async def _serve_socket(
    application: ASGI3Application, allowance: Allowance, scope: Any, receive: Any, send: Any
) -> None:
    socket = MeteredSocket(allowance, receive, send)
    await socket.accept()  # before any refusal, since a page cannot read a failed handshake
    if allowance.sockets >= limits.SOCKETS:
        await socket.turn_away(f"Your address has {limits.SOCKETS} sockets open, the most.")
        return
    if not allowance.new_sockets.take():
        await socket.turn_away("Your address opens sockets too fast.")
        return
    allowance.sockets += 1
    try:
        await socket.serve(application, scope)
    finally:
        allowance.sockets -= 1
