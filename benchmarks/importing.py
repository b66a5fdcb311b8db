"""Whether `import_hands` takes at most ten times the time and memory for ten times the hands."""

import tempfile
from pathlib import Path
from random import Random

from benchmarks.commands import REPEATS, median_cost
from games.bots import HoldemBot, play_game
from games.engine import HOLDEM_MONEY, Cards, Deck, GameRecord, HoldemRules, Player

FEW, MANY = 2_000, 20_000
TARGET = 10
VERBS = {"fold": "f", "check": "cc", "call": "cc", "bet": "cbr {}", "raise": "cbr {}"}
VERBS |= {"show": "sm -", "muck": "sm"}
# Seat 1 has the first game's button, and PHH counts from the small blind.
PLACES = {2: "p1", 3: "p2", 4: "p3", 5: "p4", 6: "p5", 1: "p6"}


def run_together(cards: Cards) -> str:
    return "".join(map(str, cards))


def as_phh(game: GameRecord, number: int, names: list[str]) -> str:
    hands = {player.seat: player.hand.cards for player in game.players if player.hand}
    actions = [f"d dh {place} {run_together(hands[seat])}" for seat, place in PLACES.items()]
    dealt = 0
    for round_ in game.rounds:
        actions += [f"d db {run_together(round_.board[dealt:])}"] if round_.board else []
        dealt = len(round_.board)
        written = (each for each in round_.actions if each.kind in VERBS)
        actions += [
            f"{PLACES[each.seat]} {VERBS[each.kind].format(each.amount)}" for each in written
        ]
    fields = {"variant": "NT", "antes": [0] * 6, "blinds_or_straddles": [1, 2, 0, 0, 0, 0]}
    more = {
        "min_bet": 2,
        "starting_stacks": [HOLDEM_MONEY] * 6,
        "players": names,
        "actions": actions,
    }
    return f"[{number}]\n" + "".join(
        f"{name} = {each!r}\n" for name, each in (fields | more).items()
    )


def bots_hands(count: int) -> list[str]:
    """Six-handed, with a new name every tenth hand, as players come and go in a real file."""
    random, hands = Random(1), []
    players = [Player(seat, f"Player {seat}", HOLDEM_MONEY) for seat in PLACES]
    for number in range(1, count + 1):
        game = HoldemRules().next_game(players, Deck.shuffled(random), number=1, last=None)
        play_game(game, dict.fromkeys(PLACES, HoldemBot()))
        names = [f"Player {number // 10 + (number + place) % 6}" for place in range(6)]
        hands.append(as_phh(game.record(), number, names))
    return hands


def main() -> None:
    hands = bots_hands(MANY)
    with tempfile.TemporaryDirectory() as folder:
        files = {count: Path(folder, f"{count}.phhs") for count in (FEW, MANY)}
        for count, file in files.items():
            file.write_text("".join(hands[:count]))
        for flags in (["--check"], []):
            print(" ".join(["import_hands FILE", *flags]) + f", median of {REPEATS}")
            few, many = (median_cost("import_hands", str(file), *flags) for file in files.values())
            for count, cost in ((FEW, few), (MANY, many)):
                print(
                    f"  {count:6,} hands  {cost.seconds:6.2f} s  {cost.megabytes:5.1f} MB at most"
                )
            time, memory = many.seconds / few.seconds, many.megabytes / few.megabytes
            print(f"  {time:.1f} times the time, {memory:.1f} the memory (target {TARGET} or less)")


if __name__ == "__main__":
    main()
