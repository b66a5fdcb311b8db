from playwright.sync_api import expect

from tests.support.site import ADMIN_PASSWORD

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
BY_HAND = 1000  # a pace at which only the Step button moves the table


class Visitor:
    def __init__(self, context):
        self.page = context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_console)

    def press(self, name):
        self.page.get_by_role("button", name=name).click()

    def open_tab(self, name):
        self.page.get_by_role("tab", name=name).click()

    def make_table(self, threshold=9, **fields):
        self.page.goto("/")
        self.page.get_by_text("Options").click()
        self.page.select_option("[name=threshold]", str(threshold))
        for name, value in fields.items():
            self.page.fill(f"[name={name}]", str(value))
        self.press("Create table")
        self.page.wait_for_url("**/tables/*/")
        return self.page.url.split("/")[-2]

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

    def sees(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)

    def _note_console(self, message):
        if message.type in ("error", "warning"):
            self.errors.append(message.text)
