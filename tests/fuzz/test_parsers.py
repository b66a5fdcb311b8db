"""Cards, scripts, histories: each is refused with a reason, or is a sound game that is stored."""

import json
import re

import pytest

from games.engine import ALL_CARDS, CardError, evaluate, format_cards, parse_cards
from games.formats.exports import FORMATS
from games.formats.record import game_json
from games.formats.script import ScriptError, play_script
from games.formats.transcript import transcript
from games.management.plans import plan_script
from games.models import Game
from games.selectors.audit import audit
from games.selectors.history.exports import Export
from games.services.errors import RefusedError
from games.services.history.archive import Archive
from games.services.history.importing import Importer
from tests.formats.test_variants import ALL_SHOW, OMAHA_HANDS, limit_hand
from tests.fuzz.mutations import (
    NUMERALS,
    as_file,
    spoiled_json,
    spoiled_lines,
    spoiled_text,
    spoiled_value,
)
from tests.fuzz.rows import rolled_back
from tests.support.exports import exported
from tests.support.home_games import played_home_games
from tests.support.phh import CHECKED_DOWN, many, phh, replays
from tests.support.poker_now_writer import entries_of, is_dealt_at_poker_now
from tests.support.rooms import log, zipped
from tests.support.site import CASES

pytestmark = pytest.mark.long

SCRIPT = (CASES / "worked-example.jsonl").read_bytes()
# The bare script, and the same as `play --json` prints it, with seats and money.
SCRIPTS = [
    [json.loads(line) for line in SCRIPT.splitlines()],
    [game_json(game.record()) for game in play_script(SCRIPT)],
]
CALLED = "p3 cbr 6, p1 cc, p2 cc, " + CHECKED_DOWN.format("p1 cc, p2 cc, p3 cc")
SHOWN = f"{CALLED}, p1 sm AcAd, p2 sm, p3 sm -"
OTHER_WORDS = [
    *((r"\d+\.\d\d", amount) for amount in ("0", "0.01", "1", "12.50")),
    *(("checks|folds", verb) for verb in ("checks", "folds", "bets 1", "collected 1 from pot")),
    *(("calls|bets|raises to|collected", verb) for verb in ("calls", "bets", "raises to")),
    *(("(?:small|big) blind|straddle", blind) for blind in ("big blind", "straddle")),
    *(("P[1-6]", name) for name in ("P1", "P2")),
    ("second (?:run|board)", "second board"),
    ("second (?:run|board)", "second run"),
    ("(?:SECOND|FIRST) ", ""),
]
FIELDS = [
    {"players": ["Ann", "Ben", "Cy"], "seats": [2, 4, 6], "finishing_stacks": [112, 94, 94]},
    {"winnings": [17.5, 0, 0], "currency": "EUR", "antes": [0, 0, 1], "_dead_blinds": [0, 0, 1]},
    {"starting_stacks": [50.25, float("inf"), 6], "antes": [0, 0.5, 0], "min_bet": 2},
    {"variant": "NT", "ante_trimming_status": True, "hand": 7, "venue": "Home", "year": 2030},
    {"blinds_or_straddles": [1, 2, -2], "antes": [1, 1, 1], "starting_stacks": [6, 6, 6]},
]
HANDS = [
    *(path.read_text() for path in sorted(CASES.glob("*/*.phh"))),
    *(phh(SHOWN, **fields) for fields in FIELDS),
    phh(f"{CALLED}, p1 sm AcAd, p2 sm ????", dealt=["????", "Kc??", "????"]),
    phh(ALL_SHOW, variant="PO", dealt=OMAHA_HANDS),
    phh(
        ALL_SHOW,
        variant="NO5",
        dealt=[f"{hand}T{suit}" for hand, suit in zip(OMAHA_HANDS, "cdh", strict=True)],
    ),
    limit_hand(ALL_SHOW, "FO/8", dealt=OMAHA_HANDS, winnings=[1.5, 2.9, 1.5]),
    phh("p1 cc, p2 f, p3 cc, d db 6h7s9d", variant="NS", blinds_or_straddles=[0, 0, 2]),
]
TOML_VALUES = ["2030-01-31", "12:00:00", "{}", "[" * 300 + "]" * 300, "{" + "a." * 1500 + "a = 1}"]
# Storing takes twenty times as long as reading.
STORED_SHARE = 0.05


def test_cards(trials):
    for random in trials.seeds(4000):
        cards = random.sample(ALL_CARDS, random.randint(1, 8))
        words = [random.choice([str(card), card.classic]) for card in cards]
        text = spoiled_text(random, random.choice([" ", ",", ""]).join(words))
        with trials.of(text):
            try:
                read = parse_cards(text)
                assert len(set(read)) == len(read)
                assert parse_cards(format_cards(read)) == read
                assert set(evaluate(read).best_five) <= set(read)
                trials.outcomes["ranked"] += 1
            except CardError as refusal:
                assert_is_short(str(refusal))
                trials.outcomes["refused"] += 1
    trials.conclude("ranked", "refused")


