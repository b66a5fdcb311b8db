"""For each POST that somebody may make: a body that is valid, and how to tell that it worked."""

from collections.abc import Callable
from dataclasses import dataclass, field

from django.contrib.auth import get_user
from django.contrib.auth.models import Group, User
from django.core.files.uploadedfile import SimpleUploadedFile

from games.live.site_time import site_time
from games.models import (
    Alias,
    ArenaRun,
    Claim,
    Club,
    Device,
    Entry,
    Member,
    Player,
    Repayment,
    SavedSetup,
    Season,
    Table,
    Tournament,
    Upload,
)
from games.services.players.devices import hash_of_code, owner_of
from games.services.players.guests import SESSION_KEY, device_by_token
from tests.access.world import PASSWORD, RIVALS_RECOVERY
from tests.support.site import CASES

NEW_PASSWORD = "another-one-for-tests"


@dataclass
class Post:
    worked: Callable = None
    """Takes the response and the world."""
    fields: dict | Callable = field(default_factory=dict)
    """Or a function of the world that gives them."""
    files: dict = field(default_factory=dict)

    def body(self, world):
        uploads = {
            name: SimpleUploadedFile(path.name, path.read_bytes())
            for name, path in self.files.items()
        }
        fields = self.fields(world) if callable(self.fields) else self.fields
        return fields | uploads


def hosts_new_table(response, world):
    address = response.get("Location") or response.json()["url"]
    table = Table.objects.get(pk=address.split("/")[-2])
    return table.pk not in world.values() and table.host_id == response.client.session[SESSION_KEY]


def hosts_new_tournament(response, _):
    address = response.get("Location") or response.json()["url"]
    host = response.client.session[SESSION_KEY]
    return Tournament.objects.filter(pk=address.split("/")[-2], host=host).exists()


def has_entered(response, world):
    player = response.client.session[SESSION_KEY]
    return Entry.objects.filter(tournament=world["tournament"], player=player, buy_ins=1).exists()


def has_token(response, _):
    return device_by_token(f"Bearer {response.json()['token']}").player.name == "Careful"


def has_own_code(response, _):
    owner = owner_of(hash_of_code(response.json()["code"]), site_time.now())
    return owner.pk == response.client.session[SESSION_KEY]


def is_renamed(response, _):
    return Player.objects.get(name="Renamed").pk == response.client.session[SESSION_KEY]


def is_only_asked(response, _):
    is_rival = Player.objects.filter(name="Rival", devices__isnull=False).exists()
    return response["Location"].startswith("/link/confirm/") and not is_rival


def is_logged_in(response, _):
    return get_user(response.client).is_superuser


def is_logged_out(response, _):
    return get_user(response.client).is_anonymous


def has_new_password(response, _):
    return get_user(response.client).check_password(NEW_PASSWORD)


def staff_has_new_password(_, world):
    return User.objects.get(pk=world["staff"]).check_password(NEW_PASSWORD)


def is_member(response, world):
    player = response.client.session[SESSION_KEY]
    return Member.objects.active().filter(club=world["club"], player=player).exists()


def has_renewed(_, world):
    return Club.objects.get(pk=world["club"]).invitation != world["invitation"]


def about_rival(**more):
    return lambda world: {"member": world["rival_member"], **more}


def debt(world):
    return {"payer": world["member"], "payee": world["rival_member"], "cents": 1, "after": 0}


def table_has(name, **values):
    return lambda _, world: Table.objects.filter(pk=world[name], **values).exists()


def exists(model, **values):
    return lambda *_: model.objects.filter(**values).exists()


def is_gone(model, **values):
    return lambda *_: not model.objects.filter(**values).exists()


