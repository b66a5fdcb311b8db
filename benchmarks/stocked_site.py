"""Fills a data folder with games, and says which pages to time and how many queries each makes.

`benchmarks.history` and `benchmarks.exporting` run it with `pokersite shell`.
"""

import json
from itertools import count
from pathlib import Path
from random import Random

from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games import engine
from games.bots import bot_for, play_game
from games.management.plans import plan_bots, terminal_draft
from games.models import Game, Player, Table
from games.services.history.archive import Archive
from games.services.tables.settings import Draft

GAMES_AT_A_SHORT_TABLE = 10
THE_REGULAR_SITS_AT_EVERY = 10


def play(draft: Draft, seed: int) -> Table:
    archive = Archive(table=draft.table, strategy="standard")
    for game in plan_bots(draft, seed).games:
        archive.add(game.record(), game.deck)
    table = archive.close()
    assert table
    return table


def stock(n_games: int) -> None:
    """Half at one classic table, and half at short Hold'em ones. One guest plays at many."""
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA synchronous=OFF")
    regular = Player.objects.create(name="Regular", kind=Player.Kind.GUEST)
    long_ = terminal_draft(name="Long", n_player=3, n_games=n_games // 2, money=10**6)
    draft, to_play = long_, n_games
    for seed in count():
        table = play(draft, seed)
        if seed % THE_REGULAR_SITS_AT_EVERY == 0:
            table.seats.filter(number=1).update(player=regular)
        if not (to_play := to_play - table.game_number):
            break
        n_short = min(to_play, GAMES_AT_A_SHORT_TABLE)
        draft = terminal_draft(rules="holdem", n_player=3, n_games=n_short)


def stock_one_table(n_hands: int) -> None:
    """Six bots play every hand with the usual stack, drawn from a bank that none can empty."""
    draft = terminal_draft(rules="holdem", n_player=6, n_games=n_hands, money=10**7)
    rules, random, setup = draft.table.engine_rules(), Random(1), None
    archive = Archive(table=draft.table, strategy="standard")
    banks = dict.fromkeys(range(1, 7), 10**7)
    players = [engine.Player(seat, f"Player {seat}", rules.usual_stack) for seat in banks]
    bots = {seat: bot_for(rules) for seat in banks}
    for number in range(1, n_hands + 1):
        game = rules.next_game(players, rules.shuffled_deck(random), number=number, last=setup)
        play_game(game, bots)
        record, setup = game.record(), game.setup
        banked = [
            each._replace(money_before=banks[each.seat], money=banks[each.seat] + each.net)
            for each in record.players
        ]
        banks = {each.seat: each.money for each in banked}
        archive.add(record._replace(players=tuple(banked)), game.deck)
    archive.close()


def pages() -> dict[str, str]:
    table = Table.objects.get(name="Long")
    regular = Player.objects.get(name="Regular").pk
    at, games = table.get_absolute_url(), "/admin/games/game/"
    return {
        "lobby": "/",
        "table": at,
        "games": f"{at}games/",
        "earliest games": f"{at}games/?from=25",
        "replay": f"{at}games/12/",
        "standings": f"{at}standings/",
        "player at a table": f"{at}stays/{table.seats.get(player=regular).pk}/",
        "player": f"/players/{regular}/",
        "admin: front page": "/admin/",
        "admin: games": games,
        "admin: by rules": f"{games}?rules=classic",
        "admin: by player": f"{games}?player={regular}",
        "admin: by name": f"{games}?q=Player+2",
        "admin: by date": f"{games}?since=2000-01-01&until=2100-01-01",
        "admin: by pot": f"{games}?least_pot=10&most_pot=20",
        "admin: by winning hand": f"{games}?winning_hand=7",
        "admin: game": f"{games}{table.games.get(number=12).pk}/change/",
        "admin: rounds": "/admin/games/round/",
        "admin: tables": "/admin/games/table/",
        "admin: table": f"/admin/games/table/{table.pk}/change/",
        "admin: players": "/admin/games/player/",
        "admin: player": f"/admin/games/player/{regular}/change/",
    }


def main(n_games: int) -> None:
    if not Game.objects.exists():
        stock(n_games)
    admin, _ = User.objects.get_or_create(username="admin", is_staff=True, is_superuser=True)
    client, found = Client(headers={"Host": "127.0.0.1"}), {}
    client.force_login(admin)
    for name, path in pages().items():
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200, path
        found[name] = {"path": path, "queries": len(queries)}
    cookies = {name: cookie.value for name, cookie in client.cookies.items()}
    report = json.dumps({"cookies": cookies, "pages": found})
    (Path(settings.DATA_DIR) / "pages.json").write_text(report)
