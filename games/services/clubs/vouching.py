"""The owner vouches for a member who has lost every device, with a link that works once.

Only the member's row passes to the new player. Cards belong to seats, and those stay with the old
player, so not even an owner who opens the link can see a past hand.
"""

from datetime import timedelta

from django.utils import timezone

from games.models import Club, Member, Player, Repayment
from games.services.clubs.nights import record_nights
from games.services.clubs.permissions import changing, member_in, require_owner
from games.services.errors import RefusedError
from games.services.players.guests import chosen_name, hash_of, new_token, remember_name

LINK_HOURS = 24


def vouch(by: Member, *, member: int) -> str:
    """Returns the link's token. Earlier links for this member lapse."""
    require_owner(by, "vouch for a member")
    target = member_in(by.club, member)
    if target.is_owner or not target.is_active:
        raise RefusedError("not_allowed", "You can vouch only for another present member.")
    token = new_token()
    target.link_hash = hash_of(token)
    target.link_expires_at = timezone.now() + timedelta(hours=LINK_HOURS)
    target.save()
    return token


def vouched_for(club_id: str, token: str) -> Member:
    linked = Member.objects.filter(club=club_id, link_hash=hash_of(token))
    if member := linked.filter(link_expires_at__gt=timezone.now()).first():
        return member
    message = f"This link has been used or replaced, or is over {LINK_HOURS} hours old."
    raise RefusedError("bad_link", f"{message} Ask the club's owner for a new one.")


def claim(*, club_id: str, token: str, player: Player) -> None:
    """If the player has meanwhile joined under another name, the two members become one."""
    record_nights(vouched_for(club_id, token).club)  # while the old player is still the member
    with changing(club_id) as club:
        member = vouched_for(club_id, token)
        if member.player_id != player.pk:
            _restore(club, member, player)
        member.link_hash = ""
        member.save()


def _restore(club: Club, member: Member, player: Player) -> None:
    news = f"{club.members.get(role=Member.Role.OWNER)} vouched for {member}, who is back"
    if meanwhile := club.members.filter(player=player).first():
        news += f" and was also here as {meanwhile}"
        _merge(meanwhile, into=member)
    member.former_players.append(member.player_id)
    member.player = player
    if not chosen_name(player):
        remember_name(player, member.name)
    club.announcements.create(text=f"{news}. Their old devices no longer open the club.")


def _merge(member: Member, *, into: Member) -> None:
    if member.is_host:
        message = f"You host this club as {member}. Send this link to {into}."
        raise RefusedError("not_allowed", message)
    member.results.update(member=into)
    member.aliases.update(member=into)
    Repayment.objects.filter(payer=member).update(payer=into)
    Repayment.objects.filter(payee=member).update(payee=into)
    into.former_players += member.former_players
    member.delete()
