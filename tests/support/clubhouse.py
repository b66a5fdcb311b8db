"""A club with people in it, who use its pages, and tables and tournaments that are the club's."""

from django.test import Client

from games.models import Club, Member, Player, Table, Tournament
from games.services.clubs import membership
from tests.support.field import Field, all_in
from tests.support.room import Room, browser_of


class Clubhouse:
    """People are known by name. "Host" is the owner."""

    def __init__(self, *members):
        self.players = {}
        club = membership.found_club(name="Thursdays", owner=self.player("Host"))
        self.id, self.url = club.pk, club.get_absolute_url()
        for name in members:
            membership.join(club_id=club.pk, player=self.player(name), invitation=club.invitation)

    def id_of(self, name):
        if name and name not in self.players:
            self.players[name] = Player.objects.create(name=name, kind="guest").pk
        return self.players.get(name)

    def player(self, name):
        return Player.objects.get(pk=self.id_of(name))

    def member(self, name):
        return Member.objects.get(club=self.id, name=name)

    @property
    def row(self):
        return Club.objects.get(pk=self.id)

    def browser(self, name):
        return browser_of(self, name) if name else Client()

    def page(self, who, path=""):
        return self.browser(who).get(self.url + path)

    def do(self, who, action, **fields):
        return self.browser(who).post(f"{self.url}do/{action}/", fields)

    def leaderboard(self, season="all", who="Host"):
        answer = self.browser(who).get(f"/api{self.url}leaderboard/", {"season": season})
        return {each.pop("name"): each for each in answer.json()["players"]}

    def nets(self, season="all"):
        return {name: each["net"] for name, each in self.leaderboard(season).items()}

    def room(self, *seated, **settings):
        room = self._sharing_people(Room)(
            *seated, is_public=False, **{"rules": "holdem"} | settings
        )
        Table.objects.filter(pk=room.id).update(club=self.id)
        room.restart()
        return room

    def night(self, *seated, **settings):
        """One hand, which the first player wins for a big blind from each of the others."""
        room = self.room(*seated, **settings).start()
        room.play_out()
        room.send("Host", "end")
        return room

    def field(self, *entered, **settings):
        field = self._sharing_people(Field)(*entered, **settings)
        Tournament.objects.filter(pk=field.id).update(club=self.id)
        return field

    def tournament(self, *entered, **settings):
        field = self.field(*entered, money=100, levels=[[10, 20]], **settings)
        return field.send("Host", "start").until(lambda: field.is_over, all_in)

    def _sharing_people(self, kind):
        def id_of(game, name):
            return game.players.setdefault(name, self.id_of(name))

        return type(kind.__name__, (kind,), {"id_of": id_of})
