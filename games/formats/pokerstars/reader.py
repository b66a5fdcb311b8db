"""Reads PokerStars' text, and our own export in that format."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import partial
from reprlib import repr as shortened
from typing import cast
from urllib.parse import unquote
from zoneinfo import ZoneInfo

from games.engine import (
    STRUCTURES,
    TOURNAMENT_CHIPS,
    ActionKind,
    HoldemRules,
    PokerError,
    rules_named,
)
from games.engine.chip import SIGNS
from games.formats.exported import is_our_hand_id
from games.formats.files import GGPOKER, NOT_TEXT, POKER_NOW, is_text
from games.formats.pokerstars.writer import BETTING, GAMES
from games.formats.reading.hand import MAX_HAND_LENGTH, HistoryError, Passage, Verb, WrittenHand
from games.formats.reading.notes import Notes, cards_in, cents_of, require_text

VENUE = "PokerStars"
HEADING = re.compile(r"PokerStars [A-Za-z ]{0,20}(?:Hand|Game) #(\d{1,20}):")

_OTHER_ROOMS = {"Poker Hand #": GGPOKER, "entry,at,order": POKER_NOW}
_GAMES = {label: name for name, label in GAMES.items()}
_BETTING = {label: STRUCTURES[name] for name, label in BETTING.items()}
_GAME = re.compile(
    r"((?:\d Card |6\+ )?(?:Hold'em|Omaha)(?: Hi/Lo)?) (No Limit|Pot Limit|Limit)(?! [A-Z])"
)
_MONEY = r"(?:Rs\. |[^\d\s(]{0,3})(\d[\d.,]*+)"
_STAKES = re.compile(rf"[( ]{_MONEY}/{_MONEY}[ )]")
_CODE = re.compile(r" ([A-Z]{3})\)")
_TIME = re.compile(r"(\d{4})/(\d\d?)/(\d\d?)[ -]+(\d\d?):(\d\d)(?::(\d\d))?(?: \(?(\w+))?")
_BUTTON = re.compile(r"Seat #(\d\d?) is the button$")
_SEAT = re.compile(rf"Seat (\d\d?): (.+) \({_MONEY} in chips[,)]")
_STREET = re.compile(r"\*\*\* (FIRST |SECOND |THIRD )?(?:FLOP|TURN|RIVER) \*\*\*(.*)")
_RETURNED = re.compile(rf"Uncalled bet \({_MONEY}\) returned to (.+)")
_RAKE = re.compile(rf"Total pot .*\| Rake {_MONEY}")
_MUCKED = re.compile(r"Seat (\d\d?): .* mucked \[([^][]+)\]$")
_DEALT = re.compile(r"Dealt to (.+) \[([^][]+)\]$")
_DEED = re.compile(
    r": (?P<verb>folds|checks|calls|bets|raises|shows|posts)\b(?P<rest>.*)"
    rf"| (?P<payment>collected|cashed out the hand for) {_MONEY}(?: from .{{0,12}}pot.*| \|.*)?$"
)
_ANY_DEED = re.compile(r"(.+?)(?:: (?:folds|checks|calls|bets|raises|posts)\b| collected \S+ from)")
_AMOUNT = re.compile(rf" (?:\S+ to )?{_MONEY}(?: and .*)?")
_POST = re.compile(rf" (?:([a-z &]+) )?{_MONEY}(?: and .*)?")
_CARDS = re.compile(r" \[([^][]+)\]")
_POSTS = {
    "the ante": ActionKind.ANTE,
    "small blind": ActionKind.SMALL_BLIND,
    "big blind": ActionKind.BIG_BLIND,
    "button blind": ActionKind.BIG_BLIND,
    "straddle": ActionKind.STRADDLE,
    None: ActionKind.POST,
}


def passages(lines: Iterable[str]) -> Iterator[Passage]:
    name, hand, length = "", list[str](), 0
    for line in lines:
        # Where files were joined, a heading may follow the last line of another hand.
        heading = "PokerStars " in line and ' said, "' not in line and HEADING.search(line)
        if heading or line.startswith(tuple(_OTHER_ROOMS)):
            start = heading.start() if heading else 0
            if hand:
                yield _passage(name, [*hand, line[:start]])
            name, hand, length = f"#{heading[1]}" if heading else "", [line[start:]], 0
        elif hand and length <= MAX_HAND_LENGTH and not line.isspace():
            hand.append(line)
            length += len(line)
    if not hand:
        raise HistoryError("the file has no hands")
    yield _passage(name, hand)


def _passage(name: str, lines: list[str]) -> Passage:
    text = "".join(lines)
    return Passage(name, text, partial(read, text))


def read(text: str) -> WrittenHand:
    heading, *lines = (line.strip() for line in text.split("\n"))
    if not (number := HEADING.match(heading)):
        kind = next(kind for start, kind in _OTHER_ROOMS.items() if heading.startswith(start))
        raise HistoryError(f"{kind} is joined to this PokerStars file, and is not read")
    require_text(text)
    if "Hand cancelled" in lines:
        raise HistoryError("the hand was cancelled")
    if "*** SUMMARY ***" not in lines:
        raise HistoryError("the hand is cut short: it has no summary")
    end = lines.index("*** SUMMARY ***")
    hand = _Reader(heading, lines[end:], is_ours=is_our_hand_id(number[1]))
    notes = hand.notes
    for place, line in enumerate(lines):
        notes.place = repr(line[:60])
        try:
            hand.follow(line) if place < end else hand.follow_summary(line)
        except PokerError as error:
            raise HistoryError(f"{notes.place}: {error}") from None
    notes.drop_idle_players()
    notes.give_back_unwritten()
    return notes.written({"venue": VENUE, "hand": number[1]}, _played_at(heading))


class _Reader:
    def __init__(self, heading: str, summary: list[str], *, is_ours: bool) -> None:
        rules, stakes = _rules(heading), _STAKES.search(heading)
        self.notes = notes = Notes(rules, _currency(heading))
        if stakes:
            low, high = cents_of(stakes[1]), cents_of(stakes[2])
            is_limit = rules.betting == _BETTING["Limit"]  # whose stakes are the two sizes of bet
            half = low // 2 if low % 100 else low // 200 * 100
            notes.small_blind, notes.big_blind = (half, low) if is_limit else (low, high)
        self._summary, self._is_ours = summary, is_ours
        self._seats: dict[str, int] = {}

    def follow(self, line: str) -> None:
        notes = self.notes
        for name in filter(line.startswith, self._seats):  # a name may hold even another name
            if deed := _DEED.match(line, len(name)):
                return self._follow_deed(self._seats[name], deed)
        if found := _SEAT.match(line):
            name = unquote(found[2]) if self._is_ours else found[2]
            if not is_text(found[2]):
                raise HistoryError(NOT_TEXT)
            notes.seat(int(found[1]), name, f"pokerstars:{name}", cents_of(found[3]))
            self._seats[found[2]] = int(found[1])
        elif found := _STREET.match(line):
            if found[1] == "THIRD ":
                raise HistoryError("a hand that is run more than twice cannot be imported")
            cards = cards_in(found[2])
            notes.deal_board(found[1] == "SECOND ", cards)
        elif found := _RETURNED.match(line):
            notes.give_back(self._seat_of(found[2]), cents_of(found[1]))
        elif found := _DEALT.match(line):
            notes.peek(self._seat_of(found[1]), cards_in(found[2]))
        elif not self._seats and (found := _BUTTON.search(line)):
            notes.button = min(int(found[1]), HoldemRules.seats)
        elif ' said, "' not in line and (found := _ANY_DEED.match(line)):
            seat = self._seat_of(found[1])
            if not (deed := _DEED.match(line, found.end(1))):
                raise HistoryError("this line cannot be read")
            self._follow_deed(seat, deed)
        return None

    def follow_summary(self, line: str) -> None:
        if line.endswith("]") and (found := _MUCKED.match(line)):
            self.notes.peek(int(found[1]), cards_in(found[2]))
        elif found := _RAKE.match(line):
            self.notes.rake = cents_of(found[1])

    def _seat_of(self, name: str) -> int:
        """Where only some lines were made anonymous, the summary links a name to its seat."""
        if name not in self._seats:
            starts = {f"Seat {seat}: {name} ": seat for seat in self.notes.players}
            seats = [
                starts[each] for each in starts if any(s.startswith(each) for s in self._summary)
            ]
            if len(seats) != 1 or len(self._seats) >= 2 * len(starts):
                raise HistoryError(f"{shortened(name)} has no seat")
            self._seats[name] = seats[0]
        return self._seats[name]

    def _follow_deed(self, seat: int, deed: re.Match[str]) -> None:
        notes, verb, rest = self.notes, deed["verb"], deed["rest"]
        if deed["payment"]:
            notes.collect(seat, cents_of(deed[4]))
            if deed["payment"] != "collected":
                notes.warnings.append(f"{notes.players[seat].name} cashed out, and the room paid")
                notes.has_cash_out = True
        elif verb == "posts":
            self._post(seat, *_match(_POST, rest).groups())
        elif verb == "checks":
            notes.act(seat, Verb.CHECK_OR_CALL)
        elif verb in ("folds", "shows"):
            if verb == "folds":
                notes.act(seat, Verb.FOLD)
            if shown := _CARDS.match(rest):
                notes.show(seat, cards_in(shown[1]))
        else:
            total = cents_of(_match(_AMOUNT, rest)[1]) + (verb != "raises") * notes.bets[seat]
            notes.act(seat, Verb.CHECK_OR_CALL if verb == "calls" else Verb.BET_OR_RAISE, total)

    def _post(self, seat: int, name: str | None, written: str) -> None:
        """After the table's own blinds, a small blind is dead and a big blind is a newcomer's."""
        notes, amount = self.notes, cents_of(written)
        if name == "small & big blinds":
            live = min(amount, notes.big_blind) if amount > notes.small_blind else 0
            notes.post(seat, ActionKind.POST, live)
            notes.post(seat, ActionKind.DEAD_BLIND, amount - live)
            return
        if not (kind := _POSTS.get(name)):
            raise HistoryError("this kind of forced bet is not known")
        is_late = notes.has_posted(ActionKind.BIG_BLIND) or notes.has_posted(kind)
        if is_late and kind == ActionKind.SMALL_BLIND:
            kind = ActionKind.DEAD_BLIND
        elif is_late and kind == ActionKind.BIG_BLIND:
            kind = ActionKind.POST
        notes.post(seat, kind, amount)


def _match(pattern: re.Pattern[str], text: str) -> re.Match[str]:
    if not (match := pattern.fullmatch(text)):
        raise HistoryError("its amount cannot be read")
    return match


def _rules(heading: str) -> HoldemRules:
    game = _GAME.search(heading)
    if not game or game[1] not in _GAMES:
        named = game[1] if game else heading.partition(":")[2].rpartition("(")[0].strip()[:80]
        raise HistoryError(f"the game is {named!r}, and only {', '.join(_GAMES)} can be imported")
    return cast(HoldemRules, rules_named(_GAMES[game[1]], betting=_BETTING[game[2]]))


def _currency(heading: str) -> str:
    if "Tournament #" in heading:
        return TOURNAMENT_CHIPS
    if code := _CODE.search(heading):
        return code[1]
    return next((code for code, sign in SIGNS.items() if f"/{sign}" in heading), "")


def _played_at(heading: str) -> datetime | None:
    """The heading has Eastern time, perhaps after the player's own. Converters name no zone."""
    times = {zone or "ET": parts for *parts, zone in _TIME.findall(heading)}
    for name, zone in (("UTC", UTC), ("ET", ZoneInfo("America/New_York"))):
        if name in times:
            year, month, day, hour, minute, second = (int(part or 0) for part in times[name])
            try:
                at = datetime(year, month, day, hour, minute, second, tzinfo=zone)
            except ValueError:
                return None
            return at.astimezone(UTC) if 1900 <= year < 3000 else None
    return None
