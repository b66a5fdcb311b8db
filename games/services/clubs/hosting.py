"""A club's settings, seasons and saved setups. Each service runs inside `permissions.changing`."""

from datetime import UTC, date, datetime, time
from typing import Any

from django.utils import timezone

from games import limits
from games.models import Club, Member
from games.models.clubs.club import MAX_PLAN_LENGTH, new_invitation
from games.services.clubs.permissions import require_host
from games.services.errors import InvalidError, RefusedError
from games.services.tables.creation import delete_table
from games.services.tournaments.creation import delete_tournament
from games.services.validation import require_name, require_text


def configure(by: Member, *, name: str, plan: str = "", needs_approval: bool = False) -> None:
    require_host(by, "change its settings")
    club = by.club
    club.name, club.needs_approval = require_name(name), needs_approval
    club.plan = plan.strip() and require_text(plan, noun="the plan", longest=MAX_PLAN_LENGTH)
    club.save()


def renew_invitation(by: Member) -> None:
    require_host(by, "renew the invitation")
    by.club.invitation = new_invitation()
    by.club.save()


def start_season(by: Member, *, name: str, day: date | None = None) -> None:
    """It starts now or, with a `day`, at that day's beginning in UTC."""
    require_host(by, "start a season")
    name, seasons = require_name(name), by.club.seasons
    if seasons.filter(name=name).exists():
        raise InvalidError(f"the club has a season called {name} already")
    if seasons.count() >= limits.SEASONS_A_CLUB:
        raise InvalidError(f"a club has at most {limits.SEASONS_A_CLUB} seasons")
    starts_at = datetime.combine(day, time(), UTC) if day else timezone.now()
    if seasons.filter(starts_at=starts_at).exists():
        raise InvalidError("another season starts on that day")
    seasons.create(name=name, starts_at=starts_at)


def delete_season(by: Member, *, season: int) -> None:
    """Its nights join the season before it."""
    require_host(by, "delete a season")
    by.club.seasons.filter(pk=season).delete()


def save_setup(by: Member, *, name: str, is_tournament: bool, choices: dict[str, Any]) -> None:
    """It replaces a setup of the same name. A start time is for one night, and is not kept."""
    require_host(by, "save a setup")
    if by.club.setups.exclude(name=name).count() >= limits.SETUPS_A_CLUB:
        raise InvalidError(f"a club has at most {limits.SETUPS_A_CLUB} setups. Delete one first")
    lasting = {key: each for key, each in choices.items() if key != "starts_at"}
    by.club.setups.update_or_create(
        name=name, defaults={"is_tournament": is_tournament, "choices": lasting}
    )


def delete_setup(by: Member, *, setup: int) -> None:
    require_host(by, "delete a setup")
    by.club.setups.filter(pk=setup).delete()


def delete_club(club: Club) -> None:
    """For the admin. Its tables go too, or they would open to anybody with their links."""
    if any(games.filter(finished_at=None).exists() for games in (club.tables, club.tournaments)):
        raise RefusedError("wrong_status", "Close the club's tables and tournaments first.")
    for tournament in club.tournaments.all():
        delete_tournament(tournament=tournament)
    for table in club.tables.all():
        delete_table(table=table)
    club.delete()
