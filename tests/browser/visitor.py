import json

from playwright.sync_api import expect

from tests.support.site import ADMIN_PASSWORD, wait_until

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}

_KEEP_NOTICES = """
  window.notices = [];
  addEventListener("DOMContentLoaded", () => {
    const notice = document.querySelector("#notice");
    if (!notice) return;
    const keep = () => notices.push(notice.textContent);
    new MutationObserver(keep).observe(notice, {childList: true});
    keep();
  });"""


class Network:
    """Carries a page's sockets to the real server, until it is dropped."""

    def __init__(self, page):
        self._is_up, self._sockets = True, []
        self._type_to_hold, self._held = None, []
        page.route_web_socket("**/ws/**", self._connect)

    def drop(self):
        self._is_up = False
        self._sockets[-1].close()

    def restore(self):
        self._is_up = True
        self._sockets[-1].close()  # or the page waits for a try that nothing will answer

    def hold(self, type):
        self._type_to_hold = type

    def release(self):
        """Sends the held message on, if the page has sent it yet."""
        if not self._held:
            return False
        self._type_to_hold = None
        server, message = self._held.pop()
        server.send(message)
        return True

    def lose(self):
        """Throws the held message away, if the page has sent it yet."""
        if not self._held:
            return False
        self._type_to_hold, self._held = None, []
        return True

    def _carry(self, server, message):
        if json.loads(message)["type"] == self._type_to_hold:
            self._held.append((server, message))
        else:
            server.send(message)

    def _connect(self, socket):
        self._sockets.append(socket)
        if self._is_up:
            server = socket.connect_to_server()
            socket.on_message(lambda message: self._carry(server, message))


class Visitor:
    def __init__(self, context):
        self.page = context.new_page()
        self.page.add_init_script(_KEEP_NOTICES)
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_console)

    def button(self, name):
        return self.page.get_by_role("button", name=name).first

    def press(self, name):
        self.button(name).click()

    def tap(self, name):
        self.button(name).tap()

    def act(self, name):
        self.page.locator("#actions").get_by_role("button", name=name).click()

    def preset(self, name):
        self.page.locator("#presets").get_by_role("button", name=name, exact=True).click()

    def shove(self):
        """Puts in the most that they can."""
        most = self.page.locator(".action").last
        expect(most).to_be_enabled()
        if self.page.locator("#presets").is_visible():
            self.page.locator("#presets button").last.click()
        is_all_in = "All-in" in most.inner_text()
        most.click()
        if is_all_in:
            self.press("Confirm")

    def choose_in_advance(self, name):
        self.page.locator("#pre-actions").get_by_role("button", name=name, exact=True).click()

    def centre_of(self, name):
        box = self.button(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def confirm(self, name):
        self.page.get_by_role("dialog").get_by_role("button", name=name).click()

    def type_name(self, name):
        self.page.get_by_label("Your name").fill(name)
        self.page.keyboard.press("Enter")

    def sit(self, name):
        self.type_name(name)
        expect(self.page.locator(".is-own")).to_have_count(1)

    def say(self, text):
        self.page.get_by_label("Message", exact=True).fill(text)
        self.page.keyboard.press("Enter")

    def about_player(self, name, order):
        row = self.page.locator("#players details", has=self.page.get_by_text(name, exact=True))
        if row.get_attribute("open") is None:
            row.locator("summary").click()
        row.get_by_role("button", name=order, exact=True).click()

    def shown_link(self):
        expect(self.page.locator("#link-dialog")).to_be_visible()
        return self.page.input_value("#link-url")

    def network(self):
        return Network(self.page)

    def open_tab(self, name):
        self.page.get_by_role("tab", name=name).click()

    def open_history(self):
        self.page.locator("#tab-hands").click()
        self.press("Past ")

    def open_rules(self):
        self.open_tab("Table")
        self.page.locator("#panel-rules > summary").click()

    def open_form(self):
        """With every topic unfolded."""
        self.page.goto("/new/")
        self.page.locator(".topic").evaluate_all("all => all.forEach((each) => each.open = true)")

    def make_table(self, who="Only bots", game="classic", threshold=9, checked=(), **fields):
        """`game` is "classic", or the format of a game with blinds: by default Hold'em."""
        self.open_form()
        self.page.get_by_label(who, exact=True).check()
        if game == "classic":
            fields = {"rules": game, "threshold": threshold, "n_player": 6} | fields
        else:
            fields = {"format": game, "n_player": 6} | fields
        for name, value in fields.items():
            field = self.page.locator(f"[name={name}]")
            is_menu = field.evaluate("field => field.tagName") == "SELECT"
            (field.select_option if is_menu else field.fill)(str(value))
        for label in checked:
            self.page.get_by_label(label, exact=True).check()
        self.press("Create table")
        self.page.wait_for_url("**/tables/*/")
        return self.page.url.split("/")[-2]

    def start(self, seats_taken):
        # Start moves when the last seat is taken, and would ignore a press that began before.
        self.sees("#detail", f"{seats_taken} of ")
        self.press("Start")

    def step(self, times=1):
        step = self.page.get_by_role("button", name="Step")
        expect(step).to_be_enabled()
        step.evaluate("(button, times) => { while (times--) button.click() }", times)

    def log_in_to_admin(self):
        self.page.goto("/admin/")
        self.page.get_by_label("Username").fill("admin")
        self.page.get_by_label("Password").fill(ADMIN_PASSWORD)
        self.press("Log in")

    def cards(self, within):
        found = self.page.locator(f"{within} .card")
        return found.evaluate_all("cards => cards.map(card => card.dataset.card)")

    def lit_cards(self, within):
        found = self.page.locator(f"{within} .is-best")
        return set(found.evaluate_all("cards => cards.map(card => card.dataset.card)"))

    def sees(self, selector, text):
        expect(found := self.page.locator(selector)).to_contain_text(text)
        return found

    def was_told(self, text):
        """Since the last such check. A notice fades, so it may be gone from the page by now."""
        unread = "notices.splice(0).join('\\n')"
        wait_until(lambda: text in self.page.evaluate(unread), f"the notice {text!r}")

    def _note_console(self, message):
        if message.type in ("error", "warning"):
            self.errors.append(message.text)
