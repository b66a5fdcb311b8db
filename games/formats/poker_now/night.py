"""Cuts a Poker Now log into hands, each with what only the rest of the night can tell."""

import json
import re
from collections.abc import Iterable, Iterator
from datetime import timedelta
from functools import partial
from itertools import pairwise

from games.engine import TOURNAMENT_CHIPS
from games.formats.poker_now import reader
from games.formats.poker_now.log import Row, logs_in
from games.formats.poker_now.reader import LoggedHand
from games.formats.pokerstars.reader import HEADING
from games.formats.reading.hand import HistoryError, Night, Passage, refused

NEW_NIGHT_AFTER = timedelta(hours=3)
TOURNAMENT_LEVELS = 5

_BOUNDARY = re.compile(r"-- (starting|ending) hand #(\d{1,9})")
_BLIND = re.compile(r"(small|big) blind (?:of|was changed from \S+ to) (\d{1,13}(?:\.\d\d)?)\.?$")
_NEW_ID = re.compile(r'" changed the ID from ([\w-]{1,64}) to ([\w-]{1,64}) ')
_IN_TOURNAMENT = re.compile(r'" (is in the tournament|was moved to table #)')
_ID = re.compile(r' @ ([\w-]{1,64})"')
_SHOW = re.compile(r' @ ([\w-]{1,64})" shows a ([^"]+)\.$')

Hand = list[Row]


def passages(lines: Iterable[str]) -> Iterator[Passage]:
    has_hands = False
    for log in logs_in(lines):
        for rows in _nights(log):
            for passage in _passages(rows):
                has_hands = True
                yield passage
        if any(HEADING.search(row.entry) for row in log):
            yield refused("", "PokerStars text is joined to this log, and is not read")
    if not has_hands:
        raise HistoryError("the log has no hands")


def _nights(log: list[Row]) -> Iterator[list[Row]]:
    """Logs that were pasted under one header part where the hands' numbers start again."""
    starts = [
        (n, int(found[2])) for n, row in enumerate(log) if (found := _BOUNDARY.match(row.entry))
    ]
    cut = 0
    for (last, last_number), (place, number) in pairwise(starts):
        if number <= last_number and log[place].entry.startswith("-- starting"):
            before, after = log[last].time, log[place].time
            if before and after and after - before > NEW_NIGHT_AFTER:
                yield log[cut:place]
                cut = place
    yield log[cut:]


def _passages(rows: list[Row]) -> Iterator[Passage]:
    hands = _hands(rows)
    new_ids = {found[1]: found[2] for row in rows if (found := _NEW_ID.search(row.entry))}
    savers, currency = _who_saved_it(hands), _currency(rows)
    began = next(filter(None, (hand[0].time for hand in hands[1:])), None)
    night = Night(f"Poker Now, {began.day} {began:%b %Y}" if began else "Poker Now")
    blinds = {"small": "0", "big": "0"}
    for hand in hands:
        entries = [row.entry for row in hand]
        ends = [found for each in entries if (found := _BOUNDARY.match(each))]
        if ends and ends[0][1] == "starting":
            at, ids = hand[0].time, _seated(hand)
            logged = LoggedHand(
                entries=entries,
                at=at.isoformat() if at else "",
                blinds=list(blinds.values()),
                currency=currency,
                saved_by=min(savers & ids, default=""),
                new_ids={each: _latest(each, new_ids) for each in sorted(ids & new_ids.keys())},
            )
            text = json.dumps(logged, ensure_ascii=False)
            yield Passage(f"#{ends[0][2]}", text, partial(reader.read, logged), night)
        elif ends:
            yield refused(f"#{ends[0][2]}", "the log is cut short: this hand has no start")
        blinds |= dict(_blinds_in(entries))


def _hands(rows: list[Row]) -> list[Hand]:
    """Each runs up to the next, since cards may be shown after its end. The first has no start."""
    hands: list[Hand] = [[]]
    has_ended = False
    for row in rows:
        if boundary := _BOUNDARY.match(row.entry):
            if boundary[1] == "starting" or has_ended:
                hands.append([])
            has_ended = boundary[1] == "ending"
        hands[-1].append(row)
    return hands


def _seated(hand: Hand) -> set[str]:
    stacks = next((row.entry for row in hand if row.entry.startswith(reader.STACKS)), "")
    return set(_ID.findall(stacks))


def _who_saved_it(hands: list[Hand]) -> set[str]:
    """The ids behind "Your hand is": those who show such cards, or the only one who could."""
    proven, ruled_out, always_in = set[str](), set[str](), list[set[str]]()
    for hand in hands:
        own = {row.entry for row in hand if row.entry.startswith(reader.OWN_CARDS)}
        if len(own) > 1:
            return set()  # two players' logs are mixed
        if own and (seated := _seated(hand)):
            cards = own.pop().removeprefix(reader.OWN_CARDS).split(", ")
            always_in.append(seated)
            for show in filter(None, (_SHOW.search(row.entry) for row in hand)):
                (proven if {*show[2].split(", ")} <= {*cards} else ruled_out).add(show[1])
    possible = set.intersection(*always_in) - ruled_out if always_in else set()
    return proven - ruled_out or (possible if len(possible) == 1 else set())


def _latest(id_: str, new_ids: dict[str, str]) -> str:
    for _ in range(min(len(new_ids), 10)):
        id_ = new_ids.get(id_, id_)
    return id_


def _blinds_in(entries: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The small and the big blinds that are set, or posted in full."""
    for entry in entries:
        if " blind " in entry and (found := _BLIND.search(entry)) and '" posts a miss' not in entry:
            yield found[1], found[2]


def _currency(rows: list[Row]) -> str:
    """A log names no currency. At one table, only blinds that keep rising mark a tournament."""
    blinds = [size for kind, size in _blinds_in(row.entry for row in rows) if kind == "big"]
    levels = [int(size) for size in blinds if size.isdecimal()]
    rises = sum(later > earlier for earlier, later in pairwise(levels))
    falls = sum(later < earlier for earlier, later in pairwise(levels))
    is_tournament = rises >= TOURNAMENT_LEVELS - 1 and rises > 4 * falls
    is_named = any(_IN_TOURNAMENT.search(row.entry) for row in rows)
    return TOURNAMENT_CHIPS if is_tournament or is_named else ""
