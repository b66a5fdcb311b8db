"""The arena's games a second beside PyPokerEngine's, and its memory, with bots that only call."""

import statistics
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress

import psutil
from pypokerengine.api.game import setup_config, start_poker
from pypokerengine.players import BasePokerPlayer

from games.bots.arena.pool import usable_cores

OUR_GAMES = 120_000
THEIR_GAMES = 3_000  # divided by the players
REPEATS = 3
TARGET = 25


class TheirCaller(BasePokerPlayer):  # type: ignore[misc]
    def declare_action(self, valid_actions: list[dict[str, object]], *_: object) -> object:
        return "call", valid_actions[1]["amount"]

    def _ignore(self, *_: object) -> None:
        pass

    receive_game_start_message = receive_round_start_message = _ignore
    receive_street_start_message = receive_game_update_message = _ignore
    receive_round_result_message = _ignore


def their_rate(players: int) -> float:
    """Its `start_poker`, which is quicker than its `Emulator`. Nobody can run out of money."""
    games = THEIR_GAMES // players
    config = setup_config(max_round=games, initial_stack=10 * games, small_blind_amount=1)
    for seat in range(players):
        config.register_player(f"Player {seat}", TheirCaller())
    start = time.perf_counter()
    start_poker(config, verbose=0)
    return games / (time.perf_counter() - start)


def their_rate_on(cores: int, players: int) -> float:
    """It has no way to use more than one, so this adds up separate runs."""
    with ProcessPoolExecutor(cores) as processes:
        return sum(processes.map(their_rate, [players] * cores))


def start_arena(players: int, deals: int, *flags: str) -> subprocess.Popen[bytes]:
    command = ["arena", *["caller"] * players, "--rules", "holdem", "--games", str(deals), *flags]
    return subprocess.Popen(
        [sys.executable, "-m", "pokersite", *command],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )


def require_success(arena: subprocess.Popen[bytes]) -> None:
    if arena.wait():
        raise SystemExit("the arena failed")


def our_rate_on(cores: int, players: int) -> float:
    """The whole command, with its start."""
    start = time.perf_counter()
    require_success(start_arena(players, OUR_GAMES // players, "--workers", str(cores)))
    return OUR_GAMES / (time.perf_counter() - start)


def most_megabytes(deals: int) -> tuple[float, float]:
    """Of the command, and of its largest worker."""
    arena = start_arena(2, deals)
    command, own, worker = psutil.Process(arena.pid), 0, 0
    while arena.poll() is None:
        with suppress(psutil.NoSuchProcess):
            own = max(own, command.memory_info().rss)
            worker = max([worker, *(each.memory_info().rss for each in command.children())])
        time.sleep(0.05)
    require_success(arena)
    return own / 2**20, worker / 2**20


def main() -> None:
    cores = usable_cores()
    print(f"Hold'em games a second, called down to a showdown, median of {REPEATS}")
    for players in (6, 2):
        # In turns, so that a busy moment on the machine falls on all.
        runs = [
            [rate(n, players) for rate in (their_rate_on, our_rate_on) for n in (1, cores)]
            for _ in range(REPEATS)
        ]
        theirs, theirs_on_all, ours_on_one, ours = map(statistics.median, zip(*runs, strict=True))
        print(f"  {players} players")
        print(f"    PyPokerEngine          {theirs:7,.0f}")
        print(f"    arena, on {cores:2} cores     {ours:7,.0f}", end="")
        print(f"  {ours / theirs:5.1f} times as many (target {TARGET})")
        print(f"    arena, on one core     {ours_on_one:7,.0f}  {ours_on_one / theirs:5.1f} times")
        print(f"    {cores:2} PyPokerEngines      {theirs_on_all:7,.0f}", end="")
        print(f"  the arena plays {ours / theirs_on_all:.1f} times as many")

    print("Memory at its most, heads-up")
    for deals in (10_000, 100_000):
        own, worker = most_megabytes(deals)
        print(f"  {deals:7,} deals  the command {own:5.1f} MB  a worker {worker:5.1f} MB")


if __name__ == "__main__":
    main()
