"""One run of `cloudflared`, whose log tells its address and whether it has connected."""

import os
import re
import shutil
import subprocess
import sys
import threading
from collections import deque
from functools import partial
from typing import IO

from django.core.management import CommandError

from pokersite.share import tether

DOMAIN = ".trycloudflare.com"
SECONDS_FOR_ADDRESS = 20  # cloudflared gives its request for one 15
SECONDS_TO_CONNECT = 10

_FLAGS = [
    *("--config", ""),  # a user's config.yaml would rule a quick tunnel out, or send it elsewhere
    "--no-autoupdate",  # an update would restart it, at another address
    *("--protocol", "auto"),  # some releases would try only UDP, which some networks block
    *("--grace-period", "0s"),  # it would wait 30 seconds for open sockets
]
# An error message may name api.trycloudflare.com, which hands out the addresses.
_ADDRESS = re.compile(rf"https://(?!api\.)[a-z0-9-]+{re.escape(DOMAIN)}(?![\w.-])")
_CONNECTED = "Registered tunnel connection"
_LONGEST_LINE = 4096


def find_cloudflared() -> str:
    if program := shutil.which("cloudflared"):
        return program
    how = {
        "darwin": "Run `brew install cloudflared`",
        "win32": "Run `winget install --id Cloudflare.cloudflared`, open a new terminal",
    }.get(sys.platform, "Install it from https://github.com/cloudflare/cloudflared/releases")
    raise CommandError(
        f"--share needs Cloudflare's free program cloudflared, which is not on your PATH. "
        f"{how}, and try again. It needs no account."
    )


class Tunnel:
    def __init__(self, program: str, origin: str) -> None:
        """Starts a tunnel to `origin`, the site's address on this machine."""
        self._url = ""
        self.is_connected = self._has_ended = False
        self._last_lines: deque[str] = deque(maxlen=2)
        self._news = threading.Condition()
        self._process = subprocess.Popen(
            [sys.executable, "-I", tether.__file__, program, "tunnel", *_FLAGS, "--url", origin],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            # These variables are cloudflared's flags too. They could silence it or change Host.
            env={name: text for name, text in os.environ.items() if not name.startswith("TUNNEL_")},
            # Ctrl-C is for the server alone, which says goodbye to its pages through the tunnel.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        threading.Thread(target=self._read, args=[self._process.stdout], daemon=True).start()

    def wait_for_url(self) -> str:
        """cloudflared prints the address before it connects, so this waits a little for that."""
        with self._news:
            self._news.wait_for(lambda: self._url or self._has_ended, SECONDS_FOR_ADDRESS)
            if self._url:
                self._news.wait_for(
                    lambda: self.is_connected or self._has_ended, SECONDS_TO_CONNECT
                )
            if self._has_ended:
                raise CommandError(f"cloudflared stopped before the tunnel opened. {self._said()}")
            if not self._url:
                late = f"cloudflared gave no address in {SECONDS_FOR_ADDRESS} seconds"
                raise CommandError(f"{late}. {self._said()}")
            return self._url

    def wait_for_end(self) -> str:
        """Returns what is known of the cause."""
        with self._news:
            self._news.wait_for(lambda: self._has_ended)
        self.close()
        return f"cloudflared stopped. {self._said()}"

    def close(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        self._process.wait()

    def _said(self) -> str:
        lines = " / ".join(self._last_lines)
        return f"It last said: {lines}" if lines else "It said nothing."

    def _read(self, log: IO[bytes]) -> None:
        """Reads to the end, since a full pipe would stall the tunnel.

        The log is not passed on, because its errors quote tables' links.
        """
        with log:
            for line in iter(partial(log.readline, _LONGEST_LINE), b""):
                if text := line.decode(errors="replace").strip():
                    self._note(text)
        with self._news:
            self._has_ended = True
            self._news.notify_all()

    def _note(self, line: str) -> None:
        with self._news:
            self._last_lines.append(line)
            if not self._url and (found := _ADDRESS.search(line)):
                self._url = found[0]
            self.is_connected |= _CONNECTED in line
            self._news.notify_all()
