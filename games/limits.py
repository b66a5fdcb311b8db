"""How much one client may ask of the site. docs/reference/limits.md explains the limits.

They are set so that a class of forty fits behind one address.
"""

from typing import NamedTuple

KIB, MIB = 2**10, 2**20


class Rate(NamedTuple):
    a_second: float
    at_once: int


class Quota(NamedTuple):
    most: int
    minutes: int


# Sizes and buffers, which always hold.
BODY_BYTES = 64 * KIB
UPLOAD_BYTES = 16 * MIB
UPLOADS_AT_ONCE = 8
UPLOAD_BYTES_A_SECOND = 20_000  # a slower upload loses its place, if another needs it
IMPORTED_HANDS = 100_000
MESSAGE_CHARACTERS = 4096
MESSAGE_BYTES = 128 * KIB
UNHANDLED_MESSAGES = 4
UNSENT_BYTES_TO_SKIP = 256 * KIB
UNSENT_BYTES_TO_DROP = 1 * MIB
CONTROL_FRAMES = Rate(50, 500)
PLAYERS_A_TABLE = 200
REQUESTS_A_TABLE = 20
REQUESTS_A_TOURNAMENT = 100
REQUESTS_A_CLUB = 50
MEMBERS_A_CLUB = 500
SETUPS_A_CLUB = 20
SEASONS_A_CLUB = 200
CLUBS_AN_OWNER = 50
CODES_A_PLAYER = 5
ACTIONS_A_ROUND = 250
EQUITY_QUERY_CHARACTERS = 7500  # within the 8 KB that proxies allow a request's first line
REMEMBERED_CLIENTS = 10_000

# The log shows this much of a table's id: enough to find the table in the admin, not to open it.
SHORT_ID_LENGTH = 6

# The room that tables of bots leave for people: the smaller of these two.
FREE_DISK_BYTES = 1024 * MIB
FREE_DISK_SHARE = 0.25

# Patience, in seconds.
REQUEST_SECONDS = 30
UPLOAD_SECONDS = 600
UPLOAD_GRACE_SECONDS = 5
IMPORT_SECONDS = 1800
UPLOAD_PASS_SECONDS = 24 * 60 * 60
STALLED_DOWNLOAD_SECONDS = 60
STALLED_SOCKET_SECONDS = 5
LINGER_SECONDS = 5
EQUITY_SECONDS = 20
RETRY_SECONDS = 5
GOODBYE_SECONDS = 2

# For each client. POKERSITE_RATE_LIMITS=off lifts all that follow.
CONNECTIONS = 1000
REQUESTS_AT_ONCE = 4
DOWNLOADS_AT_ONCE = 2
WAITING_REQUESTS = 2500
SOCKETS = 500
SOCKETS_OPENING_AT_ONCE = 4
COMMANDS_AT_ONCE = 4
NEW_SOCKETS = Rate(20, 1000)
CLIENT_MESSAGES = Rate(100, 1000)
GUESTS = Quota(400, minutes=60)
TABLES = Quota(400, minutes=60)
CLUBS = Quota(100, minutes=60)
UPLOAD_MEGABYTES = Quota(200, minutes=24 * 60)
UNFINISHED_TABLES = 250
BOT_MOVES = Quota(2_000_000, minutes=24 * 60)
REVIEWED_HANDS = Quota(30_000, minutes=60)
LOGINS = Quota(10, minutes=5)
EQUITY_QUESTIONS = Quota(2000, minutes=10)
WRONG_CODES = Quota(30, minutes=10)

# For each socket.
MESSAGES = Rate(20, 200)
CROWDED_MESSAGE_COST = 20
REFUSED_MESSAGES = Rate(1, 100)

# For each guest.
SESSIONS_A_TABLE = 100
