"""A table's page that stays open: whether it grows, and how smoothly it moves on a slow CPU.

The argument `memory` or `frames` runs that half alone.
"""

import json
import os
import shutil
import statistics
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright
from websockets.sync.client import ClientConnection, connect

from benchmarks.clients import Json, api_of, new_guest
from benchmarks.servers import pokersite

PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome"]
TABLES: dict[str, dict[str, Any]] = {
    "classic": {"money": 100_000},
    "Hold'em": {"rules": "holdem", "money": 100_000, "max_buy_in": 100_000},
}
DEVICES: dict[str, dict[str, Any]] = {
    "phone": {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}
TABS = ("tab-hands", "tab-table", "tab-standings", "tab-hands", "history-toggle")
GAMES_A_TAB = 10
CHECKPOINTS = (100, 500, 1_000)
STEPPED_GAMES = 10  # before each checkpoint
RACING_PACE, USUAL_PACE = 0.005, 0.8
SLOWDOWN = 4
IDLE_SECONDS, PLAYING_SECONDS = 5, 25
LATE_MS = 33  # at 60 Hz, a frame that was missed

COUNT_GAMES_DRAWN = """() => {
  window.gamesDrawn = 0;
  new MutationObserver(() => gamesDrawn++)
    .observe(document.querySelector("#progress"), {childList: true});
}"""

# Asking the page for its animations would make it work out styles on every frame.
TIME_FRAMES = """async (seconds) => {
  let movingUntil = 0;
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (path, timing) {
    movingUntil = Math.max(movingUntil, performance.now() + timing.delay + timing.duration);
    return animate.call(this, path, timing);
  };
  const times = {moving: [], still: [], tasks: []};
  const observer = new PerformanceObserver((list) => {
    times.tasks.push(...list.getEntries().map((task) => task.duration));
  });
  observer.observe({type: "longtask"});
  const start = await new Promise(requestAnimationFrame);
  for (let last = start; last < start + 1000 * seconds; ) {
    const now = await new Promise(requestAnimationFrame);
    times[last < movingUntil ? "moving" : "still"].push(now - last);
    last = now;
  }
  observer.disconnect();
  Element.prototype.animate = animate;
  return times;
}"""


class WatchedTable:
    """Bots, their host's socket, and a page that watches them."""

    def __init__(self, page: Page, hosting: ClientConnection) -> None:
        self.page = page
        self.devtools = page.context.new_cdp_session(page)
        self._hosting = hosting
        self._view: Json = json.loads(hosting.recv())

    @property
    def game(self) -> int:
        return int(self._view["table"]["game"])

    def order(self, order: str) -> None:
        self._hosting.send(json.dumps({"type": order}))
        self._hosting.send('{"type": "ping"}')  # its answer follows the order's update
        while self._read() != "pong":
            pass

    def race_to(self, game: int) -> None:
        self.order("resume")
        while (before := self.game) < game:
            self._read()
            if (turn := self.game // GAMES_A_TAB) > before // GAMES_A_TAB:
                self.open_tab(TABS[turn % len(TABS)])
        self.order("pause")

    def step_to_deal_of(self, game: int) -> None:
        """Steps keep the animations, which a racing table leaves out."""
        while self.game < game:
            self.order("step")
            self.page.evaluate("new Promise(requestAnimationFrame)")

    def open_tab(self, name: str) -> None:
        self.page.evaluate(f"document.querySelector('#{name}').click()")

    def _read(self) -> str:
        message = json.loads(self._hosting.recv())
        if message["type"] == "error":
            raise SystemExit(message["message"])
        if message["type"] == "update":
            self._view = message
            if message["table"]["ending"] == "one_player_left":
                raise SystemExit(f"a bot went broke in game {self.game}")
        return str(message["type"])


@contextmanager
def watched_table(
    browser: Browser, host: str, device: str, **settings: object
) -> Iterator[WatchedTable]:
    with api_of(host) as api:
        headers = new_guest(api, "Host")
        settings |= {"n_games": None}
        made = api.post("tables/", json=settings, headers=headers).raise_for_status()
    path = f"/tables/{made.json()['id']}/"
    with (
        browser.new_context(**DEVICES[device]) as context,
        connect(
            f"ws://{host}/ws{path}", additional_headers=headers, proxy=None, max_queue=None
        ) as hosting,
    ):
        page = context.new_page()
        page.goto(f"http://{host}{path}")
        yield WatchedTable(page, hosting)


def print_memory(table: WatchedTable) -> None:
    for tab in 2 * TABS:  # so that each is up to date, and the same one is open
        table.open_tab(tab)
        table.page.wait_for_timeout(500)
    table.page.wait_for_timeout(1000)
    for _ in range(2):  # a node goes only after the script's handle on it
        table.devtools.send("HeapProfiler.collectGarbage")
    heap = table.devtools.send("Runtime.getHeapUsage")["usedSize"]
    drawn = table.page.evaluate("gamesDrawn")
    counts = table.devtools.send("Memory.getDOMCounters")
    print(
        f"  game {table.game:5,}  {drawn:5,} drawn  heap {heap / 1e6:.2f} MB"
        f"  {counts['nodes']:,} nodes  {counts['jsEventListeners']} listeners"
    )


def measure_memory(browser: Browser, host: str) -> None:
    for name, settings in TABLES.items():
        print(f"A page at two bots' {name} table, after collecting garbage")
        racing = settings | {"n_player": 2, "pace": RACING_PACE}
        if "rules" in settings:  # in Hold'em, bots that raise would break each other
            racing["strategies"] = ["caller", "caller"]
        with watched_table(browser, host, "desktop", **racing) as table:
            table.page.evaluate(COUNT_GAMES_DRAWN)
            table.order("start")
            table.order("pause")
            for game in CHECKPOINTS:
                table.race_to(game - STEPPED_GAMES)
                table.step_to_deal_of(game)
                print_memory(table)


def print_frames(name: str, frames: list[float], tasks: list[float]) -> None:
    cuts = statistics.quantiles(frames, n=100, method="inclusive")
    late = sum(frame > LATE_MS for frame in frames) / len(frames)
    longest = f"{max(tasks):.0f} ms" if tasks else "under 50 ms"  # the browser reports no others
    print(
        f"  {name:17}{len(frames):5} frames  median {cuts[49]:4.1f} ms  p99 {cuts[98]:5.1f} ms"
        f"  {late:5.1%} over 33 ms  longest task {longest}"
    )


def measure_frames(browser: Browser, host: str) -> None:
    print(f"Frames while cards and chips move, with the CPU {SLOWDOWN} times slower")
    for device, (name, settings) in product(DEVICES, TABLES.items()):
        with watched_table(browser, host, device, n_player=6, pace=USUAL_PACE, **settings) as table:
            table.devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
            if name == "classic":
                idle = table.page.evaluate(TIME_FRAMES, IDLE_SECONDS)
                print_frames(f"{device}, idle", idle["still"], idle["tasks"])
            table.order("start")
            playing = table.page.evaluate(TIME_FRAMES, PLAYING_SECONDS)
            print_frames(f"{device}, {name}", playing["moving"], playing["tasks"])
            table.order("end")


def main() -> None:
    halves = {"memory": measure_memory, "frames": measure_frames}
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, PROGRAMS)), None)
    if program is None:
        raise SystemExit("needs Chromium: install it, or set CHROMIUM to Chrome's path")
    with pokersite(POKERSITE_RATE_LIMITS="off") as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        for half in sys.argv[1:] or halves:
            halves[half](browser, site.host)


if __name__ == "__main__":
    main()
