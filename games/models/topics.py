"""The headings under which a form groups a table's settings."""

from typing import NamedTuple


class Topic(NamedTuple):
    key: str
    title: str


BASICS = Topic("basics", "Game and stakes")
GAME = Topic("game", "Format and betting")
BUY_INS = Topic("buy-ins", "Buy-ins")
HOME_GAME = Topic("home-game", "Home-game options")
CLOCK = Topic("clock", "Clock and length")
PRIVACY = Topic("privacy", "Privacy")
BOTS = Topic("bots", "Bots")

TOPICS = (BASICS, GAME, BUY_INS, HOME_GAME, CLOCK, PRIVACY, BOTS)
