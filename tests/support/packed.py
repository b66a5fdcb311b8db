"""Reads and alters the parts of stored games that are packed."""

from games.models import Game
from games.models.play.game_json import load_actions, load_letters
from games.models.play.packing import Details


def cards_in(letters):
    return [str(card) for card in load_letters(letters)]


def actions_in(packed):
    return [action for each in Details.unpack(packed).actions for action in load_actions(each)]


def stored_actions(**which_games):
    games = Game.objects.filter(**which_games).order_by("pk")
    return [action for game in games for action in actions_in(game.packed)]


def alter_details(games, change):
    """Changes the first game's details in place, and leaves its checksum as it was."""
    game = games.order_by("pk").first()
    change(game.details)
    Game.objects.filter(pk=game.pk).update(packed=game.details.pack())
