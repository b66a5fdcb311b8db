"""Asks a site everything that its users can, through HTTP, sockets and commands alone.

The release's answers are in tests/cases/sites/released. Each is filed under its question, which is
"WHO PATH" for a request and "pokersite ..." for a command. <Name> stands for that table's id.
"""

import json
import lzma
import re
from html.parser import HTMLParser

from tests.support.site import CASES, wait_until

FOLDER = CASES / "sites" / "released"


def load(name):
    return json.loads(lzma.decompress((FOLDER / f"{name}.json.xz").read_bytes()))


def write_backup(path):
    """The backup that the release made. It is also a database that the release could open."""
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(lzma.decompress((FOLDER / "backup.sqlite3.xz").read_bytes()))
    return path


class Asker:
    def __init__(self, site, tables, cookies):
        self._site, self._tables, self._cookies = site, tables, cookies

    def ask_all(self, questions):
        return {question: self.ask(question) for question in questions}

    def ask(self, question):
        question = re.sub("<(.+)>", lambda label: self._tables[label[1]], question)
        if question.startswith("pokersite "):
            done = self._site.run(*question.split()[1:])
            return {"status": done.returncode, "text": done.stdout}
        who, path = question.rsplit(" ", 1)
        self._site.http.cookies.clear()
        response = self._site.http.get(path, headers=self._headers_of(who))
        answer, kind = {"status": response.status_code}, response.headers["Content-Type"]
        if kind.startswith("text/html"):
            return answer | {"page": text_of(response.text)}
        if kind.startswith("application/json") and "Content-Disposition" not in response.headers:
            return answer | {"json": response.json()}
        return answer | {"text": response.content.decode()}

    def play_on(self, label):
        """The players stay in as cheaply as they can to the end. Returns each turn's view."""
        seen = {}

        def next_turn():
            for who in ("Ann", "Ben"):
                view = self.ask(f"{who} /api/tables/<{label}>/")["json"]
                turn = view["you"]["turn"]
                if view["table"]["status"] == "finished" or (turn and turn not in seen):
                    return who, turn
            return None

        while True:
            who, turn = wait_until(next_turn, "a player's turn")
            if not turn:
                return list(seen.values())
            with self._site.socket(self._tables[label], self._headers_of(who)) as socket:
                update = socket.next_of("update")
                seen[turn] = {"you": update["you"], "table": update["table"]}
                action, sizes = list(update["you"]["legal"].items())[1]
                socket.send("act", turn=turn, action=action, amount=sizes.get("min"))
                while socket.next_of("update")["you"]["turn"] == turn:
                    pass

    def _headers_of(self, who):
        if who in self._cookies:
            return {"Cookie": self._cookies[who]}
        return {} if who == "spectator" else {"Authorization": f"Bearer token-of-{who.lower()}"}


def text_of(page):
    """What a reader sees, with each card as its name in brackets."""
    reader = _Reader()
    reader.feed(page)
    return re.sub(r"[\s\u2066\u2069]+", " ", " ".join(reader.pieces)).strip()


class _Reader(HTMLParser):
    UNREAD = ("head", "script", "style", "template", "select")

    def __init__(self):
        super().__init__()
        self.pieces, self._skip_to = [], None

    def handle_starttag(self, tag, attributes):
        if self._skip_to:
            return
        label = dict(attributes).get("aria-label") or ""
        if re.fullmatch(r"\w+ of (clubs|diamonds|hearts|spades)", label):
            self.pieces.append(f"[{label}]")
            self._skip_to = tag
        elif tag in self.UNREAD:
            self._skip_to = tag

    def handle_endtag(self, tag):
        if tag == self._skip_to:
            self._skip_to = None

    def handle_data(self, data):
        if not self._skip_to:
            self.pieces.append(data)
