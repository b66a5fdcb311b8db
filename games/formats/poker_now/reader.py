"""Reads one hand of a Poker Now log."""

import re
from datetime import datetime
from functools import lru_cache
from typing import TypedDict, cast

from games.engine import (
    NO_LIMIT,
    POT_LIMIT,
    ActionKind,
    Cards,
    HoldemRules,
    PokerError,
    rules_named,
)
from games.formats.reading.hand import HistoryError, Verb, WrittenHand
from games.formats.reading.notes import Notes, cards_in, cents_of, require_text

STACKS = "Player stacks: "
OWN_CARDS = "Your hand is "

_GAMES = {
    "Texas Hold'em": "holdem",
    "Omaha Hi": "omaha",
    "Omaha Hi/Lo 8 or Better": "omaha_hi_lo",
    "Omaha 5 Hi": "omaha5",
    "Omaha 5": "omaha5",
}
_BETTING = {"No Limit": NO_LIMIT, "Pot Limit": POT_LIMIT}
_POSTS = {
    "an ante": ActionKind.ANTE,
    "a ante": ActionKind.ANTE,
    "a small blind": ActionKind.SMALL_BLIND,
    "a big blind": ActionKind.BIG_BLIND,
    "a straddle": ActionKind.STRADDLE,
    "a missed big blind": ActionKind.POST,
    "a missing small blind": ActionKind.DEAD_BLIND,
}
_BETS = {"calls": Verb.CHECK_OR_CALL, "bets": Verb.BET_OR_RAISE, "raises to": Verb.BET_OR_RAISE}
_ID = r' @ ([\w-]{1,64})"'
_START = re.compile(
    r"-- starting hand #(\d+) *+(?:\(id: (\w+)\))?(.{0,80}?)"
    rf'(?:\(dealer: ".*{_ID}\)|\(dead button\))? *--$'
)
_SEAT = re.compile(rf'#(\d\d?) "(.{{0,200}}?){_ID} \(([^()]{{1,24}})\)(?: \| (?=#)|$)')
_DEED = re.compile(rf'".*{_ID} (.+)')
_BET = re.compile(
    r"(calls|bets|raises to|posts (.{1,30}) of) (\d\S*)((?: and go all in| \(.+?\))*+)"
)
_COLLECTED = re.compile(r"collected (\S+) from pot\b")
_RETURNED = re.compile(rf'Uncalled bet of (\S+) returned to ".*{_ID}$')
_STREET = re.compile(r"(?:Flop|Turn|River)(?: \((.{1,20})\))?:(.*)", re.IGNORECASE)
_OLD = re.compile(r"(calls|raises) with |gained |wins ")
_BOMB = "(bomb pot bet)"


class LoggedHand(TypedDict):
    """It is stored as JSON with the game, so rename no key."""

    entries: list[str]
    at: str
    blinds: list[str]
    """The table's, since a bomb pot or a short stack does not tell them."""
    currency: str
    saved_by: str
    """The id of the player who saved the log, if that is known."""
    new_ids: dict[str, str]
    """For those who signed in later that night."""


def read(logged: LoggedHand) -> WrittenHand:
    first, *entries = logged["entries"]
    require_text("\n".join(logged["entries"]))
    if not (start := _START.match(first)):
        raise HistoryError(f"{first[:60]!r} cannot be read")
    ends = [n for n, entry in enumerate(entries) if entry.startswith("-- ending hand #")]
    if not ends or entries[ends[0]] != f"-- ending hand #{start[1]} --":
        raise HistoryError("the log is cut short: this hand has no end")
    if not logged["at"]:
        raise HistoryError("its time was rewritten, as a spreadsheet does. Use the log as it came")
    hand = _Reader(logged, _rules(start[3]), entries[: ends[0]])
    notes = hand.notes
    for place, entry in enumerate(entries):
        notes.place = repr(entry[:60])
        try:
            if place < ends[0] or '" shows a ' in entry:
                hand.follow(entry)
        except PokerError as error:
            raise HistoryError(f"{notes.place}: {error}") from None
    notes.button = hand.seats.get(start[4], 0)
    at = datetime.fromisoformat(logged["at"])
    labels = {"venue": "Poker Now", "hand": start[2] or f"{start[1]} on {at:%Y-%m-%d}"}
    return notes.written(labels, at)


