"""The roles that routes.txt and messages.txt have a column for, and the reading of those tables.

stranger   has no cookie and no token
watcher    has a guest's cookie, and no seat
player     has a seat
host       made the table, and has no seat
admin      is a watcher who is logged in to the admin, and may do everything there
staff      is a watcher who is logged in to the admin, and has no permission
elsewhere  is another site's page, whose requests the browser sends with the player's cookie
"""

import re
from pathlib import Path

ROLES = ["stranger", "watcher", "player", "host", "admin", "staff", "elsewhere"]


def read_rows(name):
    """Each row's cells by their headings. Two spaces or more part one cell from the next."""
    lines = Path(__file__).with_name(name).read_text().splitlines()
    headings, *rows = (re.split(r"  +", line) for line in lines if line and line[0] != "#")
    return [dict(zip(headings, row, strict=False)) for row in rows]


def foreign_origins(host, port):
    """What may come as Origin from a page that is not http://host:port. None leaves it out."""
    return [
        f"http://{host}:{port + 1}",  # first, since a browser sends it even a SameSite cookie
        "http://elsewhere.example",
        f"https://{host}:{port}",
        f"http://{host}.elsewhere.example:{port}",
        "null",
        None,
    ]


ROUTES = read_rows("routes.txt")
MESSAGES = read_rows("messages.txt")
TOURNAMENT_MESSAGES = read_rows("tournament_messages.txt")
# It needs a running dealer, so it is tried on the server that the messages go to.
HEALTH = next(row for row in ROUTES if row["request"] == "GET /healthz")
