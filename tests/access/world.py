"""What the routes are tried on: Hold'em tables with one host and one player, and known cards.

open     has played one game, and is in the middle of its second
closed   is the same, but forbids watchers. Its rival plays nowhere else
paused   is in the middle of its first game
over     has finished, and is link-only

tournament  waits to be started, with the player and a bot entered
club        has had one night, at which the player lost to the rival

Every game ends with a fold on the flop, so no hand is ever shown.
"""

import re

from django.contrib.auth.models import Group, User
from django.contrib.contenttypes.models import ContentType
from django.db import connection
from django.test import Client

from games.engine import ALL_CARDS, parse_cards
from games.live.reviews import review_hands
from games.models import Device, Game, Player, Round, Table
from games.selectors.history.own_hands import OwnHands
from games.services.clubs.nights import record_nights
from games.services.clubs.vouching import vouch
from games.services.history.study import list_hands
from games.services.history.tallies import count_finished_games
from games.services.history.uploads import import_files
from games.services.players.devices import hash_of_code
from games.services.players.guests import add_browser
from tests.support.clubhouse import Clubhouse
from tests.support.field import Field
from tests.support.room import Room
from tests.support.saved_runs import saved
from tests.support.site import CASES

RIVALS_RECOVERY = "AAAA-BBBB-CCCC-DDDD-EEEE-FFFF"
PASSWORD = "only-for-tests"

# None of these is a word, a part of a drawing, or in the lobby's decoration.
HAND, RIVALS_HAND = "Kd Qc", "Js Td"
HAND_AT_OVER, RIVALS_HAND_AT_OVER = "Ks Kc", "Qd Ts"
CLOSED_FLOP, UNDEALT = "Qh Jh Jc", "Ad Ac"
CLOSED_RIVAL, CLOSED_CHAT = "Zebedee", "Between ourselves"

ORDERS_THAT_MAKE = {
    "running_tournament": ["start"],
    "paused_tournament": ["start", "pause"],
    "ended_tournament": ["end"],
}

SECRET_CARDS = parse_cards(
    f"{HAND} {RIVALS_HAND} {HAND_AT_OVER} {RIVALS_HAND_AT_OVER} {CLOSED_FLOP} {UNDEALT}"
)


def secrets_in(text):
    """The cards, as `Kd`, `KdQc` or "king of diamonds", and the words of the closed table."""
    # Not within a random word: a token, or a password's salt, which the admin shows as `Ac****`.
    written = "".join(re.findall(r"(?<![\w+/-])(?:[2-9TJQKA][cdhs])+(?![\w+/*-])", text))
    cards = {str(card) for card in SECRET_CARDS if str(card) in written or card.name in text}
    return cards | {words for words in (CLOSED_RIVAL, CLOSED_CHAT) if words in text}


def stored():
    with connection.cursor() as cursor:
        return {
            table: cursor.execute(f'SELECT * FROM "{table}" ORDER BY 1').fetchall()
            for table in connection.introspection.table_names()
        }


def guest_called(name):
    return Player.objects.get_or_create(name=name, kind="guest")[0].pk


class SharedRoom(Room):
    """A name means the same guest at every table."""

    def __init__(self, rival="Rival", hands=(HAND, RIVALS_HAND), flop="2c 7d 9h", **settings):
        top = parse_cards(" ".join([*hands, flop, UNDEALT]))
        deck = [*top, *(card for card in ALL_CARDS if card not in top)]
        self.rival = rival
        super().__init__(
            "Player", rival, deck=lambda _: deck, rules="holdem", turn_seconds=3600, **settings
        )
        self.start()

    def id_of(self, name):
        return guest_called(name)

    def play_into_second_game(self):
        self.play_first_game()
        self.step()
        self.until_turn(self.rival)
        return self

    def play_first_game(self):
        self.acts(
            ("Player", "call"), (self.rival, "check"), (self.rival, "bet"), ("Player", "fold")
        )
        self.play_out()


class SharedField(Field):
    def id_of(self, name):
        return guest_called(name)


