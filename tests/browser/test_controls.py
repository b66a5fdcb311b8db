"""The action bar: amounts in cents, the table's options, preferences, and the smallest phones."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, at_each_size
from tests.browser.timing import BY_HAND, set_pace, turns_at
from tests.browser.visitor import DESKTOP, PHONE
from tests.support.site import wait_until

pytestmark = pytest.mark.long

SIZES = [(320, 568), (360, 640), (375, 553), (390, 664), (667, 331), (900, 700), (1152, 720)]
QUARTERS = {"small_blind": 0.25, "big_blind": 0.5, "money": 50, "min_buy_in": 10}
NOSEBLEEDS = {"small_blind": 250.25, "big_blind": 500.5, "money": 9876.54}

FIND_FAULTS = """() => {
  const bar = document.querySelector("#controls"), found = [];
  const isShown = (each) => each.checkVisibility({visibilityProperty: true});
  const spills = (each) =>
    each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight + 1;
  const nameOf = (each) => each.id || each.textContent.trim();
  const parts = [...bar.querySelectorAll("button, input, .card, #prompt p")].filter(isShown);
  for (const part of parts) {
    const box = part.getBoundingClientRect(), say = (what) => found.push(`${nameOf(part)} ${what}`);
    if (box.left < 0 || box.right > innerWidth || box.bottom > innerHeight) say("is out of sight");
    if (parseFloat(getComputedStyle(part).fontSize) < 10) say("has small text");
    if (part.matches("button, input") && Math.min(box.width, box.height) < 43.9) say("is small");
    if (spills(part) && !part.matches(".card, #slider")) say("is cut");
    for (const other of parts.slice(parts.indexOf(part) + 1)) {
      const {left, right, top, bottom} = other.getBoundingClientRect();
      const across = Math.min(right, box.right) - Math.max(left, box.left);
      const down = Math.min(bottom, box.bottom) - Math.max(top, box.top);
      if (across > 1 && down > 1) say(`covers ${nameOf(other)}`);
    }
  }
  if (spills(bar)) found.push("scrolls");
  return found;
}"""
HEIGHT = "document.querySelector('#controls').offsetHeight"

# Safari's rule: a page's requests are refused until one is made in a tap.
STRICT_WAKE_LOCK = """
  window.locks = [];
  let isAllowed = false;
  navigator.wakeLock.request = async () => {
    isAllowed ||= ["click", "keydown"].includes(window.event?.type);
    if (!isAllowed) throw new DOMException("", "NotAllowedError");
    return locks[locks.push(new EventTarget()) - 1];
  };
  window.AudioContext = class extends AudioContext {
    constructor() { super(); window.audio = this; }
  };"""


class Friend:
    """A player without a page."""

    def __init__(self, server, table_id, headers, sockets):
        self.socket = sockets.enter_context(server.socket(table_id, headers))
        self.view = lambda: server.http.get(f"/api/tables/{table_id}/", headers=headers).json()

    def order(self, type, **fields):
        self.socket.send(type, id=1, **fields)
        while (answer := self.socket.receive())["type"] != "done":
            assert answer["type"] != "error", answer

    def act(self, action, amount=None):
        turn = wait_until(lambda: self.view()["you"]["turn"], "their turn")
        self.order("act", turn=turn, action=action, amount=amount)

    def step_until(self, condition):
        wait_until(lambda: condition(self.view()) or self.order("step"), "the step")
        if self.view()["table"]["status"] == "paused":
            self.order("resume")


@pytest.fixture
def heads_up(server, visit):
    """Ann, in a browser, has the button and the first turn. Ben hosts."""
    with ExitStack() as sockets:

        def heads_up(device=DESKTOP, buy_in=None, **settings):
            headers = server.guest("Ben")
            usual = {"rules": "holdem", "n_games": None, "turn_seconds": 600, "pace": 0.02}
            table_id = server.table(headers, n_player=2, bots=0, **usual | settings)
            ann = visit(server, device, reduced_motion="reduce")
            ann.page.add_init_script(STRICT_WAKE_LOCK)
            ann.page.goto(f"/tables/{table_id}/")
            if buy_in:
                buy_in(ann)
            ann.sit("Ann")
            ben = Friend(server, table_id, headers, sockets)
            ben.order("sit")
            ben.order("start")
            expect(ann.button("Fold")).to_be_enabled()
            return ann, ben

        yield heads_up


def test_cents_are_typed_stepped_and_slid_and_outlast_a_pause(heads_up):
    def buy_in(ann):
        for typed, problem in {"1.000": "ambiguous", "9,99": "is $10 to $50"}.items():
            ann.page.fill("#buy-in", typed)
            ann.type_name("Ann")
            ann.sees("#join-error", problem)
        ann.page.fill("#buy-in", "40,10")

    ann, ben = heads_up(buy_in=buy_in, **QUARTERS)
    page, keys, amount = ann.page, ann.page.keyboard, ann.page.locator("#amount")
    presets = page.locator("#presets button")
    expect(presets).to_have_text(["2.5 BB", "3 BB", "4 BB", "Pot", "All-in"])
    stops = page.evaluate("""() => Array.from({length: Number(slider.max) + 1}, (_, stop) => {
      slider.value = stop;
      slider.dispatchEvent(new Event("input"));
      return amount.value;
    })""")
    assert (stops[:3], stops[-3:]) == (["1", "1.25", "1.50"], ["39", "40", "40.10"])
    ann.sees("[data-action=raise]", "All-in $40.10")

    page.locator("#controls").focus()
    keys.type("75c")  # the c must not call
    keys.press("Enter")
    ann.sees("#prompt-line", "Not sent. The minimum is $1")
    amount.fill("1.13")
    keys.press("ArrowUp")
    expect(amount).to_have_value("1.50")

    amount.fill("2,35")
    ben.order("pause")
    ann.sees("#prompt-title", "paused")
    ben.order("resume")
    expect(ann.button("Raise to $2.35")).to_be_enabled()
    amount.press("Enter")
    ben.act("call")
    ben.act("check")
    expect(presets).to_have_text(["⅓ pot", "½ pot", "¾ pot", "Pot", "All-in"])
    expect(amount).to_have_value("0.50")
    ann.preset("⅓ pot")
    expect(ann.button("Bet $1.50")).to_be_enabled()


def test_running_it_twice_and_a_rabbit_hunt_by_keyboard(server, heads_up):
    ann, ben = heads_up(run_twice="ask", rabbit=True, straddle=True)
    set_pace(server, ben.view()["table"]["id"], BY_HAND)
    page = ann.page

    def press(key, button):
        expect(ann.button(button)).to_be_enabled()
        page.keyboard.press(key)

    press("f", "Fold")
    press("s", "Straddle")
    expect(ann.button("Straddle")).to_have_attribute("aria-pressed", "true")
    ben.step_until(lambda view: view["table"]["game_over"])
    press("h", "Rabbit hunt")
    rabbit = page.locator("#panel-game .log-part", has_text="Rabbit hunt")
    expect(rabbit.locator(".card")).to_have_count(5)
    ann.sees("#panel-game", "uncalled bet of $1 returned")

    ben.step_until(lambda view: view["table"]["game"] == 2 and view["table"]["to_act"])
    ben.act("raise", 201)
    expect(ann.button("All-in $197")).to_be_enabled()
    places = [ann.centre_of("All-in $197")]
    press("c", "All-in $197")
    places.append(ann.centre_of("Confirm"))
    press("y", "Confirm")
    ann.sees("#prompt", re.compile(r"Run it twice\?\s*\d+\ss"))
    expect(ann.button("Run it twice")).to_be_enabled()
    for place in places:
        page.mouse.click(*place)
    for key in "cy":
        page.keyboard.press(key)
    press("t", "Run it twice")
    ann.sees("#prompt-line", "Waiting for Ben")
    ben.order("run_twice")
    ben.step_until(lambda view: view["table"]["game_over"])
    ann.sees("#panel-game", re.compile("first run.*second run", re.DOTALL))
    river = page.locator("#panel-game .log-part", has_text="River")
    expect(river.locator(".log-heading .card")).to_have_count(10)


@pytest.mark.parametrize(
    ("device", "is_menu_open"),
    [
        (DESKTOP, False),  # a narrow window with a mouse, which also shows the keys
        pytest.param(PHONE, True, marks=pytest.mark.exhaustive),
    ],
)
def test_every_state_fits_the_smallest_phones_at_one_height(heads_up, device, is_menu_open):
    game = {"rules": "omaha5", "betting": "no_limit", "run_twice": "ask", "straddle": True}
    ann, ben = heads_up(device, **NOSEBLEEDS, **game)
    if is_menu_open:  # which brings the five cards into the bar
        ann.press("Menu")
    heights = []

    def check(words):
        ann.sees("#controls", words)
        assert at_each_size(ann.page, FIND_FAULTS, SIZES) == {}, words
        heights.append(ann.page.evaluate(HEIGHT))

    ann.page.fill("#amount", "1.000")
    check("ambiguous")
    ann.page.fill("#amount", "1251.25")
    ann.act("Raise to $1,251.25")
    check("Waiting for Ben")
    ben.act("call")
    check("Check or fold")
    ben.act("bet", 2345.67)
    check("Call $2,345.67")
    ann.preset("All-in")
    ann.act("All-in")
    check("Confirm $8,625.29")
    ann.press("Confirm")
    ben.act("call")
    check("Run it twice?")
    assert len(set(heights)) == 1


def test_pot_limit_ends_at_pot_and_fixed_limit_has_no_sizes(heads_up):
    ann, _ = heads_up(betting="pot_limit")
    expect(ann.page.locator("#presets button").last).to_have_text("Pot")
    ann, _ = heads_up(betting="fixed_limit")
    expect(ann.page.locator(".action-words")).to_have_text(["Fold", "Call $1", "Raise to $4"])
    expect(ann.page.locator("#amount")).to_be_hidden()


def test_preferences_are_there_before_the_first_paint_and_on_every_page(heads_up):
    ann, _ = heads_up()
    page = ann.page
    for part in ("#panel-game", "#chat-text"):
        expect(page.locator(part)).to_be_in_viewport()
    assert_accessible(page)
    ann.open_tab("Table")
    for label in ("Stacks in big blinds", "Two-colour deck", "Light theme"):
        page.get_by_label(label).check()
    ann.sees("#actions", "Raise to 2 BB")
    assert_accessible(page)

    # The body can be parsed before the stylesheets arrive, but no frame is drawn until they have.
    page.add_init_script("""new MutationObserver(() => {
      if (document.body) window.wasLight ??= "lightTheme" in document.documentElement.dataset;
    }).observe(document, {childList: true, subtree: true});
    window.firstScheme = new Promise((found) => requestAnimationFrame(function look() {
      if (document.body) found(getComputedStyle(document.body).colorScheme);
      else requestAnimationFrame(look);
    }))""")
    for path in (page.url, "/"):
        page.goto(path)
        assert (page.evaluate("wasLight"), page.evaluate("firstScheme")) == (True, "light")
        assert_accessible(page)
    colours = page.evaluate("""() => [..."shdc"].map((suit) => {
      const card = document.body.appendChild(document.createElement("span"));
      Object.assign(card, {className: "card"}).dataset.suit = suit;
      return getComputedStyle(card).color;
    })""")
    assert colours[0] == colours[3] != colours[1] == colours[2]


def test_the_screen_stays_on_from_the_first_tap_and_sound_returns_after_a_lock(heads_up):
    ann, _ = heads_up(PHONE)
    page = ann.page
    page.reload()
    expect(ann.button("Fold")).to_be_enabled()
    assert page.evaluate("locks.length") == 0
    ann.tap("3 BB")
    ann.tap("4 BB")
    assert page.evaluate("locks.length") == 1

    page.evaluate("locks[0].dispatchEvent(new Event('release')); audio.suspend()")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    wait_until(lambda: page.evaluate("[locks.length, audio.state]") == [2, "running"], "both")


def test_a_full_table_is_under_150_kb_as_sent(server, visit):
    host = server.guest()
    settings = {"rules": "omaha_hi_lo", "n_player": 10, "bots": 9, "open_cards": True}
    table_id = server.table(host, pace=0, turn_seconds=600, **settings)
    with server.socket(table_id, host) as hosting:
        hosting.send("sit")
        hosting.send("start")
        next(turns_at(hosting))
    page = visit(server).page
    page.goto(f"/tables/{table_id}/", wait_until="networkidle")
    sizes = "performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"
    assert 50_000 < page.evaluate(sizes) < 150_000
