"""Keeps a tunnel open while the server runs, and tells the site and its host the link."""

import io
import logging
import sys
import threading
from collections.abc import Callable
from ipaddress import ip_network

import segno
from django.conf import settings
from django.core.management import CommandError
from django.core.management.color import supports_color
from django.utils.termcolors import colorize

from pokersite.environment import settings_at
from pokersite.server.address import Address
from pokersite.share.tunnel import DOMAIN, Tunnel, find_cloudflared

logger = logging.getLogger(__name__)

# The pause doubles, since Cloudflare refuses a machine that asks for tunnels too often.
FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 1, 120


class Sharing:
    def __init__(self, address: Address, say: Callable[[str], None]) -> None:
        if settings.DEBUG:
            raise CommandError("--share would publish the debug pages. Unset POKERSITE_DEBUG")
        self._program = find_cloudflared()
        self._address, self._say = address, say
        self._tunnel: Tunnel | None = None
        self._closed = threading.Event()

    def configure_site(self) -> None:
        """The plain address keeps working. `TunnelVisitors` does what differs in the tunnel."""
        for name, value in settings_at("", has_trusted_proxy=True).items():
            setattr(settings, name, value)
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, DOMAIN]
        settings.TRUSTED_PROXIES = [ip_network("127.0.0.1"), ip_network(self._address.local_ip)]
        settings.PUBLIC_URL = ""
        settings.IS_SHARED = True

    def open(self) -> None:
        """Call this once the server holds its port, so that nothing else there is published."""
        self._say("Opening a tunnel through Cloudflare...")
        tunnel = self._open_tunnel()
        threading.Thread(target=self._keep_open, args=[tunnel], daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        if self._tunnel:
            self._tunnel.close()

    def _open_tunnel(self) -> Tunnel:
        origin = self._address.url.rstrip("/")
        self._tunnel = tunnel = Tunnel(self._program, origin)
        try:
            settings.PUBLIC_URL = url = tunnel.wait_for_url()
        except CommandError:
            tunnel.close()
            raise
        self._say(f"\n{_qr_code(url)}Friends anywhere open {url}/ (it may need a minute to work)\n")
        if not tunnel.is_connected:
            logger.warning(
                "The link will not work until cloudflared connects. It keeps trying: "
                "does this network block port 7844?"
            )
        return tunnel

    def _keep_open(self, tunnel: Tunnel) -> None:
        """cloudflared mends a lost connection itself. This replaces one that has exited."""
        pause, trouble = FIRST_PAUSE_SECONDS, tunnel.wait_for_end()
        while not self._closed.is_set():
            settings.PUBLIC_URL = ""
            logger.warning("The link is dead. Trying for a new one in %d s: %s", pause, trouble)
            if self._closed.wait(pause):
                return
            pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
            try:
                tunnel = self._open_tunnel()
                self._say('Each friend needs a link to their seat: press "Lost their seat?".')
                trouble = tunnel.wait_for_end()
            except (CommandError, OSError) as error:
                trouble = str(error)


def _qr_code(link: str) -> str:
    """Lines of block characters, or none if the output cannot show them."""
    if "▀".encode(sys.stdout.encoding, errors="ignore") == b"":
        return ""
    drawing = io.StringIO()
    segno.make_qr(link).terminal(drawing, compact=True)
    lines = drawing.getvalue().splitlines()
    if supports_color():  # the blocks are the code's light parts, whatever the terminal's theme
        lines = [colorize(line, fg="white", bg="black") for line in lines]
    return "".join(f"{line}\n" for line in lines)
