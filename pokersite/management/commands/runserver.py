from typing import Any

from daphne.management.commands import runserver

from pokersite.listening import Address
from pokersite.server import Server
from pokersite.startup import prepare_site


class Command(runserver.Command):  # type: ignore[misc]
    help = "Runs the site, and restarts it when its code changes."
    server_cls = Server
    addr: str

    def run(self, **options: Any) -> None:
        address = Address.claim(self.addr, int(self.port))
        self.addr = address.ip  # Daphne cannot listen on a name such as "localhost"
        prepare_site(address, with_demo=True, say=lambda text: print(text, flush=True))
        super().run(**options)
