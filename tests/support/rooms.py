"""Small hands in the words of Poker Now and of PokerStars."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from games.formats.money import net_of

EVENING = datetime(2026, 1, 2, 20, tzinfo=UTC)
_SUITS = str.maketrans("cdhs", "♣♦♥♠")
HOLDEM = "(No Limit Texas Hold'em)"
BLINDS = "Ann posts a small blind of 1; Ben posts a big blind of 2"
WALK = f"{BLINDS}; Cy folds; Ann folds; Uncalled bet of 1 returned to Ben; Ben collected 2 from pot"
BOARD = "Flop:  [2h, 7s, 9d]; Turn: 2h, 7s, 9d [3s]; River: 2h, 7s, 9d, 3s [Jh]"


def logged(play, stacks=(100, 100, 100), *, number=1, game=HOLDEM, button="(dealer: Cy)", after=""):
    """The entries of one hand between Ann, Ben, Cy and Di, who sit in seats 2, 4, 6 and 8."""
    seats = zip((2, 4, 6, 8), ("Ann", "Ben", "Cy", "Di"), stacks, strict=False)
    return [
        f"-- starting hand #{number}  {game} {button} --",
        "Player stacks: " + " | ".join(f"#{seat} {name} ({stack})" for seat, name, stack in seats),
        *play.split("; "),
        f"-- ending hand #{number} --",
        *filter(None, after.split("; ")),
    ]


def log(*hands: Iterable[str], at: datetime = EVENING) -> str:
    """As Poker Now saves it, with a player's id after each name, and symbols for suits."""
    rows = []
    for place, entry in enumerate(entry for hand in hands for entry in hand):
        entry = re.sub(r"\b(Ann|Ben|Cy|Di)\b", lambda name: f'"{name[1]} @ id-{name[1]}"', entry)
        entry = re.sub(r"\b(10|[2-9JQKA])[cdhs]\b", lambda card: card[0].translate(_SUITS), entry)
        time = at + timedelta(seconds=place, milliseconds=7)
        written = f"{time:%Y-%m-%dT%H:%M:%S}.007Z"
        rows.append([entry, written, round(time.timestamp() * 1000) * 100])
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([["entry", "at", "order"], *reversed(rows)])
    return text.getvalue()


def stars(
    play, *, game="Hold'em No Limit ($1/$2 USD)", stacks=(100, 100, 100), summary="", number=7
):
    seats = zip((2, 4, 6, 8), ("Ann", "Ben", "Cy", "Di"), stacks, strict=False)
    lines = [
        f"PokerStars Hand #{number}:  {game} - 2026/01/02 21:00:00 CET [2026/01/02 15:00:00 ET]",
        "Table 'Friday' 9-max Seat #6 is the button",
        *(f"Seat {seat}: {name} (${stack} in chips) " for seat, name, stack in seats),
        *play.split("; "),
        "*** SUMMARY ***",
        *summary.split("; "),
    ]
    return "\n".join(lines) + "\n\n\n"


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", compression) as file:
        for name, content in files.items():
            file.writestr(name, content)
    return archive.getvalue()


def nets(replay):
    return [net_of(replay.record, player) for player in replay.record.players]


def kinds(replay, round_number=1):
    actions = replay.record.rounds[round_number - 1].actions
    return ", ".join(f"{each.kind} {each.amount}".removesuffix(" 0") for each in actions)
