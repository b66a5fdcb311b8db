"""Finds the hands that the site has already, whether it imported them or dealt them itself."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from django.db.models import Count

from games.engine import Viewer, seen_by
from games.formats.exported import phh_labels
from games.formats.phh.codes import GAMES
from games.formats.phh.identity import Identity, Labels, can_be_one_deal, cards_of, play_of
from games.formats.phh.reader import Replay
from games.models import Game, Table

_games = Game.objects.filter(table__is_being_deleted=False, finished_at__isnull=False)


class KnownHands:
    """The stored hands that could match one batch of replays. Hold the importer's lock."""

    def __init__(self, batch: Sequence[Replay]) -> None:
        identities = [each.identity for each in batch if each.identity]
        self._imported: dict[str | None, Counter[str]] = defaultdict(Counter)
        alike = _games.filter(fingerprint__in={each.fingerprint for each in identities})
        for row in alike.values("fingerprint", "known_cards").annotate(n=Count("pk")):
            self._imported[row["fingerprint"]][row["known_cards"]] = row["n"]
        self._originals = _exported_from_here([each.labels for each in identities])

    def has(self, identity: Identity, occurrence: int) -> bool:
        alike = self._imported[identity.fingerprint]
        copies = sum(n for cards, n in alike.items() if can_be_one_deal(cards, identity.cards))
        originals = self._originals.get(frozenset(identity.labels.items()), [])
        return copies >= occurrence or any(_is_copy(identity, game) for game in originals)

    def add(self, identity: Identity) -> None:
        self._imported[identity.fingerprint][identity.cards] += 1


def _exported_from_here(labels: Sequence[Labels]) -> dict[frozenset[tuple[str, str]], list[Game]]:
    """Finds the games to which our own PHH export gives these labels, grouped by their labels."""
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
    found = defaultdict(list)
    whole = _games.select_related("table").prefetch_related(*Game.RECORD_RELATIONS)
    for pk, game in whole.in_bulk(labelled).items():
        found[labelled[pk]].append(game)
    return found


def _is_copy(identity: Identity, game: Game) -> bool:
    """Compares public cards only. Otherwise an upload could test a guess at a hidden hand."""
    public = seen_by(Viewer(open_cards=game.open_cards), game.record())
    is_same_play = identity.fingerprint.startswith(play_of(public))
    return is_same_play and can_be_one_deal(cards_of(public), identity.cards)
