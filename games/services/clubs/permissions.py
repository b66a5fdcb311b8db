"""Who may do what in a club. Each check refuses with a RefusedError."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F

from games.models import Club, Member
from games.services.errors import NotMemberError, RefusedError, UnknownClubError


@contextmanager
def changing(club_id: str) -> Iterator[Club]:
    """A transaction that has the club to itself, and raises its version."""
    with transaction.atomic():
        if not Club.objects.filter(pk=club_id).update(version=F("version") + 1):
            raise UnknownClubError
        yield Club.objects.get(pk=club_id)


def require_member(club_id: str, player_id: int | None) -> Member:
    members = Member.objects.active().filter(club=club_id, player=player_id)
    if member := members.select_related("club").first():
        return member
    raise NotMemberError if Club.objects.filter(pk=club_id).exists() else UnknownClubError


def require_host(by: Member, verb: str) -> None:
    if not by.is_host:
        raise RefusedError("not_host", f"Only the club's owner or a co-host can {verb}.")


def require_owner(by: Member, verb: str) -> None:
    if not by.is_owner:
        raise RefusedError("not_host", f"Only the club's owner can {verb}.")


def member_in(club: Club, member_id: int) -> Member:
    if not (member := club.members.filter(pk=member_id).first()):
        raise RefusedError("unknown_player", "This club has no such member.")
    return member