@pytest.mark.django_db
def test_scripts(trials, tmp_path):
    for random in trials.seeds(700):
        games = random.choice(SCRIPTS)[random.choice([0, 0, 1]) :]
        lines, at = [json.dumps(game) for game in games], random.randrange(len(games))
        lines[at] = spoiled_json(random, games[at])
        text = "\n".join(lines)
        if random.random() < 0.2:  # a name is of use only if it is the same throughout
            text = "\n".join(map(json.dumps, games))
            text = text.replace('"Player 1"', spoiled_json(random, "Player 1"))
        content = as_file(random, spoiled_lines(random, text) if random.random() < 0.1 else text)
        with trials.of(content):
            try:
                records = [game.record() for game in play_script(content)]
            except ScriptError as refusal:
                assert_is_short(str(refusal))
                trials.outcomes["refused"] += 1
                continue
            for record in records:
                assert sum(player.net for player in record.players) == 0
                assert transcript(record).encode()
            is_stored = random.random() < STORED_SHARE
            if is_stored:
                store_script(content, tmp_path / "script", records)
            trials.outcomes["stored" if is_stored else "played"] += 1
    trials.conclude("refused", "played", "stored")


@pytest.mark.django_db
def test_phh(trials):
    try_histories(trials, 1000, lambda random: as_file(random, spoiled_phh(random)))


def poker_now_log(record):
    return log(entries_of(record))


def pokerstars_text(record):
    return exported("pokerstars", record, own_seat=record.players[0].seat)


@pytest.mark.django_db
@pytest.mark.parametrize("write", [poker_now_log, pokerstars_text])
def test_a_rooms_history(trials, write):
    records = list(filter(is_dealt_at_poker_now, played_home_games(60)))
    texts = [write(each) for each in records if each.setup.boards == 1 or write is poker_now_log]

    def spoiled(random):
        text = random.choice(texts)
        for _ in range(random.choice([1, 1, 2])):
            text = random.choice([spoiled_text, spoiled_lines, spoiled_bet])(random, text)
        content = as_file(random, text)
        if random.random() < 0.1:
            content, at = zipped({"hands": content}), random.randrange(400)
            content = content[:at] + random.randbytes(1) + content[at + 1 :]
        return content

    try_histories(trials, 500, spoiled)


def spoiled_bet(random, text):
    """One that can still be read, so that it reaches the engine."""
    old, new = random.choice(OTHER_WORDS)
    parts = re.split(f"({old})", text)
    if len(parts) > 1:
        parts[random.randrange(1, len(parts), 2)] = new
    return "".join(parts)


def try_histories(trials, count, make):
    for random in trials.seeds(count):
        content = make(random)
        with trials.of(content):
            hands = replays(content)
            assert hands, "a file gets at least one verdict"
            for hand in hands:
                assert bool(hand.error) != bool(hand.record)
                if hand.error:
                    assert_is_short(hand.error)
                else:
                    undecided = sum(pot.amount for pot in hand.record.pots if not pot.shares)
                    made = sum(each.net for each in hand.record.players) + undecided
                    is_overpaid = made > 0 and "the file" in "".join(hand.warnings)
                    assert made == -hand.record.rake or is_overpaid
                    json.dumps(hand.finishing_stacks, allow_nan=False)
            outcome = "played" if any(hand.record for hand in hands) else "refused"
            if outcome == "played" and random.random() < STORED_SHARE:
                store_hands(hands, name=spoiled_text(random, "hands.phh"))
                outcome = "stored"
            trials.outcomes[outcome] += 1
    trials.conclude("refused", "played", "stored")


def spoiled_phh(random):
    if random.random() < 0.1:
        name = random.choice([name for fields in FIELDS for name in fields])
        value = random.choice(random.choice([NUMERALS, TOML_VALUES]))
        return phh(SHOWN, **{name: None}) + f"{name} = {random.choice([value, f'[1, 2, {value}]'])}"
    if random.random() < 0.3:
        fields = {name: spoiled_value(random, each) for name, each in random.choice(FIELDS).items()}
        return phh(SHOWN, **dict(random.sample(list(fields.items()), random.choice([1, 1, 2]))))
    text = random.choice(HANDS) if random.random() < 0.8 else many(*random.sample(HANDS, 2))
    return random.choice([spoiled_text, spoiled_text, spoiled_lines])(random, text)


def assert_is_short(reason):
    assert 0 < len(reason) < 1000


@rolled_back()
def store_script(content, path, records):
    path.write_bytes(content)
    plan = plan_script(str(path))
    archive = Archive(table=plan.draft.table, strategy=plan.strategy)
    for game in plan.games:
        archive.add(game.record(), game.deck)
    archive.close()
    assert_stored(records)


@rolled_back()
def store_hands(hands, name):
    stored = [each.replay.record for each in Importer(name).store(hands) if each.is_stored]
    assert stored == [hand.record for hand in hands if hand.record]
    assert_stored(stored)


def assert_stored(records):
    assert audit() == []
    games = Game.objects.order_by("number").prefetch_related(*Game.RECORD_RELATIONS)
    assert [game.record().players for game in games] == [record.players for record in records]
    for name in FORMATS:
        try:
            text = "".join(Export(Game.objects.all(), name, seen=Game.record).text())
        except RefusedError:
            assert name in ("phh", "pokerstars")
        else:
            assert text.encode()
