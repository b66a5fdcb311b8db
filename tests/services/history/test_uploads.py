"""Private imports: nights, copies, and whose cards are whose."""

import io
from datetime import timedelta

import pytest
from django.core.management import call_command

from games.engine import seen_by
from games.models import Game, Player, Table, Tally
from games.selectors.audit import audit
from games.selectors.history.games import viewer_in
from games.services.errors import InvalidError
from games.services.history.uploads import import_files
from tests.support.clubhouse import Clubhouse
from tests.support.phh import phh
from tests.support.rooms import EVENING, WALK, log, logged, stars, zipped
from tests.support.site import CASES

pytestmark = pytest.mark.django_db

CASH = (CASES / "imports" / "poker-now-cash.csv").read_text()


def person(name):
    return Player.objects.create(name=name, kind="guest")


def reports(owner, *contents, **options):
    files = [
        ("file", io.BytesIO(each if isinstance(each, bytes) else each.encode()))
        for each in contents
    ]
    return import_files(files, owner=owner, **options)


def upload(owner, *contents, **options):
    *_, report = reports(owner, *contents, **options)
    return report


def night_of(saver, cards, n_hands):
    """The saver shows one card after the first hand, which tells who they are."""
    play, shows = f"Your hand is {cards}; {WALK}", f"{saver} shows a {cards[:2]}."
    return log(*(logged(play, number=n, after=shows * (n == 1)) for n in range(1, n_hands + 1)))


def cards_seen_by(player):
    return [
        [
            each.name
            for each in seen_by(
                viewer_in(player and player.pk, game.table, game), game.record()
            ).players
            if each.hand
        ]
        for game in Game.objects.order_by("number")
    ]


def test_each_log_is_a_night_with_its_date_and_players_keep_their_ids():
    later, made = EVENING + timedelta(days=7), []
    renamed = log(
        logged(WALK),
        [each.replace("Ann", '"Annie @ id-A"') for each in logged(WALK, number=2)],
        at=later,
    )
    files = zipped({"a.csv": CASH, "b.csv": renamed.replace("id-Ann", "id-A")})
    report = upload(person("Host"), files, phh("p3 f, p1 f"), on_table=made.append)
    assert (+report.counts, report.tables) == ({"stored": 5}, made)
    first, second, _ = (Table.objects.get(pk=each.pk) for each in made)
    assert (first.name, second.name) == ("Poker Now, 2 Jan 2026", "Poker Now, 9 Jan 2026")
    assert second.created_at.date() == second.finished_at.date() == later.date()
    assert {each.seat.player.source_id: each.net_cents for each in second.tallies.all()} == {
        "poker_now:id-A": -200,
        "poker_now:id-Ben": 200,
        "poker_now:id-Cy": 0,
    }
    assert audit() == []


def test_two_members_logs_count_once_and_neither_sees_the_others_cards():
    ann, cy = person("Ann"), person("Cy")
    upload(ann, night_of("Ann", "7c, 2d", 2))
    report = upload(cy, night_of("Cy", "Qc, Qd", 3), among=Table.objects.all())
    assert +report.counts == {"known": 2, "stored": 1}
    assert Table.objects.get().game_number == 3
    assert sorted(Tally.objects.values_list("games", "net_cents")) == [(3, -300), (3, 0), (3, 300)]
    assert cards_seen_by(ann) == [["Ann"], ["Ann"], []]
    assert cards_seen_by(cy) == [[], [], ["Cy"]]
    assert cards_seen_by(None) == cards_seen_by(person("Di")) == [[], [], []]
    assert audit() == []


def test_a_log_that_began_long_before_the_stored_one_joins_its_night():
    ann, hands = person("Ann"), [logged(WALK, (100 - n, 100, 100), number=n + 1) for n in range(9)]
    header, *rows = log(*hands).splitlines(keepends=True)
    upload(ann, "".join([header, *rows[: 2 * len(hands[0])]]))
    assert +upload(ann, log(*hands), batch_size=2).counts == {"stored": 7, "known": 2}
    assert Table.objects.get().game_number == 9


def test_each_format_has_a_table_of_its_own():
    walk = (
        "Ann: posts small blind $1; Ben: posts big blind $2; Ann: folds; Ben collected $3 from pot"
    )
    hands = [stars(walk), phh("p3 f, p1 f"), stars(walk, number=8)]
    assert [each.game_number for each in upload(person("Ann"), *hands).tables] == [2, 1]


def test_an_export_of_somebody_elses_private_hands_is_stored():
    (table,) = upload(person("Ann"), log(logged(WALK))).tables
    call_command("export_hands", table.pk, "--format", "pokerstars", stdout=(text := io.StringIO()))
    assert +upload(person("Ben"), text.getvalue()).counts == {"stored": 1}


def test_no_page_or_download_has_the_importers_cards(admin_client):
    (table,) = upload(person("Ann"), night_of("Ann", "7c, 2d", 1)).tables
    club = Clubhouse("Ben")
    Table.objects.update(club=club.id)
    game, path, client = Game.objects.get(), f"/tables/{table.pk}", club.browser("Ben")
    assert "2d" in game.hands.get(seat__name="Ann").cards
    pages = [client.get(f"{path}/{each}") for each in ("games/", "games/1/", "standings/")]
    pages += [
        client.get(f"/api{path}/games/"),
        admin_client.get(f"/admin/games/game/{game.pk}/change/"),
    ]
    for page in pages:
        assert page.status_code == 200
        assert not any(each in page.text for each in ('"2d"', "two of diamonds", "7c 2d"))


def test_a_strangers_copy_is_their_own_and_tests_no_guess_at_hidden_cards():
    ann, ben = person("Ann"), person("Ben")
    assert [upload(each, CASH).counts["stored"] for each in (ann, ben, ann)] == [2, 2, 0]
    upload(ann, phh("p3 f, p1 f", hand=1))
    guess = phh("p3 f, p1 f", hand=1, dealt=["2c3c", "????", "????"])
    assert +upload(ben, guess, among=ann.hosted_tables.all()).counts == {"known": 1}


def test_our_own_pokerstars_export_is_known_here():
    ann, text = person("Ann"), io.StringIO()
    (table,) = upload(ann, log(logged(WALK))).tables
    call_command("export_hands", table.pk, "--format", "pokerstars", stdout=text)
    assert +upload(ann, text.getvalue()).counts == {"known": 1}


def test_progress_is_reported_as_batches_are_stored():
    nights = [log(logged(WALK), at=EVENING + timedelta(days=day)) for day in range(5)]
    in_twos = reports(person("Ann"), *nights, batch_size=2)
    seen = [(round(each.progress, 1), Game.objects.count()) for each in in_twos]
    assert seen == [(0.4, 2), (0.8, 4), (1, 5)]


def test_zips_count_as_unpacked_and_are_refused_before_anything_is_stored():
    half = zipped({"a.csv": CASH + "\n" * 2**19})
    with pytest.raises(InvalidError, match="at most 1 MB"):
        reports(person("Ann"), half, half, megabytes=1)
