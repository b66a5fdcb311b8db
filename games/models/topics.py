"""The headings under which a form groups a table's settings."""

from typing import NamedTuple


class Topic(NamedTuple):
    key: str
    title: str
    when_off: str = "None"
    """What the folded topic says while nothing in it is set."""


BASICS = Topic("basics", "Game and stakes")
GAME = Topic("game", "Format and betting", "The usual bets")
BUY_INS = Topic("buy-ins", "Buy-ins", "No rebuys")
HOME_GAME = Topic("home-game", "Home-game options", "No straddles, bomb pots or second runs")
CLOCK = Topic("clock", "Clock and length")
PRIVACY = Topic("privacy", "Privacy")
BOTS = Topic("bots", "Bots")

TOPICS = (BASICS, GAME, BUY_INS, HOME_GAME, CLOCK, PRIVACY, BOTS)
