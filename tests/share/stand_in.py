"""Puts the stand-in for `cloudflared` on a site's path, and visits the site through it."""

import json
import shlex
import socket
import ssl
import subprocess
import sys
from contextlib import suppress

import httpx
import psutil
from websockets.sync.client import connect

from tests.share import cloudflared
from tests.support.site import PATIENCE, wait_until


class StandIn:
    def __init__(self, folder):
        folder.mkdir()
        self.folder, self.program = folder, folder / "cloudflared"
        request = (
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test "
            "-addext subjectAltName=DNS:*.trycloudflare.com,IP:127.0.0.1 "
            "-keyout key.pem -out certificate.pem"
        )
        subprocess.run(request.split(), cwd=folder, check=True, capture_output=True)
        self.install()
        self.plan()

    def install(self, *, as_wrapper=False):
        command = shlex.join([sys.executable, "-IS", cloudflared.__file__])
        start = f'{command} "$@"; exit' if as_wrapper else f'exec {command} "$@"'
        folder = shlex.quote(str(self.folder))
        self.program.write_text(f"#!/bin/sh\nexport STAND_IN_FOLDER={folder}\n{start}\n")
        self.program.chmod(0o755)

    def plan(self, *behaviours):
        """One for each run. Any later run works."""
        (self.folder / "plan").write_text(" ".join(behaviours))

    def share(self, site, *flags):
        site.environment["PATH"] = str(self.folder)  # so a real cloudflared is never found
        site.serve("--no-demo", "--share", *flags)
        return self.run(0)

    def run(self, number):
        file = self.folder / f"run-{number}.json"
        wait_until(file.exists, "cloudflared to start")
        return Run(self.folder / "certificate.pem", **json.loads(file.read_text()))

    @property
    def has_run(self):
        return any(self.folder.glob("run-*"))


class Run:
    def __init__(self, certificate, pid, host, ports):
        self.pid, self.host, self.ports, self.url = pid, host, ports, f"https://{host}"
        self._trust = ssl.create_default_context(cafile=certificate)

    def browser(self, visitor="ann"):
        scheme = cloudflared.VISITORS[visitor][1]
        return httpx.Client(
            base_url=f"{scheme}://127.0.0.1:{self.ports[visitor]}",
            headers={"Host": self.host, "Origin": self.url},
            verify=self._trust,
            trust_env=False,
            timeout=PATIENCE,
        )

    def socket(self, table_id, headers):
        edge = socket.create_connection(("127.0.0.1", self.ports["ann"]))
        url = f"wss://{self.host}/ws/tables/{table_id}/"
        return connect(url, sock=edge, ssl=self._trust, additional_headers=headers)

    def has_ended(self):
        with suppress(psutil.NoSuchProcess):
            return psutil.Process(self.pid).status() == psutil.STATUS_ZOMBIE
        return True