class World(dict):
    """The values of the names in braces, and each role's session."""

    def __init__(self):
        over = SharedRoom(hands=(HAND_AT_OVER, RIVALS_HAND_AT_OVER), is_public=False)
        over.play_first_game()
        over.send("Host", "end")
        open_ = SharedRoom().play_into_second_game()
        closed = SharedRoom(CLOSED_RIVAL, flop=CLOSED_FLOP).play_into_second_game()
        closed.send("Host", "watchers", on=False)
        closed.send("Host", "chat", text=CLOSED_CHAT)
        paused = SharedRoom()
        paused.send("Host", "pause")
        club = club_values()
        count_finished_games()  # or the first page with stats would
        own = OwnHands(guest_called("Player"), Table.objects.all())
        list_hands(own.unlisted)
        for hand_id in own.listed.values_list("pk", flat=True):  # or the first review would
            review_hands([hand_id])

        rival = Player.objects.filter(pk=guest_called("Rival"))
        rival.update(recovery_hash=hash_of_code(RIVALS_RECOVERY))

        admin = User.objects.create_superuser("admin", password=PASSWORD)
        staff = User.objects.create_user("staff", password=PASSWORD, is_staff=True)
        self.browser = Client(enforce_csrf_checks=True)
        self.sessions = {role: session_of(role) for role in ("watcher", "player", "host")}
        self.sessions |= {user.username: session_of(user.username, user) for user in (admin, staff)}
        super().__init__(
            **club,
            open=open_.id,
            closed=closed.id,
            paused=paused.id,
            over=over.id,
            tournament=SharedField("Player", bots=1).id,
            open_seat=open_.row.seats.get(number=2).pk,
            closed_seat=closed.row.seats.get(number=2).pk,
            open_game=open_.row.games.get(number=1).pk,
            running_game=open_.row.games.get(number=2).pk,
            over_game=over.row.games.get().pk,
            round=Round.objects.get(game__table=open_.id, game__number=1, number=2).pk,
            player=guest_called("Player"),
            spare_device=Device.objects.create(player_id=guest_called("Player"), key="spare").pk,
            closed_rival=guest_called(CLOSED_RIVAL),
            staff=staff.pk,
            group=Group.objects.create(name="Floor").pk,
            game_type=ContentType.objects.get_for_model(Game).pk,
        )

    def __missing__(self, name):
        """These last for one test, as their cards would be taken for the secret ones."""
        if name in ORDERS_THAT_MAKE:
            field = SharedField("Player", "Rival")
            for order in ORDERS_THAT_MAKE[name]:
                field.send("Host", order)
            return field.id
        if name == "upload":
            return uploaded_by("Player")
        if name != "run":
            raise KeyError(name)
        return saved("caller", "caller", blocks=1, block=1)[1].pk


class SharedClub(Clubhouse):
    def id_of(self, name):
        return guest_called(name)


def club_values():
    club = SharedClub("Player", "Rival")
    night = SharedRoom(hands=("3c 4d", "5c 6d"), is_public=False)
    night.play_first_game()
    night.send("Host", "end")
    Table.objects.filter(pk=night.id).update(club=club.id)
    record_nights(club.row)
    return {
        "club": club.id,
        "night": night.id,
        "invitation": club.row.invitation,
        "member": club.member("Player").pk,
        "rival_member": club.member("Rival").pk,
        "vouching": vouch(club.member("Host"), member=club.member("Rival").pk),
        "alias": club.row.aliases.create(source_id="phh:P", name="P").pk,
        "setup": club.row.setups.create(name="Usual", choices={"name": "Usual", "bots": 0}).pk,
    }


def uploaded_by(name):
    with (CASES / "legal" / "heads-up.phh").open("rb") as file:
        *_, report = import_files([("hands.phh", file)], owner=Player.objects.get(name=name))
    return report.tables[0].pk


def session_of(role, user=None):
    browser = Client()
    if user:
        browser.force_login(user)
    session = browser.session
    add_browser(Player.objects.get(pk=guest_called(role.capitalize())), session)
    session.save()
    return session.session_key
