"""A table of people whom a test moves by their sockets. The first has the page open too."""

from contextlib import ExitStack

from tests.browser.timing import BY_HAND
from tests.support.site import session_cookie

NAMES = [
    *("Ann", "Alexandra", "Alexander", "Christopher", "Mohammed"),
    *("Zoë", "Ben", "Guillaume", "Priya", "Wolfgang Amadeus Mozart"),
]

_KEEP_VERSION = """
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener("message", ({data}) => {
        const {version} = JSON.parse(data);
        // The page asks for its frame after this listener has run, so wait for the next.
        const note = () => requestAnimationFrame(() => (window.drawnVersion = version));
        if (version) requestAnimationFrame(note);
      });
    }
  };"""


class Crowd(ExitStack):
    def __init__(self, server, visitor, buy_ins, **settings):
        super().__init__()
        self.visitor, self.page, host = visitor, visitor.page, server.guest()
        usual = {"n_player": len(buy_ins), "bots": 0, "pace": BY_HAND, "turn_seconds": 600}
        self.id = server.table(host, **usual | settings)
        self.page.add_init_script(_KEEP_VERSION)
        self.page.goto(f"/tables/{self.id}/")
        cookies = {each["name"]: each["value"] for each in self.page.context.cookies()}
        own = {"Cookie": session_cookie(cookies), "Origin": server.url}
        self._views, self._sockets, self._version = {}, {}, 0
        self._open("host", server.socket(self.id, host))
        for seat, buy_in in enumerate(buy_ins, 1):
            self._open(seat, server.socket(self.id, own if seat == 1 else server.guest()))
            self.send(seat, "sit", seat=seat, name=NAMES[seat - 1], buy_in=buy_in)

    @property
    def table(self):
        return self.view_of("host")["table"]

    def view_of(self, who):
        while self._views[who]["version"] < self._version:
            message = self._sockets[who].next()
            assert message["type"] == "update", message
            self._views[who] = message
        return self._views[who]

    def send(self, who, type, **fields):
        self.view_of(who)
        self._sockets[who].send(type, **fields)
        self._version += 1
        self.view_of(who)

    def step(self):
        """The dealer's next step: a deal, the next cards, or a share of a pot."""
        if self.table["status"] == "waiting":
            self.send("host", "start")
        self.send("host", "step")

    def act(self, *choices, amount=None):
        """The first of these actions that is legal. A bet is the largest, unless it is given."""
        self._resume()
        seat = self.table["to_act"]
        you = self.view_of(seat)["you"]
        action = next(each for each in choices if each in you["legal"])
        most = you["legal"][action].get("max")
        self.send(seat, "act", turn=you["turn"], action=action, amount=most and (amount or most))

    def play_round(self, *choices):
        while self.table["to_act"]:
            self.act(*choices)

    def call_until(self, condition):
        while not condition(self.table):
            self.act("check", "call") if self.table["to_act"] else self.step()

    def drawn(self):
        """The page, once it shows the latest update."""
        self._resume()
        self.page.wait_for_function("(latest) => window.drawnVersion >= latest", arg=self._version)
        return self.page

    def _resume(self):
        """A step pauses the table."""
        if self.table["status"] == "paused":
            self.send("host", "resume")

    def _open(self, who, socket):
        self._sockets[who] = self.enter_context(socket)
        self._views[who] = socket.next()
        self._version = max(self._version, self._views[who]["version"])
