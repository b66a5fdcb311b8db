import pytest

from tests.browser.visitor import BY_HAND, DESKTOP, PHONE

FIND_COLLISIONS = """() => {
  // The cards are random, so measure with the longest words that any deal could bring.
  for (const tag of document.querySelectorAll(".tag")) tag.lastChild.data = "6 · Three of a kind";
  document.querySelector("#headline").textContent = "Player 10 and Player 20 share $84";
  document.querySelector("#detail").textContent = "Full house, queens over sevens";

  const textOf = (selector) => {
    const range = new Range();
    range.selectNodeContents(document.querySelector(selector));
    return range;
  };
  const parts = [
    ...[...document.querySelectorAll(".seat :is(.cards, .plate, .tag, .move), .board")]
      .filter((each) => each.checkVisibility({visibilityProperty: true}))
      .map((each) => [`${each.closest(".seat")?.dataset.seat} ${each.className}`, each]),
    ["headline", textOf("#headline")],
    ["detail", textOf("#detail")],
  ].map(([name, part]) => [name, part.getBoundingClientRect()]);

  const shared = (a, b) => [
    Math.min(a.right, b.right) - Math.max(a.left, b.left),
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
  ];
  const stage = document.querySelector(".stage").getBoundingClientRect();
  const found = document.documentElement.scrollWidth > innerWidth ? ["scrolls sideways"] : [];
  parts.forEach(([name, box], index) => {
    const [width, height] = shared(box, stage);
    if (width < box.width - 1 || height < box.height - 1) found.push(`${name} is cut off`);
    for (const [other, otherBox] of parts.slice(index + 1)) {
      if (Math.min(...shared(box, otherBox)) > 2) found.push(`${name} covers ${other}`);
    }
  });
  return found;
}"""


SIZES = [pytest.param(n, marks=() if n in (2, 10, 23) else pytest.mark.long) for n in range(2, 24)]


@pytest.mark.parametrize("n_player", SIZES)
def test_nothing_overlaps_or_is_cut_off(server, visit, n_player):
    host = visit(server, reduced_motion="reduce")
    host.make_table(n_player=n_player, pace=BY_HAND, fixed_bet=2)
    for steps, part, text in [
        (2 * n_player + 2, "#detail", "Round 2 · everybody has acted"),
        (1, "#panel-game", "Result"),
    ]:
        host.step(steps)
        host.sees(part, text)
        for device in (DESKTOP, PHONE):
            host.page.set_viewport_size(device["viewport"])
            assert host.page.evaluate(FIND_COLLISIONS) == []
