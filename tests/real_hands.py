"""Replays every PHH file in a folder of real hands. `make real-hands HANDS=FOLDER` runs this."""

import re
import sys
import tomllib
from collections import Counter
from decimal import Decimal
from pathlib import Path

from games.formats.phh.reader import replay_file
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


def exact(amount):
    return Decimal("inf" if amount is None else str(amount))


def main(folder):
    counts = Counter()
    for path in sorted(Path(folder).rglob("*.phh*")):
        with path.open("rb") as file:
            for written, replay in zip(
                written_hands(path), replay_file(file, path.name), strict=True
            ):
                try:
                    counts[verdict(written, replay)] += 1
                except AssertionError as fault:
                    counts["WRONG"] += 1
                    print(f"{replay.source}: {fault}")
    for outcome, count in counts.most_common():
        print(f"{count:7,}  {outcome}")
    if not counts:
        sys.exit(f"{folder} has no PHH hands")
    sys.exit(counts["WRONG"] > 0)


if __name__ == "__main__":
    main(sys.argv[1])
