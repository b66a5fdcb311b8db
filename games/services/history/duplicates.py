"""Finds the hands that the site has already, whether it imported them or dealt them itself."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence

from django.db.models import QuerySet

from games.engine import Viewer, seen_by
from games.formats.exported import hand_id, is_our_hand_id, phh_labels
from games.formats.phh.codes import GAMES
from games.formats.reading.hand import Labels
from games.formats.reading.identity import Identity, can_be_one_deal, cards_of, play_of
from games.formats.reading.replay import Replay
from games.models import Game, Table
from games.services.fast_sql import execute, placeholders

_Key = frozenset[tuple[str, str]]
_games = Game.objects.filter(table__is_being_deleted=False, finished_at__isnull=False)
_ALIKE = """
    SELECT fingerprint, known_cards, open_cards, table_id, COUNT(*) FROM games_game
    WHERE fingerprint IN ({}) GROUP BY 1, 2, 3, 4
"""


class ImportedHands:
    """The hands at the tables `among` that could match a batch. Hold the importer's lock."""

    def __init__(self, batch: Sequence[Replay], among: QuerySet[Table]) -> None:
        self._cards: dict[str, Counter[str]] = defaultdict(Counter)
        self._tables: dict[str, str] = {}
        wanted = list({each.identity.fingerprint for each in batch if each.identity})
        if not (rows := wanted and execute(_ALIKE.format(placeholders(wanted)), wanted)):
            return
        alike = among.filter(pk__in={row[3] for row in rows}, is_being_deleted=False)
        tables = set(alike.values_list("pk", flat=True))
        for fingerprint, cards, is_open, table_id, n in rows:
            if table_id in tables:
                # Hidden cards are not compared, or an upload could test a guess at them.
                self._cards[fingerprint][cards if is_open else ""] += n
                self._tables[fingerprint] = table_id

    def has(self, identity: Identity, occurrence: int) -> bool:
        alike = self._cards[identity.fingerprint].items()
        copies = sum(n for cards, n in alike if not cards or can_be_one_deal(cards, identity.cards))
        return copies >= occurrence

    def table_of(self, identity: Identity) -> str | None:
        """The id of a table at which this hand was imported."""
        return self._tables.get(identity.fingerprint)

    def add(self, identity: Identity) -> None:
        self._cards[identity.fingerprint][identity.cards] += 1


class ExportedHands:
    """The games at the tables `among` of which some replays could be our own exports."""

    def __init__(self, replays: Sequence[Replay], among: QuerySet[Table]) -> None:
        labels = [each.identity.labels for each in replays if each.identity]
        labelled = _exported_as_phh(labels) | _exported_as_pokerstars(labels)
        self._games: dict[_Key, list[Game]] = defaultdict(list)
        whole = _games.filter(table__in=among).prefetch_related("table", *Game.RECORD_RELATIONS)
        for pk, game in whole.in_bulk(labelled).items():
            self._games[labelled[pk]].append(game)

    def has(self, identity: Identity) -> bool:
        originals = self._games.get(frozenset(identity.labels.items()), [])
        return any(_is_copy(identity, game) for game in originals)


def _exported_as_phh(labels: Sequence[Labels]) -> dict[int, _Key]:
    """By id, the games to which our own PHH export gives any of these labels."""
    wanted = {frozenset(each.items()) for each in labels}
    names = {each["table"] for each in labels if "\0" not in each.get("table", "\0")}
    hands = (each.get("hand", "") for each in labels)
    numbers = {int(hand) for hand in hands if hand.isdecimal() and len(hand) < 10}
    candidates = _games.filter(table__name__in=names, number__in=numbers, rules__in=list(GAMES))
    columns = ("pk", "table__name", "table__origin", "number", "started_at")
    labelled = {}
    for pk, name, origin, number, at in candidates.values_list(*columns):
        written = phh_labels(name, number, None if origin == Table.Origin.IMPORTED else at)
        if (key := frozenset((field, str(each)) for field, each in written.items())) in wanted:
            labelled[pk] = key
    return labelled


def _exported_as_pokerstars(labels: Sequence[Labels]) -> dict[int, _Key]:
    """The same for PokerStars text, in which each table has its own range of hand numbers."""
    ours = [each for each in labels if is_our_hand_id(each.get("hand", ""))]
    if not ours:
        return {}
    ranges = sorted((hand_id(pk, 0), pk) for pk in Table.objects.values_list("pk", flat=True))
    wanted: dict[str, dict[int, _Key]] = defaultdict(dict)
    for each in ours:
        if place := bisect_left(ranges, (int(each["hand"]), "")):
            first, table_id = ranges[place - 1]
            if (number := int(each["hand"]) - first) < 2**31:
                wanted[table_id][number] = frozenset(each.items())
    return {
        pk: keys[number]
        for table_id, keys in wanted.items()
        for pk, number in _games.filter(table=table_id, number__in=keys).values_list("pk", "number")
    }


def _is_copy(identity: Identity, game: Game) -> bool:
    """Compares public cards only. Otherwise an upload could test a guess at a hidden hand."""
    if game.rules not in GAMES:
        return False
    public = seen_by(Viewer(open_cards=game.open_cards), game.record())
    is_same_play = identity.fingerprint.startswith(play_of(public))
    return is_same_play and can_be_one_deal(cards_of(public), identity.cards)
