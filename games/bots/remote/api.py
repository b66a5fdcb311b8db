"""The three HTTP routes that a bot needs."""

import json
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import HTTPRedirectHandler, ProxyHandler, Request, build_opener

from games.bots.remote.address import Address
from games.bots.remote.errors import BusyError, RemoteError, UnreachableError

Json = dict[str, Any]

PATIENCE_SECONDS = 15
MAX_ANSWER_BYTES = 64_000_000


class _NoRedirects(HTTPRedirectHandler):
    """urllib would take the token along, to whatever site."""

    def redirect_request(self, *_: Any) -> None:
        return None


class Api:
    def __init__(self, address: Address) -> None:
        self.address = address
        self.token = ""
        proxies = ProxyHandler({} if address.is_this_machine else None)
        self._opener = build_opener(proxies, _NoRedirects)

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def table(self) -> Json:
        return dict(self._ask(f"tables/{self.address.table_id}/", "table", dict))

    def games_after(self, number: int) -> list[Json]:
        route = f"tables/{self.address.table_id}/games/?after={number}"
        return list(self._ask(route, "games", list))

    def become_new_guest(self, name: str) -> None:
        self.token = ""
        self.token = self._ask("players/", "token", str, body={"name": name})

    def _ask(self, route: str, field: str, kind: type, body: Json | None = None) -> Any:
        site = self.address.site
        headers = self.headers | {"Content-Type": "application/json", "User-Agent": "pokersite"}
        content = None if body is None else json.dumps(body).encode()
        try:
            with self._open(Request(f"{site}/api/{route}", content, headers)) as response:
                answer = as_object(response.read(MAX_ANSWER_BYTES))
        except (OSError, HTTPException) as error:
            raise unreachable(site, error) from None
        if isinstance(answer.get(field), kind):
            return answer[field]
        if {"code", "message"} <= answer.keys():
            if response.status in (429, 503):
                raise BusyError(answer["message"], answer["code"], _seconds_to_wait(response))
            if response.status < 500:
                raise RemoteError(answer["message"], answer["code"])
        if elsewhere := response.headers["Location"]:
            raise UnreachableError(f"{site} redirects to {elsewhere}. Use the table's link there")
        raise UnreachableError(f"{site} does not answer as Pokersite does (HTTP {response.status})")

    def _open(self, request: Request) -> Any:
        try:
            return self._opener.open(request, timeout=PATIENCE_SECONDS)
        except HTTPError as refusal:  # which is a response too
            return refusal


def _seconds_to_wait(response: Any) -> int:
    try:
        return max(1, int(response.headers["Retry-After"]))
    except (TypeError, ValueError):
        return 1


def as_object(text: str | bytes) -> Json:
    """Empty unless the text is a JSON object."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def unreachable(where: str, error: Exception) -> UnreachableError:
    cause = error.reason if isinstance(error, URLError) else error
    return UnreachableError(f"cannot reach {where}: {getattr(cause, 'strerror', None) or cause}")
