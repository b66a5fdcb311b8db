"""Gives one guest some sessions to review, and a great many hands to search.

`benchmarks.study` runs it with `pokersite shell`.
"""

import json
from pathlib import Path

from django.conf import settings
from django.test import Client

from benchmarks.stocked_site import play
from games.management.plans import terminal_draft
from games.models import Player
from games.services.players.guests import add_browser

SESSIONS = (("holdem", 6), ("holdem", 2), ("omaha", 2), ("classic", 3))
HANDS_A_SESSION, HANDS_A_TABLE = 100, 1000


def main(n_hands: int) -> None:
    guest = Player.objects.create(name="Student", kind=Player.Kind.GUEST)

    def sit(rules: str, n_player: int, n_games: int, seed: int) -> str:
        draft = terminal_draft(rules=rules, n_player=n_player, n_games=n_games, money=10**6)
        table = play(draft, seed)
        table.seats.filter(number=1).update(player=guest)
        return f"{table.get_absolute_url()}review/"

    reviews = {f"{rules} for {n}": sit(rules, n, HANDS_A_SESSION, 0) for rules, n in SESSIONS}
    for seed in range(n_hands // HANDS_A_TABLE):
        sit("holdem", 2, HANDS_A_TABLE, seed)
    browser = Client()
    add_browser(guest, session := browser.session)
    session.save()
    cookies = {name: cookie.value for name, cookie in browser.cookies.items()}
    report = json.dumps({"cookies": cookies, "reviews": reviews})
    (Path(settings.DATA_DIR) / "student.json").write_text(report)
