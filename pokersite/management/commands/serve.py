from contextlib import closing, nullcontext
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management import CommandError, CommandParser

from games.engine import VARIANTS
from games.house_rules import offer_rules
from games.management import base
from games.selectors.tables.invite_links import site_address
from pokersite.environment import public_url, settings_at
from pokersite.logs import with_log_context
from pokersite.server.address import Address
from pokersite.server.daphne_server import Server
from pokersite.server.proxies import Network, trusted_proxies
from pokersite.server.startup import claim_data_folder, prepare_site
from pokersite.share.sharing import Sharing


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
        add("--share", action="store_true", help="get a link for friends anywhere, by cloudflared")
        base.add_house_rules_flag(parser, "offer these house rules too")
        add("--no-demo", action="store_true", help="keep no demo table in the lobby")

    def handle(self, *args: Any, **options: Any) -> None:
        for typed in options["rules"]:
            offer_rules(typed)
        address = Address.claim(options["host"], options["port"])
        sharing = None
        if options["share"]:
            sharing = self._share(address, options)
        else:
            _use_proxy(options["public_url"], options["trusted_proxy"])
        with claim_data_folder():
            prepare_site(address, with_demo=not options["no_demo"], say=self._say)
            self._serve(address, sharing)

    def _share(self, address: Address, options: dict[str, Any]) -> Sharing:
        if options["public_url"] or options["trusted_proxy"]:
            message = "--share sets --public-url and --trusted-proxy itself, so leave them out"
            raise CommandError(message, returncode=2)
        sharing = Sharing(address, self._say)
        if settings.PUBLIC_URL or settings.TRUSTED_PROXIES:
            self.notify("--share ignores POKERSITE_PUBLIC_URL and POKERSITE_TRUSTED_PROXY.")
        if not settings.RATE_LIMITS:
            self.notify("POKERSITE_RATE_LIMITS is off, so any visitor can flood the site.")
        sharing.configure_site()
        return sharing

    def _serve(self, address: Address, sharing: Sharing | None) -> None:
        from pokersite.asgi import application  # late: its middleware reads the settings once

        def when_listening() -> None:
            if sharing:
                sharing.open()
            self._announce(address)

        server = Server(
            with_log_context(application), [address.endpoint], ready_callable=when_listening
        )
        with closing(sharing) if sharing else nullcontext():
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
        admin_at = "" if settings.IS_SHARED else settings.PUBLIC_URL
        house = ", ".join(name for name, each in VARIANTS.items() if each.is_house)
        self._say(
            f"Pokersite is running at {address.url} ({reach})\n"
            f"  Admin: {admin_at or address.url.rstrip('/')}/admin/\n"
            f"  Data:  {settings.DATA_DIR}\n"
            + (f"  House rules: {house}\n" if house else "")
            + "Press Ctrl-C to stop. Running tables go on when you start it again"
            + (", at a new link." if settings.IS_SHARED else ".")
        )

    def _say(self, text: str) -> None:
        self.stdout.write(text + "\n")
        self.stdout.flush()


def _use_proxy(url: str | None, proxies: list[Network] | None) -> None:
    """The flags win over the environment's variables."""
    settings.PUBLIC_URL = url = url or settings.PUBLIC_URL
    settings.TRUSTED_PROXIES = proxies = proxies or settings.TRUSTED_PROXIES
    for name, value in settings_at(url, has_trusted_proxy=bool(proxies)).items():
        setattr(settings, name, value)
