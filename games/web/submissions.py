"""Makes one table of a form that is sent twice, as by a double tap."""

import hashlib
from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.http import HttpRequest

from games.live.site_time import site_time
from games.models import Submission, Table
from games.services.players.guests import SESSION_KEY, guest_by_session

REPEAT_WITHIN = timedelta(seconds=10)


def once(request: HttpRequest, make: Callable[[], Table]) -> Table:
    """Each copy of a page has a CSRF token of its own, so a repeat is the very same form."""
    if "csrfmiddlewaretoken" not in request.POST:
        return make()
    now = site_time.now()
    Submission.objects.exclude(sent_at__range=(now - REPEAT_WITHIN, now + REPEAT_WITHIN)).delete()
    digest = hashlib.sha256(f"{request.path}?{request.POST.urlencode()}".encode()).hexdigest()
    with transaction.atomic():  # a repeat waits here until the first is committed
        sent, _ = Submission.objects.get_or_create(digest=digest, defaults={"sent_at": now})
        if sent.table is None:
            sent.table, sent.guest = make(), guest_by_session(request.session)
            sent.save()
        elif guest_by_session(request.session) is None:
            # The browser dropped the first answer, and with it the new guest's cookie.
            request.session[SESSION_KEY] = sent.guest_id
        return sent.table
