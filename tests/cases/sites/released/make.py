"""Has the last release fill a site, and saves its backup and its answers.

    python -m tests.cases.sites.released.make

Tables get new ids each time, so the files that it writes belong together.
"""

import json
import lzma
import tempfile
from pathlib import Path

from tests.released.answers import FOLDER, Asker
from tests.support.released import check_out, output_of
from tests.support.site import CASES, Site

FORMATS = ["phh", "pokerstars", "json", "csv", "transcript"]
COMMANDS = [
    ["play", 4, 4, "--seed=1"],
    ["play", 3, 2, "--seed=2", "--fixed-bet=2"],
    ["play", 5, 5, "--seed=3", "--rules=holdem", "--money=30"],
    ["play", "--script", CASES / "worked-example.jsonl"],
    ["import_hands", FOLDER / "cents.phhs"],
    ["import_hands", CASES / "legal"],
    ["arena", "caller", "random", "--games=4", "--seed=1", "--workers=1", "--save"],
    [
        "arena",
        "shark",
        "maniac",
        "--rules=holdem",
        "--games=6",
        "--seed=2",
        "--workers=1",
        "--save",
    ],
]


def fill(site):
    """Returns the cookies of two browsers."""
    for command in COMMANDS:
        output_of(site, *command)
    site.serve("--no-demo")  # which stores the key that signs the cookies
    site.kill()
    evenings = f"import runpy; runpy.run_path({str(FOLDER / 'evenings.py')!r})"
    return json.loads(output_of(site, "shell", "--no-imports", "-c", evenings))


def about_table(site, table_id, label, has_people):
    api, pages = f"/api/tables/<{label}>", f"/tables/<{label}>"
    games = site.query(f"select number from games_game where table_id = '{table_id}' order by 1")
    stays = site.query(f"select id from games_seat where table_id = '{table_id}' order by 1")
    browser = "Ann's browser" if has_people else "spectator"  # a page goes by the cookie alone
    for who in ["spectator", *(["Ann", "Ben", "Host"] if has_people else [])]:
        yield from (f"{who} {api}/{part}" for part in ("", "games/", "ledger/", "chat/"))
    for who in ["spectator", *(["Ben"] if has_people else [])]:
        yield from (f"{who} {api}/export/?format={name}" for name in FORMATS)
    yield f"{browser} {api}/export/?format=json&game=2"
    for who in ("spectator", browser):
        yield f"{who} {pages}/games/"
        yield f"{who} {pages}/games/1/"
    yield from (f"{browser} {pages}/games/{number}/" for (number,) in games[1:4])
    yield f"{browser} {pages}/standings/"
    yield from (f"{browser} {pages}/stays/{pk}/" for (pk,) in stays[:2])
    yield f"admin /admin/games/table/<{label}>/change/"


def questions(site, tables):
    yield "pokersite audit"
    yield "pokersite export_hands --format json"
    yield from (f"pokersite export_hands <Cash> --format {name}" for name in ("phh", "csv"))
    for name in ("pokerstars", "transcript"):
        yield f"pokersite export_hands <Hold'em, open> --format {name}"
    for label, table_id in tables.items():
        [(host,)] = site.query(f"select host_id from games_table where id = '{table_id}'")
        yield from about_table(site, table_id, label, has_people=bool(host))
    for (pk,) in site.query("select id from games_player where name in ('Ann', 'Ben', 'shark')"):
        yield from (f"{who} /players/{pk}/" for who in ("spectator", "Ann's browser"))
        yield f"admin /admin/games/player/{pk}/change/"
    yield from (f"spectator /arena/{run}" for run in ("", "1/", "2/"))
    for model in ("game", "round", "table", "player", "arenarun"):
        yield f"admin /admin/games/{model}/"
    for (pk,) in site.query("select id from games_game where number = 1 and finished_at not null"):
        yield f"admin /admin/games/game/{pk}/change/"
        [(last,)] = site.query(f"select max(id) from games_round where game_id = {pk}")
        yield f"admin /admin/games/round/{last}/change/"


def answers_of(site, cookies):
    tables = {}
    for table_id, name in site.query("select id, name from games_table order by created_at"):
        tables[f"{name} {len(tables) + 1}" if name == "Terminal table" else name] = table_id
    running = [label for label in tables if label.endswith("running")]
    afterwards = [
        f"{who} /api/tables/<{label}>/{part}"
        for label in running
        for who in ("spectator", "Ann")
        for part in ("", "games/", "ledger/")
    ]
    site.serve("--no-demo")
    asker = Asker(site, tables, cookies)
    return {
        "tables": tables,
        "cookies": cookies,
        "answers": asker.ask_all(dict.fromkeys(questions(site, tables))),
        "turns": {label: asker.play_on(label) for label in running},
        "afterwards": asker.ask_all([*afterwards, "pokersite audit"]),
    }


def save(name, content):
    (FOLDER / f"{name}.xz").write_bytes(lzma.compress(content, preset=9))


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with Site(folder / "data", check_out(folder / "release")) as site:
            cookies = fill(site)
            output_of(site, "backup", folder / "backup")
            save("backup.sqlite3", (folder / "backup").read_bytes())
            save("answers.json", json.dumps(answers_of(site, cookies), indent=1).encode())


if __name__ == "__main__":
    main()
