"""Lets a test see what soon passes, however slow the machine is."""

from tests.support.site import wait_until

BY_HAND = 1000  # a pace at which only the Step button moves the table
BRISK = 0.05  # the quickest pace at which cards and chips still move
FRAME_MS = 16

# The page asks for its frame before `deliver` asks for the next, so it draws first.
_ONE_MESSAGE_A_FRAME = """
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      const waiting = [];
      const deliver = () => {
        this.dispatchEvent(new MessageEvent("message", {data: waiting.shift()}));
        if (waiting.length > 0) requestAnimationFrame(deliver);
      };
      this.addEventListener("message", (event) => {
        if (!event.isTrusted) return;
        event.stopImmediatePropagation();
        if (waiting.push(event.data) === 1) requestAnimationFrame(deliver);
      });
    }
  };"""

_SEND_ORDERS = """(orders) => new Promise((done) => {
  const socket = new WebSocket(`ws://${location.host}/ws${location.pathname}`);
  socket.onmessage = () => {
    if (orders.length > 0) return socket.send(JSON.stringify({type: orders.shift()}));
    socket.close();
    done();
  };
})"""


def draw_every_update(page):
    """A page draws only its newest view in each frame. From its next load, it skips none."""
    page.add_init_script(_ONE_MESSAGE_A_FRAME)


def stop_clock(page):
    """For a page whose clock is installed. `pause_at` alone must jump ahead, and fires timers."""
    now = page.evaluate("Math.ceil(Date.now() / 1000)")
    page.clock.set_fixed_time(now)
    page.clock.pause_at(now)
    page.clock.set_system_time(now)


def draw_until_shown(locator):
    """Moves a stopped clock a frame at a time, and no further than it must."""
    clock = locator.page.clock
    wait_until(lambda: clock.run_for(FRAME_MS) or locator.is_visible(), locator)


def set_pace(site, table_id, pace):
    """From the next step on. A wait that has begun runs its course."""
    site.query(
        f"update games_table set pace = {pace}, version = version + 1 where id = '{table_id}'"
    )


def turns_at(socket):
    """`you` at each of its turns, once. After a stall, the server sends the open turn again."""
    last = None
    while True:
        you = socket.next_of("update")["you"]
        if you and you["turn"] not in (None, last):
            last = you["turn"]
            yield you


def send_orders(page, *orders):
    """As the page's visitor, on another socket, for orders that they have no button for."""
    page.evaluate(_SEND_ORDERS, list(orders))