class _Reader:
    def __init__(self, logged: LoggedHand, rules: HoldemRules, entries: list[str]) -> None:
        self.notes = Notes(rules, logged["currency"])
        self.notes.small_blind, self.notes.big_blind = map(cents_of, logged["blinds"])
        self.notes.rake = 0
        self.seats: dict[str, int] = {}
        self._logged = logged
        self._is_bomb_pot = _is_bomb_pot(entries)

    def follow(self, entry: str) -> None:
        notes = self.notes
        if found := _DEED.match(entry):
            self._follow_deed(found[1], found[2])
        elif found := _STREET.match(entry):
            self._deal(found[1], _cards(found[2]))
        elif found := _RETURNED.match(entry):
            notes.give_back(self._seat_of(found[2]), cents_of(found[1]))
        elif entry.startswith(STACKS):
            self._seat_players(entry.removeprefix(STACKS))
        elif entry.startswith(OWN_CARDS) and self._logged["saved_by"] in self.seats:
            notes.peek(self.seats[self._logged["saved_by"]], _cards(entry.removeprefix(OWN_CARDS)))

    def _seat_players(self, listed: str) -> None:
        place = 0
        while place < len(listed):
            if not (found := _SEAT.match(listed, place)):
                raise HistoryError("the stacks cannot be read")
            seat, name, id_, stack = found.groups()
            if cents := cents_of(stack):
                source_id = f"poker_now:{self._logged['new_ids'].get(id_, id_)}"
                self.notes.seat(int(seat), name, source_id, cents)
                self.seats[id_] = self.seats[source_id.partition(":")[2]] = int(seat)
            self.notes.has_cents |= "." in stack
            place = found.end()

    def _seat_of(self, id_: str) -> int:
        if id_ not in self.seats:
            raise HistoryError("this player is not among the hand's stacks")
        return self.seats[id_]

    def _follow_deed(self, id_: str, deed: str) -> None:
        """Side bets, and the answers about running it twice, are no part of the pot."""
        notes = self.notes
        if deed == "folds":
            notes.act(self._seat_of(id_), Verb.FOLD)
        elif deed.startswith("checks"):
            if notes.boards[0] or not self._is_bomb_pot:
                notes.act(self._seat_of(id_), Verb.CHECK_OR_CALL)
        elif bet := _BET.fullmatch(deed):
            self._bet(self._seat_of(id_), bet)
        elif won := _COLLECTED.match(deed):
            notes.collect(self._seat_of(id_), cents_of(won[1]))
        elif deed.startswith("shows a "):
            if id_ in self.seats:
                notes.show(self.seats[id_], _cards(deed.removeprefix("shows a ").rstrip(".")))
        elif _OLD.match(deed):
            raise HistoryError("this is a Poker Now log from before July 2020, which is not read")
        elif deed.startswith(("posts", *_BETS)):
            raise HistoryError("this bet cannot be read")

    def _bet(self, seat: int, bet: re.Match[str]) -> None:
        amount = cents_of(bet[3])
        if _BOMB in bet[4]:
            self.notes.post(seat, ActionKind.ANTE if self._is_bomb_pot else ActionKind.POST, amount)
        elif bet[1] in _BETS:
            self.notes.act(seat, _BETS[bet[1]], amount)
        elif bet[2] in _POSTS:
            self.notes.post(seat, _POSTS[bet[2]], amount)
        else:
            raise HistoryError("this kind of forced bet is not known")

    def _deal(self, which: str | None, cards: Cards) -> None:
        notes = self.notes
        is_double = which == "second board"
        if not (
            which is None or is_double or (which == "second run" and not notes.is_double_board)
        ):
            raise HistoryError("a hand with more than two boards cannot be imported")
        notes.is_double_board |= is_double
        notes.deal_board(which is not None, cards)


def _is_bomb_pot(entries: list[str]) -> bool:
    """If there is betting before the flop as well, the bomb pot's bets are live, like blinds."""
    if not any(_BOMB in entry for entry in entries):
        return False
    for entry in entries:
        if _STREET.match(entry):
            break
        bet = (deed := _DEED.match(entry)) and _BET.fullmatch(deed[2])
        if bet and _BOMB not in bet[4] and not _POSTS.get(bet[2], ActionKind.BET).is_dead:
            return False
    return True


def _cards(text: str) -> Cards:
    if "?" in text or "â" in text:
        raise HistoryError("a spreadsheet has lost the suits. Use the log as it came")
    return cards_in(text)


@lru_cache(maxsize=32)
def _rules(written: str) -> HoldemRules:
    """Early logs name no game, as there was only one."""
    name = " ".join(re.sub("[()]", " ", written).split()) or "No Limit Texas Hold'em"
    limit, found, game = name.partition(" Limit ")
    betting = _BETTING.get(limit + found.rstrip())
    if not betting or game not in _GAMES:
        raise HistoryError(f"the game is {name!r}, which is not dealt here")
    return cast(HoldemRules, rules_named(_GAMES[game], betting=betting))
