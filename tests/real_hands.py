"""Replays every PHH file in a folder of real hands. `make real-hands HANDS=FOLDER` runs this."""

import sys
import tomllib
from collections import Counter
from decimal import Decimal
from pathlib import Path

from games.formats.phh import replay_file

HALF_A_CHIP = Decimal("0.5")


def written_hands(path):
    """Read apart from the importer, so that a hand which it drops is noticed."""
    document = tomllib.loads(path.read_text("utf-8-sig"), parse_float=Decimal)
    return [document] if "variant" in document else list(document.values())


def verdict(written, replay):
    """How the hand went, if that is as it should."""
    if written["variant"] != "NT":
        assert repr(written["variant"]) in (replay.error or ""), "it is not refused by name"
        return "of another variant, refused by name"
    assert replay.error is None, replay.error
    if "finishing_stacks" not in written:
        return "replayed, with no recorded stacks"
    pairs = zip(replay.finishing_stacks, written["finishing_stacks"], strict=True)
    different = [
        (Decimal(str(ours)), theirs) for ours, theirs in pairs if Decimal(str(ours)) != theirs
    ]
    for ours, theirs in different:
        assert theirs % 1 == abs(ours - theirs) == HALF_A_CHIP, f"{ours} is recorded as {theirs}"
    return "replayed, but for a split in half chips" if different else "replayed to their stacks"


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
