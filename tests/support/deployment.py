"""The files in deploy/, run for real: only their ports, paths and site name are changed."""

import os
import re
import shlex
import signal
import socket
import ssl
import subprocess
import sys

from tests.support.daemons import Daemon, find_program
from tests.support.site import ROOT, free_port

NAME = "localhost"


def adapted(file, changes):
    text = (ROOT / "deploy" / file).read_text()
    for old, new in changes.items():
        assert old in text, f"{file} no longer has {old}"
        text = text.replace(old, str(new))
    return text


class Nginx(Daemon):
    stop_signal = crash_signal = signal.SIGTERM

    def __init__(self, changes=None):
        self._changes = changes or {}

    def prepare(self):
        self.plain_port, self.upstream_port = free_port(), free_port()
        self.url = f"https://{NAME}:{self.port}"
        self.folder.chmod(0o755)  # under root, its workers run as nobody
        request = (
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test "
            f"-addext subjectAltName=DNS:{NAME} -keyout privkey.pem -out fullchain.pem"
        )
        subprocess.run(request.split(), cwd=self.folder, check=True, capture_output=True)
        self.trust = ssl.create_default_context(cafile=self.folder / "fullchain.pem")
        changes = self._changes | {
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "[::]:80": f"127.0.0.2:{self.plain_port}",  # a container may have no IPv6
            "[::]:443": f"127.0.0.2:{self.port}",
            ":8000": f":{self.upstream_port}",
            "/etc/letsencrypt/live/poker.example": self.folder,
            "/var/log/nginx": self.folder,
            "/var/www/html": self.folder,
            "https://poker.example": self.url,
            "poker.example": NAME,
        }
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        paths = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        # Debian's own nginx.conf turns gzip on.
        http = f"{paths} access_log access.log; gzip on;\n{adapted('nginx.conf', changes)}"
        main = f"daemon off; pid pid; events {{}} http {{ {http} }}"
        (self.folder / "nginx.conf").write_text(main)

    def command(self):
        return [find_program("nginx"), "-p", self.folder, "-e", "stderr", "-c", "nginx.conf"]

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    @property
    def logs(self):
        return "".join(path.read_text() for path in self.folder.glob("*log"))


class Service:
    """Does with the unit what systemd would, but for its user and its sandbox."""

    def __init__(self, folder, data_folder, nginx):
        self.unit, self.journal = folder / "pokersite.service", folder / "journal"
        self.url = f"http://127.0.0.1:{nginx.upstream_port}"
        program = {"/opt/pokersite/venv/bin/pokersite": f"{sys.executable} {ROOT / 'manage.py'}"}
        changes = {
            "8000": nginx.upstream_port,
            "/var/lib/pokersite": data_folder,
            "https://poker.example": nginx.url,
        }
        self.unit.write_text(adapted("pokersite.service", changes | program))
        changes = {"/etc/systemd/system": folder, "/etc/": f"{folder}/"}
        self._script = adapted("pokersite", changes | program | {"runuser -u pokersite -- ": ""})

    def start(self):
        (command,) = self._values("ExecStart")
        variables = dict(each.split("=", 1) for each in self._values("Environment"))
        with self.journal.open("w") as journal:
            streams = {"null": subprocess.DEVNULL, "journal": journal}
            self.process = subprocess.Popen(
                shlex.split(command),
                env=variables,
                stdout=streams[self._values("StandardOutput")[0]],
                stderr=streams[self._values("StandardError")[0]],
            )

    def stop(self):
        self.process.terminate()
        self.process.wait()

    def run(self, *arguments, stdin=""):
        """Through deploy/pokersite. With no terminal, a password is read from `stdin`."""
        return subprocess.run(
            ["sh", "-c", self._script, "pokersite", *arguments],
            input=stdin,
            capture_output=True,
            text=True,
            env={"PATH": os.defpath},
            start_new_session=True,
        )

    def _values(self, key):
        return re.findall(f"^{key}=(.*)$", self.unit.read_text(), re.MULTILINE)
