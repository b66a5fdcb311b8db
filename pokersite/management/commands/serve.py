from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management import CommandError, CommandParser

from games.management import base
from games.selectors.tables.invite_links import site_address
from pokersite.environment import public_url, settings_at
from pokersite.logs import with_log_context
from pokersite.server.address import Address
from pokersite.server.daphne_server import Server
from pokersite.server.proxies import trusted_proxies
from pokersite.server.startup import claim_data_folder, prepare_site


class Command(base.Command):
    help = "Runs the site."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--host", default="127.0.0.1", help="0.0.0.0 lets your network in (127.0.0.1)")
        add("--port", default=8000, type=base.whole_number, help="0 picks a free one (8000)")
        add("--public-url", type=public_url, metavar="URL", help="its address behind a proxy")
        add(
            "--trusted-proxy",
            type=trusted_proxies,
            action="extend",
            metavar="ADDRESS",
            help="a proxy's address or network, whose forwarded headers are believed",
        )
        add("--no-demo", action="store_true", help="keep no demo table in the lobby")

    def handle(self, *args: Any, **options: Any) -> None:
        address = Address.claim(options["host"], options["port"])
        settings.PUBLIC_URL = url = options["public_url"] or settings.PUBLIC_URL
        settings.TRUSTED_PROXIES = proxies = options["trusted_proxy"] or settings.TRUSTED_PROXIES
        for name, value in settings_at(url, has_trusted_proxy=bool(proxies)).items():
            setattr(settings, name, value)
        with claim_data_folder():
            prepare_site(address, with_demo=not options["no_demo"], say=self._say)
            self._serve(address)

    def _serve(self, address: Address) -> None:
        from pokersite.asgi import application  # late: its middleware reads the settings once

        server = Server(
            with_log_context(application),
            [address.endpoint],
            ready_callable=lambda: self._announce(address),
        )
        server.run()
        if server.abort_start:
            raise CommandError(f"cannot listen on port {address.port}")

    def _announce(self, address: Address) -> None:
        if settings.PUBLIC_URL and not settings.TRUSTED_PROXIES:
            self.notify(
                "No proxy is trusted, so all visitors through it count as one client and share "
                "its limits. If it runs on this machine, add --trusted-proxy 127.0.0.1"
            )
        site = site_address(urlsplit(address.url).netloc)
        is_private = site.reach == "machine"
        reach = "this machine only" if is_private else f"friends open {site.origin}/"
        self._say(
            f"Pokersite is running at {address.url} ({reach})\n"
            f"  Admin: {settings.PUBLIC_URL or address.url.rstrip('/')}/admin/\n"
            f"  Data:  {settings.DATA_DIR}\n"
            "Press Ctrl-C to stop. Running tables go on when you start it again."
        )

    def _say(self, text: str) -> None:
        self.stdout.write(text + "\n")
        self.stdout.flush()
