"""Which name in a club's imported files is which member."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from django.db.models import QuerySet

from games.formats.names import name_key
from games.models import Alias, Club, Member
from games.services.clubs.permissions import require_host
from games.services.errors import InvalidError

SHORTEST_STEM = 3


def unanswered(club: Club) -> QuerySet[Alias]:
    return club.aliases.filter(is_answered=False).exclude(results=None)


def proposals(club: Club, aliases: Iterable[Alias]) -> dict[Alias, int | None]:
    """Each alias's member: the answer if there is one, or else the likeliest by name."""
    members = club.members.exclude(status=Member.Status.ASKED).values_list("name", "pk")
    answered = club.aliases.exclude(member=None).values_list("name", "member")
    known = {name_key(name): member for name, member in (*members, *answered)}
    return {
        alias: alias.member_id if alias.is_answered else _likeliest(name_key(alias.name), known)
        for alias in aliases
    }


def _likeliest(key: str, known: Mapping[str, int]) -> int | None:
    """The same name, or one that starts alike, as "Sam" and "sam_99", or a near miss."""
    if key in known:
        return known[key]
    starts_alike = [
        each
        for each in known
        if min(len(each), len(key)) >= SHORTEST_STEM
        and (each.startswith(key) or key.startswith(each))
    ]
    members = {known[each] for each in starts_alike or get_close_matches(key, known, cutoff=0.8)}
    return members.pop() if len(members) == 1 else None


def answer(by: Member, *, members: Mapping[int, int | None]) -> None:
    """`members` is by alias, and None says that a name is no member's. Later imports follow it."""
    require_host(by, "match names to members")
    if not set(members.values()) <= {None, *by.club.members.values_list("pk", flat=True)}:
        raise InvalidError("one of those members is no longer in the club")
    for alias, member in members.items():
        by.club.aliases.filter(pk=alias).update(member=member, is_answered=True)


def ask_again_about(member: Member) -> None:
    """A name that was nobody's may be this newcomer's."""
    nobodys = member.club.aliases.filter(member=None, is_answered=True).values_list("pk", "name")
    newcomer = {name_key(member.name): member.pk}
    alike = [pk for pk, name in nobodys if _likeliest(name_key(name), newcomer)]
    member.club.aliases.filter(pk__in=alike).update(is_answered=False)
