import os
from contextlib import nullcontext
from typing import Any

from daphne.management.commands import runserver
from django.utils.autoreload import DJANGO_AUTORELOAD_ENV

from pokersite.logs import with_log_context
from pokersite.server.address import Address
from pokersite.server.daphne_server import Server
from pokersite.server.startup import claim_data_folder, prepare_site


class Command(runserver.Command):  # type: ignore[misc]
    help = "Runs the site, and restarts it when its code changes."
    server_cls = Server
    addr: str

    def get_application(self, options: Any) -> Any:
        return with_log_context(super().get_application(options))

    def run(self, **options: Any) -> None:
        address = Address.claim(self.addr, int(self.port))
        self.addr = address.ip  # Daphne cannot listen on a name such as "localhost"
        # The reloader's parent process holds the folder for the children that it starts.
        is_child = os.environ.get(DJANGO_AUTORELOAD_ENV) == "true"
        with nullcontext() if is_child else claim_data_folder():
            prepare_site(address, with_demo=True, say=lambda text: print(text, flush=True))
            super().run(**options)
