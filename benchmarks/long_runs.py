"""Whether `play` takes ten times the time, and no more memory, for ten times the games."""

from benchmarks.commands import REPEATS, median_cost

SHORT, LONG = 1_000, 10_000
TARGET = 12


def main() -> None:
    for flags in (["--no-save"], []):
        print(" ".join(["play 6 N --money 100000", *flags]) + f", median of {REPEATS}")
        short, long = (
            median_cost("play", "6", str(n), "--money", "100000", *flags) for n in (SHORT, LONG)
        )
        for n_games, cost in ((SHORT, short), (LONG, long)):
            print(f"  {n_games:6,} games  {cost.seconds:6.2f} s  {cost.megabytes:5.1f} MB at most")
        print(f"  {long.seconds / short.seconds:.1f} times the time (target {TARGET} or less)")


if __name__ == "__main__":
    main()
