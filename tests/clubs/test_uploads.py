"""The upload page, and the names in a club's imported nights."""

import gc
import re
import weakref
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from games import limits
from games.models import Game, Table, Upload
from games.selectors.audit import audit
from games.selectors.clubs.leaderboard import books_of, debts
from games.selectors.players.visibility import may_review
from games.services.clubs import bringing
from games.services.errors import RefusedError
from tests.formats.test_poker_now import KINDS as LOG_KINDS
from tests.formats.test_pokerstars_text import ALL_IN, SHOWN
from tests.formats.test_pokerstars_text import KINDS as STARS_KINDS
from tests.support.clubhouse import Clubhouse
from tests.support.rooms import EVENING, WALK, log, logged, stars, zipped

pytestmark = pytest.mark.django_db

STARS_WALK = (
    "Ann: posts small blind $1; Ben: posts big blind $2; *** HOLE CARDS ***; Cy: folds; "
    "Ann: folds; Uncalled bet ($1) returned to Ben; Ben collected $2 from pot"
)


def night(hands=1, weeks=0):
    """Ben wins a dollar from Ann in each hand."""
    walks = [logged(WALK, (100 - n, 100 + n, 100), number=n + 1) for n in range(hands)]
    return log(*walks, at=EVENING + timedelta(weeks=weeks))


def upload(browser, content, club=None):
    file = SimpleUploadedFile(
        "log.csv", content if isinstance(content, bytes) else content.encode()
    )
    return browser.post("/imports/", {"hands": file, "club": club.id if club else ""}, follow=True)


def proposals(club):
    page = club.page("Host", "names/")
    names = {member.pk: member.name for member in page.context["members"]}
    return {alias.name: names.get(member) for alias, member in page.context["proposals"]}


def accept_proposals(club):
    proposed = club.page("Host", "names/").context["proposals"]
    club.do("Host", "match", **{str(alias.pk): member or "nobody" for alias, member in proposed})


def test_anybody_can_upload_and_only_they_find_and_delete_it():
    browser, stranger = Client(), Client()
    assert "2 hands imported" in upload(browser, night(2)).text
    assert "2 there already" in upload(browser, night(2)).text
    table = Table.objects.get()
    assert [table.pk in each.get("/imports/").text for each in (browser, stranger)] == [True, False]
    assert stranger.post(f"/imports/{table.pk}/delete/").status_code == 403
    browser.post(f"/imports/{table.pk}/delete/")
    assert not Table.objects.exists()


def test_an_import_opens_for_its_uploader_and_once_it_is_added_for_the_members():
    club = Clubhouse("Ann")
    upload(club.browser("Host"), night())
    table = Table.objects.get()
    player = table.seats.first().player_id
    paths = [
        f"/tables/{table.pk}/games/1/",
        f"/api/tables/{table.pk}/games/",
        f"/players/{player}/",
    ]

    def readers():
        return {
            name: {club.browser(name).get(path).status_code == 200 for path in paths}
            for name in ("Host", "Ann", "Stranger", None)
        }

    assert readers() == {"Host": {True}, "Ann": {False}, "Stranger": {False}, None: {False}}
    assert [may_review(table, club.id_of(name)) for name in ("Host", "Ann")] == [True, False]
    assert "who imported these hands" in club.browser("Ann").get(paths[0]).text
    club.do("Host", "add-import", table=table.pk)
    assert readers() == {"Host": {True}, "Ann": {True}, "Stranger": {False}, None: {False}}


def test_an_upload_past_a_limit_or_in_no_format_names_the_cause(monkeypatch):
    browser = Client()
    assert "Choose a file" in browser.post("/imports/").text
    assert "at most 15 MB" in upload(browser, zipped({"big.txt": " " * 16 * 2**20})).text
    assert "1 refused" in upload(browser, "Dear diary").text
    monkeypatch.setattr(limits, "IMPORTED_HANDS", 2)
    upload(browser, night(2))
    assert "Delete some" in upload(browser, night(weeks=1)).text
    assert Table.objects.count() == 1


def test_an_import_that_went_down_with_its_server_says_so_and_blocks_no_other():
    browser = Client()
    upload(browser, night())
    Upload.objects.update(progress=0.5)
    assert upload(browser, night()).status_code == 409
    Upload.objects.update(updated_at=Upload.objects.get().updated_at - timedelta(minutes=3))
    assert "was interrupted" in browser.get("/imports/").text
    assert upload(browser, night()).status_code == 200


def test_names_are_proposed_and_the_answers_are_remembered():
    club = Clubhouse("ann", "Benny")
    assert upload(club.browser("ann"), night(), club).status_code == 403
    upload(club.browser("Host"), night(), club)
    assert proposals(club) == {"Ann": "ann", "Ben": "Benny", "Cy": None}
    accept_proposals(club)
    upload(club.browser("Host"), night(2, weeks=1), club)
    club.night("ann", "Benny")
    assert club.nets() == {"ann": -1, "Benny": 1, "Cy": 0}
    assert club.page("Host").context["n_new_names"] == 0
    assert [each.cents for each in debts(books_of(club.id))] == [200]

    club.browser("Cy").post(club.row.invitation_path, {"your_name": "Cy"})
    assert proposals(club)["Cy"] == "Cy"