CHOSEN = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD, "usable_password": "true"}
CHANGED = {"old_password": PASSWORD, "new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
PROMOTED = {"is_superuser": "on", "date_joined_0": "2030-01-01", "date_joined_1": "12:00"}
SURE = {"post": "yes"}

POSTS = {
    "/new/": Post(hosts_new_table, {"n_player": 4}),
    "/tournaments/new/": Post(hosts_new_tournament),
    "/tournaments/{ended_tournament}/again/": Post(exists(Tournament, successor__isnull=False)),
    "/play/": Post(hosts_new_table),
    "/tables/{over}/again/": Post(hosts_new_table),
    "/api/players/": Post(has_token, {"name": "Careful"}),
    "/api/players/devices/": Post(has_own_code),
    "/me/name/": Post(is_renamed, {"name": "Renamed"}),
    "/me/code/": Post(has_own_code),
    "/me/recovery/": Post(has_own_code),
    "/me/devices/{spare_device}/drop/": Post(is_gone(Device, key="spare", dropped_at=None)),
    "/link/": Post(is_only_asked, {"code": RIVALS_RECOVERY}),
    "/admin/games/player/{player}/manage/": Post(exists(Player, name="New"), {"name": "New"}),
    "/api/tables/": Post(hosts_new_table),
    "/api/tournaments/": Post(hosts_new_tournament),
    "/api/tournaments/{tournament}/entries/": Post(has_entered),
    "/api/tournaments/{tournament}/start/": Post(exists(Tournament, status="running")),
    "/clubs/new/": Post(exists(Club, name="New"), {"name": "New", "your_name": "Me"}),
    "/clubs/{club}/new-table/": Post(
        exists(Table, club__isnull=False, n_player=5), {"n_player": 5}
    ),
    "/clubs/{club}/new-tournament/": Post(exists(Tournament, club__isnull=False)),
    "/clubs/{club}/setups/{setup}/": Post(exists(Table, club__isnull=False, name="Usual")),
    "/clubs/{club}/do/configure/": Post(exists(Club, name="New"), {"name": "New"}),
    "/clubs/{club}/do/renew/": Post(has_renewed, {}),
    "/clubs/{club}/do/start-season/": Post(exists(Season), {"name": "Spring"}),
    "/clubs/{club}/do/delete-setup/": Post(is_gone(SavedSetup), lambda w: {"setup": w["setup"]}),
    "/clubs/{club}/do/remove/": Post(exists(Member, status="removed"), about_rival()),
    "/clubs/{club}/do/appoint/": Post(exists(Member, role="co_host"), about_rival(on="true")),
    "/clubs/{club}/do/hand-over/": Post(exists(Member, name="Rival", role="owner"), about_rival()),
    "/clubs/{club}/do/vouch/": Post(lambda page, _: "/vouched/" in page.text, about_rival()),
    "/clubs/{club}/do/match/": Post(
        exists(Alias, is_answered=True), lambda world: {world["alias"]: world["member"]}
    ),
    "/clubs/{club}/do/rename/": Post(exists(Member, name="New"), {"name": "New"}),
    "/clubs/{club}/do/paid/": Post(exists(Repayment), debt),
    "/clubs/{club}/join/{invitation}/": Post(is_member, {"your_name": "New"}),
    "/clubs/{club}/vouched/{vouching}/": Post(is_member),
    "/imports/": Post(
        exists(Upload, progress=1), files={"hands": CASES / "legal" / "heads-up.phh"}
    ),
    "/tables/{upload}/review/name/": Post(exists(Claim)),
    "/imports/{upload}/delete/": Post(is_gone(Table, origin="imported")),
    "/api/clubs/": Post(exists(Club, name="New"), {"name": "New"}),
    "/api/clubs/{club}/members/": Post(is_member, lambda w: {"invitation": w["invitation"]}),
    "/admin/games/club/{club}/manage/": Post(exists(Club, name="New"), {"name": "New"}),
    "/admin/games/club/{club}/delete/": Post(is_gone(Club)),
    "/admin/login/": Post(is_logged_in, {"username": "admin", "password": PASSWORD}),
    "/admin/logout/": Post(is_logged_out),
    "/admin/password_change/": Post(has_new_password, CHANGED),
    "/admin/games/table/{open}/pause/": Post(table_has("open", status="paused")),
    "/admin/games/table/{paused}/resume/": Post(table_has("paused", status="running")),
    "/admin/games/table/{open}/close/": Post(table_has("open", ending="closed_by_admin")),
    "/admin/games/tournament/{running_tournament}/pause/": Post(
        exists(Tournament, status="paused")
    ),
    "/admin/games/tournament/{paused_tournament}/resume/": Post(
        is_gone(Tournament, status="paused")
    ),
    "/admin/games/tournament/{tournament}/close/": Post(exists(Tournament, status="finished")),
    "/admin/games/tournament/{ended_tournament}/delete/": Post(
        is_gone(Tournament, status="finished")
    ),
    "/admin/games/table/{over}/delete/": Post(lambda _, w: is_gone(Table, pk=w["over"])()),
    "/admin/games/game/import/": Post(
        exists(Table, origin="imported"), files={"hands": CASES / "legal" / "heads-up.phh"}
    ),
    "/admin/games/arenarun/{run}/delete/": Post(is_gone(ArenaRun)),
    "/admin/auth/user/add/": Post(exists(User, username="new"), {"username": "new"} | CHOSEN),
    "/admin/auth/user/{staff}/change/": Post(
        exists(User, username="staff", is_superuser=True), {"username": "staff"} | PROMOTED
    ),
    "/admin/auth/user/{staff}/delete/": Post(is_gone(User, username="staff"), SURE),
    "/admin/auth/user/{staff}/password/": Post(staff_has_new_password, CHOSEN),
    "/admin/auth/group/add/": Post(exists(Group, name="New"), {"name": "New"}),
    "/admin/auth/group/{group}/change/": Post(exists(Group, name="New"), {"name": "New"}),
    "/admin/auth/group/{group}/delete/": Post(is_gone(Group), SURE),
}
ANY_OTHER = Post(fields=SURE)
