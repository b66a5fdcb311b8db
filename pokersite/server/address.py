"""The address that the server listens on."""

import errno
import os
import socket
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Self

from django.core.management import CommandError

from games.selectors.tables.invite_links import in_url

BACKLOG = 4096  # Twisted's 50 turns people away when all reconnect after a restart


@dataclass(frozen=True)
class Address:
    ip: str
    port: int

    @classmethod
    def claim(cls, host: str, port: int) -> Self:
        """Binds once as a test, since Daphne would only log a failure. Port 0 is any free port."""
        if not 0 <= port <= 65535:
            raise CommandError(f"the port must be from 0 to 65535, not {port}")
        host = host.strip("[]")
        try:
            with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as trial:
                if os.name == "posix":  # as Twisted does, or a restart would find the port taken
                    trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                trial.bind((host or "127.0.0.1", port))
                return cls(*trial.getsockname()[:2])
        except (OSError, TypeError) as error:
            if getattr(error, "errno", None) == errno.EADDRINUSE:
                message = f"port {port} is already in use. Stop what uses it, or pick another port"
                raise CommandError(message) from None
            reason = getattr(error, "strerror", None) or error
            raise CommandError(f"cannot listen on {host}, port {port}: {reason}") from None

    @property
    def is_loopback(self) -> bool:
        return ip_address(self.ip).is_loopback

    @property
    def allowed_host(self) -> str:
        """On a network, the server cannot know every name that people reach it by."""
        return in_url(self.ip) if self.is_loopback else "*"

    @property
    def local_ip(self) -> str:
        """Where a program on this machine connects."""
        return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.ip, self.ip)

    @property
    def url(self) -> str:
        """For a browser on this machine. At `localhost` it would have other cookies."""
        return f"http://{in_url(self.local_ip)}:{self.port}/"

    @property
    def endpoint(self) -> str:
        interface = self.ip.replace(":", r"\:")
        return f"tcp:port={self.port}:interface={interface}:backlog={BACKLOG}"