def test_the_form_chooses_a_club_only_for_whoever_comes_from_it():
    club = Clubhouse()
    host, chosen = club.browser("Host"), f'value="{club.id}" selected'
    assert chosen in upload(host, night(), club).text
    assert chosen not in host.get("/imports/").text


def test_two_members_logs_of_one_night_count_once():
    club = Clubhouse("Ann")
    club.do("Host", "appoint", member=club.member("Ann").pk, on="true")
    upload(club.browser("Host"), night(2), club)
    assert club.nets()["Ben"] == 2
    upload(club.browser("Ann"), night(3), club)
    assert (club.leaderboard()["Ben"]["nights"], club.nets()["Ben"]) == (1, 3)

    for weeks, net in ((0, 3), (1, 4)):
        upload(club.browser("Ann"), night(weeks=weeks))
        club.do("Ann", "add-import", table=Table.objects.filter(club=None).latest("created_at").pk)
        assert club.nets()["Ben"] == net


def test_other_currencies_and_tournament_chips_are_never_added_to_dollars():
    club = Clubhouse()
    euros = stars(STARS_WALK, game="Hold'em No Limit ($1/$2 EUR)", number=8).replace("$", "€")
    level = "Tournament #5, 1+1 USD Hold'em No Limit - Level I (1/2)"
    chips = stars(STARS_WALK, game=level, number=9).replace("$", "")
    assert (
        "3 hands imported"
        in upload(club.browser("Host"), stars(STARS_WALK) + euros + chips, club).text
    )
    ben = club.leaderboard()["Ben"]
    assert (ben["nights"], ben["net"], ben["other_currencies"]) == (1, 1, {"EUR": 1})
    assert "+€1" in club.page("Host").text


def test_other_hands_make_nights_by_their_times_even_past_midnight():
    club = Clubhouse()
    times = ["01/02 18:50", "01/02 21:30", "01/02 23:55", "01/03 00:05", "01/09 19:00"]
    hands = [
        re.sub(r" - 2026.*", f" - 2026/{time}:00 ET", stars(STARS_WALK, number=number))
        for number, time in enumerate(times, start=1)
    ]
    upload(club.browser("Host"), "".join(hands), club)
    assert [each.n_hands for each in club.row.nights.order_by("played_at")] == [4, 1]


def test_every_kind_of_hand_is_stored_with_its_nets_and_has_a_replay():
    club, cashed = Clubhouse(), "cashed out the hand for $110 | Cash Out Fee $1"
    beyond_the_pot = f"{ALL_IN}; {SHOWN}; Ann {cashed}; Ben {cashed}", {}, [10, 10, 0]
    in_dollars = [each for each in STARS_KINDS.values() if "Tournament" not in str(each[1])]
    kinds = [*in_dollars, beyond_the_pot]
    text = "".join(stars(play, number=n, **more) for n, (play, more, _) in enumerate(kinds, 1))
    upload(club.browser("Host"), text, club)
    hands = (
        logged(play, stacks, number=n) for n, (play, stacks, *_) in enumerate(LOG_KINDS.values())
    )
    upload(club.browser("Host"), log(*hands), club)
    nets = [each[2] for each in (*kinds, *LOG_KINDS.values())]
    totals = map(sum, zip(*nets, strict=True))
    assert club.nets() == dict(zip(("Ann", "Ben", "Cy"), totals, strict=True))
    pages = [club.browser("Host").get(game.get_absolute_url()) for game in Game.objects.all()]
    assert ([page.status_code for page in pages], audit()) == ([200] * len(nets), [])


def test_the_chart_leaves_out_names_that_played_only_for_a_tournaments_chips():
    club, level = Clubhouse("Di"), "Tournament #5, 1+1 USD Hold'em No Limit - Level I (1/2)"
    upload(club.browser("Host"), stars(STARS_WALK, game=level).replace("$", ""), club)
    club.night("Host", "Di")
    assert club.page("Host").text.count("<polyline") == 2


def test_a_refused_uploads_files_do_not_wait_for_the_garbage_collector(client, monkeypatch):
    class Contents:
        pass

    def refuse(**_):
        contents = Contents()  # as the files are, it is held by a frame of the traceback
        held.append(weakref.ref(contents))
        raise RefusedError("unreadable", "No contents.")

    held = []
    monkeypatch.setattr(bringing, "begin_upload", refuse)
    gc.disable()
    try:
        assert "No contents." in upload(client, night()).text
        assert [each() for each in held] == [None]
    finally:
        gc.enable()
