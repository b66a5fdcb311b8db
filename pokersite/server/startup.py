"""What `serve` and `runserver` do before they listen."""

import os
import secrets
import shutil
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import CommandError
from django.db import transaction
from filelock import FileLock, Timeout

from games.live.site_time import site_time
from games.management.data_folder import make_data_folder
from games.management.database import prepare_database, setup_lock
from games.services.play.house_rules import match_tables_to_rules
from games.services.servers import agree_on_secret_key
from games.services.tables.demo import ensure_demo, remove_demo
from pokersite.environment import read_or_create_secret_key
from pokersite.middleware.cookies import name_cookies
from pokersite.server.address import Address
from pokersite.server.cluster import (
    SECONDS_FOR_LAST_SERVER_TO_STOP,
    check_redis,
    claim_database,
    use_pool,
)


def claim_data_folder() -> AbstractContextManager[object]:
    """Keeps out a second server. Without Redis, its updates would miss this server's pages."""
    if settings.REDIS_URL:
        check_redis()
    if settings.DATABASE_URL:
        return claim_database()
    lock = FileLock(make_data_folder() / "server.lock")
    try:
        return lock.acquire(timeout=SECONDS_FOR_LAST_SERVER_TO_STOP)
    except Timeout:
        raise CommandError(
            f"another Pokersite server is using {settings.DATA_DIR}. "
            "Stop it, or set POKERSITE_DATA_DIR to another folder. "
            "Several servers for one site need DATABASE_URL and REDIS_URL."
        ) from None


def prepare_site(address: Address, *, with_demo: bool, say: Callable[[str], None]) -> None:
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, address.allowed_host]
    settings.LISTENS_ON = None if address.is_loopback else (address.ip, address.port)
    prepare_database()
    with setup_lock():  # servers may start together
        own_key = read_or_create_secret_key(settings.DATA_DIR)
        settings.SECRET_KEY = agree_on_secret_key(proposed=own_key)
        name_cookies()
        match_tables_to_rules(site_time.read())
        if with_demo:
            ensure_demo()
        else:
            remove_demo()
        if not User.objects.filter(is_superuser=True).exists():
            say(_create_admin())
    if settings.DATABASE_URL:
        use_pool()


@transaction.atomic
def _create_admin() -> str:
    typed = os.environ.get("POKERSITE_ADMIN_PASSWORD", "")
    chosen = typed if typed.strip() else ""
    password = chosen or secrets.token_urlsafe(12)
    admin, _ = User.objects.get_or_create(username="admin")
    admin.is_superuser = admin.is_staff = admin.is_active = True
    admin.set_password(password)
    admin.save()
    shown = "the one in POKERSITE_ADMIN_PASSWORD" if chosen else password
    return (
        "The admin's account is ready. This is shown only once:\n"
        "  Username: admin\n"
        f"  Password: {shown}\n"
        f"To reset it, run: {_this_program()} changepassword admin\n"
    )


def _this_program() -> str:
    """The command as it was typed, since `pokersite` is not on the path after `make run`."""
    program = sys.argv[0]
    if Path(program).name == "__main__.py":
        return "python -m pokersite"
    if program.endswith(".py"):
        return f"python {program}"
    return "pokersite" if shutil.which("pokersite") == program else program
