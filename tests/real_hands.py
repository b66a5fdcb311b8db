"""Replays every history in a folder of real hands. `make real-hands HANDS=FOLDER` runs this."""

import csv
import re
import sys
import tomllib
from collections import Counter
from decimal import Decimal
from pathlib import Path

from games.formats.files import kind_of
from games.formats.reading.files import replay_file
from games.formats.record import game_json


def written_hands(path):
    """Read apart from the importer, so that a hand which it drops is noticed."""
    document = tomllib.loads(path.read_text("utf-8-sig"), parse_float=Decimal)
    return [document] if "variant" in document else list(document.values())


def verdict(written, replay):
    """How the hand went, if that is as it should."""
    if not re.fullmatch("[NPF](T|S|O|O5|O/8)", written["variant"]):
        assert repr(written["variant"]) in (replay.error or ""), "it is not refused by name"
        return "of another variant, refused by name"
    assert replay.error is None, replay.error
    record = game_json(replay.record)
    if "finishing_stacks" in written:
        ours = list(map(exact, replay.finishing_stacks))
        assert ours == written["finishing_stacks"], f"the stacks are {ours}"
        assert replay.warnings == [], replay.warnings
        return "replayed to their stacks, as the engine would have paid"
    if not any(written.get("winnings", [])):
        assert record["rake"] == 0, "it has a rake that its file does not give"
        return "replayed, with no recorded result"
    actions = [action for round_ in record["rounds"] for action in round_["actions"]]
    for player, won in zip(record["players"], written["winnings"], strict=True):
        own = [each for each in actions if each["player"] == player["name"]]
        collected = exact(player["result"]) + sum(exact(each["paid"]) for each in own)
        uncalled = sum(exact(each["amount"]) for each in own if each["action"] == "uncalled")
        assert won in (collected, collected + uncalled), f"{collected} is recorded as {won}"
    kind = "with a warning" if replay.warnings else "raked" if record["rake"] else "unraked"
    return f"replayed to their winnings, {kind}"


def next_stacks(path):
    """For each hand of a Poker Now log, the stacks by id that the log gives after it.

    They are the next hand's, or those with which players quit. This reads no bet.
    """
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = sorted(csv.DictReader(file), key=lambda row: int(row["order"]))
    hands, after, moved = [], {}, set()
    for entry in (row["entry"] for row in rows):
        if entry.startswith("Player stacks"):
            for id_, stack in re.findall(r'@ (\S+)" \(([\d.]+)\)', entry):
                if id_ not in moved:
                    after.setdefault(id_, Decimal(stack))
            hands.append(after := {})
            moved = set()
        elif found := re.search(r'@ (\S+)" quits the game with a stack of ([\d.]+)\.', entry):
            after.setdefault(found[1], Decimal(found[2]))
        elif re.search("joined the game|rebought|updated the player|bounty", entry):
            moved.update(re.findall(r'@ (\S+)"', entry))
    return hands


def poker_now_verdict(after, replay):
    assert (replay.error, replay.warnings) == (None, []), (replay.error, replay.warnings)
    ids = [each.removeprefix("poker_now:") for each in replay.source_ids.values()]
    ours = dict(zip(ids, map(exact, replay.finishing_stacks), strict=True))
    known = ours.keys() & after.keys()
    assert all(ours[each] == after[each] for each in known), f"{ours} is followed by {after}"
    assert replay.record.rake == 0, "it has a rake"
    # With no rake, the last player's stack follows from the others'.
    extent = "all" if len(known) >= len(ours) - 1 else "some" if known else "none"
    return f"of Poker Now, paid as the engine would, with {extent} of their stacks confirmed later"


def pokerstars_summaries(path):
    hands = re.split(r"PokerStars [A-Za-z ]+#\d+:", path.read_text("utf-8-sig"))[1:]
    return [hand.partition("*** SUMMARY ***")[2] for hand in hands]


def pokerstars_verdict(summary, replay):
    """The summary repeats the money, and the reader takes no net from there."""
    assert (replay.error, replay.warnings) == (None, []), (replay.error, replay.warnings)
    game = replay.record
    pot, rake = re.search(r"Total pot \D?([\d.]+).*Rake \D?([\d.]+)", summary).groups()
    ours = [exact(game.chip.dollars(each)) for each in (game.staked, game.rake)]
    assert ours == [Decimal(pot), Decimal(rake)], f"the pot and the rake are {ours}"
    for player in game.players:
        (line,) = re.findall(f"Seat {player.seat}: .*", summary)
        won = sum(map(Decimal, re.findall(r"(?:won|collected) \(\D?([\d.]+)\)", line)))
        assert exact(game.chip.dollars(player.collected)) == won, line
    return "of PokerStars, paid as the engine would, and as their summaries say"


CHECKS = {
    ".phh": (written_hands, verdict),
    ".phhs": (written_hands, verdict),
    ".csv": (next_stacks, poker_now_verdict),
    ".txt": (pokerstars_summaries, pokerstars_verdict),
}


def exact(amount):
    return Decimal("inf" if amount is None else str(amount))


def main(folder):
    counts = Counter()
    for path in sorted(each for each in Path(folder).rglob("*") if each.suffix in CHECKS):
        read_apart, check = CHECKS[path.suffix]
        with path.open("rb") as file:
            if path.suffix in (".txt", ".csv") and kind_of(file) is None:
                continue  # such as a licence
            for written, replay in zip(read_apart(path), replay_file(file, path.name), strict=True):
                try:
                    counts[check(written, replay)] += 1
                except AssertionError as fault:
                    counts["WRONG"] += 1
                    print(f"{replay.source}: {fault}")
    for outcome, count in counts.most_common():
        print(f"{count:7,}  {outcome}")
    if not counts:
        sys.exit(f"{folder} has no hands")
    sys.exit(counts["WRONG"] > 0)


if __name__ == "__main__":
    main(sys.argv[1])
