"""Founding a club, joining it and leaving it, and its roles.

A service that takes `by` runs inside `permissions.changing`.
"""

from secrets import compare_digest

from games import limits
from games.formats.names import name_key
from games.models import Club, Member, Player
from games.models.clubs.club import new_invitation
from games.models.table import new_table_id
from games.services.clubs.names import ask_again_about
from games.services.clubs.permissions import changing, member_in, require_host, require_owner
from games.services.errors import RefusedError
from games.services.players.guests import remember_name
from games.services.validation import require_name, require_player_name

Role, Status = Member.Role, Member.Status


def found_club(*, name: str, owner: Player, owner_name: str | None = None) -> Club:
    """Call it within a transaction."""
    if owner.memberships.filter(role=Role.OWNER).count() >= limits.CLUBS_AN_OWNER:
        raise RefusedError("club_full", f"You own {limits.CLUBS_AN_OWNER} clubs, the most.")
    club = Club.objects.create(
        id=new_table_id(), name=require_name(name), invitation=new_invitation()
    )
    club.members.create(player=owner, name=_free_name(club, owner, owner_name), role=Role.OWNER)
    return club


def require_invitation(club: Club, shown: str) -> None:
    if not compare_digest(shown.encode(errors="replace"), club.invitation.encode()):
        message = "This invitation is wrong, or has been renewed. Ask for the new one."
        raise RefusedError("bad_invitation", message)


def join(*, club_id: str, player: Player, invitation: str, name: str | None = None) -> Member:
    """Joins, or asks to. Doing so twice changes nothing, and whoever left gets their row back."""
    with changing(club_id) as club:
        require_invitation(club, invitation)
        member = club.members.filter(player=player).first()
        if member and member.status == Status.REMOVED:
            raise RefusedError("removed", "You have been removed. A co-host can let you back in.")
        if member and member.status != Status.LEFT:
            return member
        if not member:
            _require_room(club)
            member = Member(club=club, player=player, name=_free_name(club, player, name))
        member.status = Status.ASKED if club.needs_approval else Status.ACTIVE
        member.save()
        ask_again_about(member)
        return member


def admit(by: Member, *, member: int) -> None:
    """Approves a request, or lets a removed member back in."""
    require_host(by, "let people in")
    asking = by.club.members.filter(status__in=[Status.ASKED, Status.REMOVED])
    asking.filter(pk=member).update(status=Status.ACTIVE)


def decline(by: Member, *, member: int) -> None:
    require_host(by, "answer requests")
    if not (asking := by.club.members.filter(pk=member, status=Status.ASKED).first()):
        return
    has_sat = asking.player.seats.filter(table__club=by.club).exists()
    if has_sat or asking.former_players or asking.aliases.exists():
        end_membership(asking, Status.LEFT)  # they were a member once, and results point at them
    else:
        asking.delete()


def remove(by: Member, *, member: int) -> None:
    require_host(by, "remove a member")
    if (target := member_in(by.club, member)).is_host:
        require_owner(by, "remove a co-host")
    end_membership(target, Status.REMOVED)


def leave(by: Member) -> None:
    end_membership(by, Status.LEFT)


def end_membership(member: Member, status: Member.Status) -> None:
    """Their results and debts stay."""
    if member.is_owner:
        raise RefusedError("not_allowed", "The owner stays until the club is handed over.")
    member.status, member.role, member.link_hash = status, Role.MEMBER, ""
    member.save()


def appoint(by: Member, *, member: int, on: bool) -> None:
    require_owner(by, "choose co-hosts")
    others = by.club.members.active().exclude(role=Role.OWNER)
    others.filter(pk=member).update(role=Role.CO_HOST if on else Role.MEMBER)


def hand_over(by: Member, *, member: int) -> None:
    require_owner(by, "hand the club over")
    make_owner(member_in(by.club, member), by=by.name)


def make_owner(member: Member, *, by: str) -> None:
    """The last owner becomes a co-host."""
    if not member.is_active:
        raise RefusedError("not_allowed", f"{member.name} is not a member now.")
    if not member.is_owner:
        member.club.members.filter(role=Role.OWNER).update(role=Role.CO_HOST)
        member.role, member.link_hash = Role.OWNER, ""
        member.save()
        member.club.announcements.create(text=f"{by} made {member.name} the club's owner.")


def rename_self(by: Member, *, name: str) -> None:
    by.name = _free_name(by.club, by.player, name)
    by.save()


def _require_room(club: Club) -> None:
    if club.members.count() >= limits.MEMBERS_A_CLUB:
        message = f"This club has had {limits.MEMBERS_A_CLUB} members, and takes no new ones."
        raise RefusedError("club_full", message)
    if club.members.filter(status=Status.ASKED).count() >= limits.REQUESTS_A_CLUB:
        raise RefusedError("club_full", "Too many people are waiting to be let in. Try later.")


def _free_name(club: Club, player: Player, typed: str | None) -> str:
    """Somebody who typed no name gets their own, with a number if it is taken."""
    taken = set(map(name_key, club.members.exclude(player=player).values_list("name", flat=True)))
    if typed is None:
        names = (player.name, *(f"{player.name[:58]} {n}" for n in range(2, len(taken) + 2)))
        return next(name for name in names if name_key(name) not in taken)
    name = require_player_name(typed)
    if name_key(name) in taken:
        advice = "Pick another name or, if that was you, ask the club's owner to vouch for you."
        raise RefusedError("name_taken", f"Somebody here is called {name}. {advice}")
    remember_name(player, name)
    return name
