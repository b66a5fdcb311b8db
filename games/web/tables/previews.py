"""What a chat app shows for an invitation's link. It names the host, and no other player."""

import re

from django.conf import settings
from django.http import HttpRequest
from django.templatetags.static import static

from games.models import Table, Tournament
from games.selectors.tables.lobby import game_and_stakes
from games.selectors.tournaments.lobby import buy_in_and_game
from games.services.play.lineup import is_closed_to_newcomers
from games.services.players.guests import chosen_name

# Only names that no person's browser sends, since a fetcher gets no table. iMessage and Google
# Messages send Facebook's, Telegram sends Twitter's, and Signal sends WhatsApp's.
_FETCHERS = re.compile(
    r"^WhatsApp/|facebookexternalhit|Twitterbot|Slackbot|Discordbot|LinkedInBot|SkypeUriPreview",
    re.IGNORECASE,
)


def is_for_a_preview(request: HttpRequest) -> bool:
    return bool(_FETCHERS.search(request.headers.get("User-Agent", "")))


def preview_of(table: Table, request: HttpRequest) -> dict[str, str]:
    """Open Graph's properties. A table without spectators does not name even its host."""
    host = table.absent_host or table.host
    whose = chosen_name(host) if host and table.allows_watchers else ""
    is_open = not (table.is_finished or table.is_locked or is_closed_to_newcomers(table))
    invitation = " Take a seat: it is play money, and needs no account." if is_open else ""
    return _properties(table, whose, f"{game_and_stakes(table)}.{invitation}", request)


def preview_of_tournament(row: Tournament, request: HttpRequest) -> dict[str, str]:
    invitation = " Register: it is play money, and needs no account." if row.is_entry_open else ""
    return _properties(row, chosen_name(row.host), f"{buy_in_and_game(row)}.{invitation}", request)


def _properties(
    row: Table | Tournament, whose: str, description: str, request: HttpRequest
) -> dict[str, str]:
    origin = settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"
    return {
        "type": "website",
        "site_name": "Pokersite",
        "title": f"{row.name}, hosted by {whose}" if whose else row.name,
        "description": description,
        "url": origin + row.get_absolute_url(),
        "image": origin + static("img/icon-512.png"),
    }
