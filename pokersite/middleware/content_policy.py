"""The Content Security Policy of settings.py, with the address of this site's sockets added."""

import re
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from csp.constants import SELF
from csp.middleware import CSPMiddleware
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.http.response import HttpResponseBase

# A policy cannot name an IPv6 address. For such a host, 'self' has to be enough.
_NAMEABLE = re.compile(r"wss?://[a-z0-9-]+(\.[a-z0-9-]+)*(:\d+)?", re.IGNORECASE)


class ContentPolicy(CSPMiddleware):
    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> Any:
        parts = super().get_policy_parts(request, response, report_only)
        if request.path.startswith(settings.STATIC_URL):  # cached, and the same for every host
            return parts
        # Before version 16, Safari did not count a socket to the page's own host as 'self'.
        sockets = [origin.replace("http", "ws", 1) for origin in _origins(request)]
        parts.update = {"connect-src": list(filter(_NAMEABLE.fullmatch, sockets))}
        if response.get("X-Frame-Options") == "SAMEORIGIN":  # a replay, which other pages frame
            parts.replace = {"frame-ancestors": [SELF]}
        return parts


def _origins(request: HttpRequest) -> list[str]:
    """Behind a proxy, Host may be the public name or the server's own address."""
    public = urlsplit(settings.PUBLIC_URL)
    with suppress(DisallowedHost):
        if (host := request.get_host()) not in (public.netloc, public.hostname):
            return [settings.PUBLIC_URL, f"{request.scheme}://{host}"]
    return [settings.PUBLIC_URL]
