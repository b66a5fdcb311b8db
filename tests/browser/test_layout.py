from contextlib import ExitStack

import pytest

from tests.browser.checks import PHONE_SIZES, at_each_size
from tests.browser.timing import BY_HAND, turns_at
from tests.browser.visitor import DESKTOP

FIND_COLLISIONS = """() => {
  // The cards are random, so measure with the longest words that any deal could bring.
  const rules = JSON.parse(document.querySelector("#rules").textContent);
  for (const words of document.querySelectorAll(".tag [data-slot=words]")) {
    words.textContent = `${rules.numbers_ranks ? "6 · " : ""}Three of a kind`;
  }
  for (const move of document.querySelectorAll(".move")) {
    move.lastChild.textContent = move.dataset.kind === "bet" ? "$10" : "+$188";
  }
  document.querySelector("#headline").textContent = "Player 10 and Player 20 share $84";
  document.querySelector("#detail").textContent = "Full house, queens over sevens";

  const textOf = (selector) => {
    const range = new Range();
    range.selectNodeContents(document.querySelector(selector));
    return range;
  };
  const solid = ".seat :is(.cards, .plate, .tag, .move), .board, .felt-print, .pot";
  const parts = [
    ...[...document.querySelectorAll(solid)]
      .filter((each) => each.checkVisibility({visibilityProperty: true}))
      .map((each) => [`${each.closest(".seat")?.dataset.seat} ${each.className}`, each]),
    ...(document.querySelector(".pot") ? [] : [["headline", textOf("#headline")]]),
    ["detail", textOf("#detail")],
  ].map(([name, part]) => [name, part.getBoundingClientRect()]);

  const shared = (a, b) => [
    Math.min(a.right, b.right) - Math.max(a.left, b.left),
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
  ];
  const stage = document.querySelector(".stage").getBoundingClientRect();
  const found = document.documentElement.scrollWidth > innerWidth ? ["scrolls sideways"] : [];
  for (const card of document.querySelectorAll("#scene .card")) {
    const isNarrow = rules.hole_cards > 2 && card.closest(".seat");
    if (card.offsetWidth < (isNarrow ? 12 : 18)) return [`cards are ${card.offsetWidth} px wide`];
  }
  parts.forEach(([name, box], index) => {
    const [width, height] = shared(box, stage);
    if (width < box.width - 1 || height < box.height - 1) found.push(`${name} is cut off`);
    for (const [other, otherBox] of parts.slice(index + 1)) {
      if (Math.min(...shared(box, otherBox)) > 2) found.push(`${name} covers ${other}`);
    }
  });
  return found;
}"""


SIZES = [
    pytest.param(n, marks=() if n in (10, 23) else pytest.mark.exhaustive) for n in range(2, 24)
]


@pytest.mark.long
@pytest.mark.parametrize("n_player", SIZES)
def test_nothing_overlaps_or_is_cut_off(server, visit, n_player):
    """For a player with the tallest controls: with every bet on the felt, and at the showdown."""
    host, player = server.guest(), visit(server, reduced_motion="reduce")
    settings = {"n_player": n_player, "threshold": 9, "fixed_bet": None, "pace": BY_HAND}
    table_id = server.table(host, bots=n_player - 1, money=200, turn_seconds=600, **settings)
    player.page.goto(f"/tables/{table_id}/")
    player.sit("Ann")
    sizes = [*PHONE_SIZES, tuple(DESKTOP["viewport"].values())]
    with server.socket(table_id, host) as hosting:

        def host_sends(*orders):
            for order in orders:
                hosting.send(order)

        host_sends("start")
        for round_ in (1, 2):
            host_sends("step", "resume")
            player.press("Bet $1")
            player.sees("#detail", f"Round {round_} · Player 2 to act")
            host_sends(*["step"] * (n_player - 1))
        host_sends("resume")
        player.sees("#detail", "Round 2 · everybody has acted")
        assert at_each_size(player.page, FIND_COLLISIONS, sizes) == {}
        host_sends("step")
        player.sees("#panel-game", "Result")
        assert at_each_size(player.page, FIND_COLLISIONS, sizes) == {}


@pytest.mark.long
@pytest.mark.parametrize(
    "n_player", [*(pytest.param(n, marks=pytest.mark.exhaustive) for n in (3, 6)), 10]
)
def test_nor_in_holdem_with_every_player_all_in_for_another_amount(server, visit, n_player):
    host, player = server.guest(), visit(server, reduced_motion="reduce")
    settings = {"n_player": n_player, "ante": 1, "min_buy_in": 20, "pace": BY_HAND}
    table_id = server.table(host, rules="holdem", bots=0, turn_seconds=600, **settings)
    player.page.goto(f"/tables/{table_id}/")
    player.sit("Ann")
    sizes = [*PHONE_SIZES, tuple(DESKTOP["viewport"].values())]
    with ExitStack() as stack:
        hosting, others = stack.enter_context(server.socket(table_id, host)), {}
        for seat in range(2, n_player + 1):
            others[seat] = stack.enter_context(
                server.socket(table_id, server.guest(f"Player {seat}"))
            )
            others[seat].send("sit", seat=seat, buy_in=10 + 18 * seat)
        hosting.until(lambda table: len(table["seats"]) == n_player)
        for order in ("start", "step", "resume"):
            hosting.send(order)
        table = hosting.until(lambda table: table["clock"])[-1]["table"]
        while seat := table["to_act"]:
            if seat == 1:
                player.shove()
            else:
                you = next(turns_at(others[seat]))
                action, limits = list(you["legal"].items())[-1]
                others[seat].send("act", turn=you["turn"], action=action, amount=limits.get("max"))
            table = hosting.until(lambda table: table["to_act"] != seat)[-1]["table"]

        player.sees("#detail", "everybody has acted")
        assert at_each_size(player.page, FIND_COLLISIONS, sizes) == {}
        for _ in range(4):
            hosting.send("step")
        player.sees("#panel-game", "River")
        assert player.page.locator(".pot").count() == n_player - 1
        assert at_each_size(player.page, FIND_COLLISIONS, sizes) == {}
        for _ in range(n_player - 1):
            hosting.send("step")
        player.sees("#panel-game", "Result")
        assert at_each_size(player.page, FIND_COLLISIONS, sizes) == {}
