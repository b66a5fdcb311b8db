"""Opens a club's tables and tournaments: from the site's own forms, or from a saved setup."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from games.bots import BUILT_INS
from games.formats.names import MAX_NAME_LENGTH
from games.live.dealer.loop import dealer
from games.models import Member
from games.models.declaration import Topic
from games.selectors.tables.lobby import game_and_stakes
from games.selectors.tournaments.lobby import buy_in_and_game
from games.services.clubs.hosting import save_setup
from games.services.tables.settings import Draft, draft_table
from games.services.tournaments import settings as tournaments
from games.web.clubs.actions import acting_as
from games.web.clubs.base import member_page
from games.web.tables.lobby import open_and_show
from games.web.tables.new_table_form import NewTableForm
from games.web.tables.settings_form import Row
from games.web.tournaments.form import NewTournamentForm
from games.web.tournaments.views import create_once


class ClubTableForm(NewTableForm):
    """A club's table is never public, so it says so and does not ask."""

    audience = forms.ChoiceField(
        label="Who can find it",
        choices=[("members", "Members only")],
        initial="members",
        disabled=True,
        widget=forms.RadioSelect,
    )

    def rows_of(self, topic: Topic) -> list[Row]:
        rows = super().rows_of(topic)
        return [Row(self["audience"]) if row.field.name == "visibility" else row for row in rows]


@require_http_methods(["GET", "HEAD", "POST"])
@member_page
def new_game(request: HttpRequest, you: Member, is_tournament: bool) -> HttpResponse:
    sent = request.POST if request.method == "POST" else None
    form = NewTournamentForm(sent) if is_tournament else ClubTableForm(sent)
    if not form.is_valid():
        template = "games/tournament/new.html" if is_tournament else "games/new_table.html"
        context = {"form": form, "built_ins": BUILT_INS, "club": you.club, "you": you}
        return render(request, template, context, status=400 if form.is_bound else 200)
    if "save_setup" not in request.POST:
        return _open(request, you, form.draft)
    with acting_as(you) as by:
        name = _title_of(form.draft)
        save_setup(by, name=name, is_tournament=is_tournament, choices=form.chosen())
    return redirect(you.club)


@require_POST
@member_page
def start_setup(request: HttpRequest, you: Member, setup_id: int) -> HttpResponse:
    setup = get_object_or_404(you.club.setups.all(), pk=setup_id)
    if setup.is_tournament:
        return _open(request, you, tournaments.draft_tournament(**setup.choices))
    return _open(request, you, draft_table(**setup.choices))


def _open(request: HttpRequest, you: Member, draft: Draft | tournaments.Draft) -> HttpResponse:
    if isinstance(draft, Draft):
        draft.table.club = you.club
        return open_and_show(request, draft)
    draft.tournament.club = you.club
    made = create_once(request, draft)
    dealer.wake()  # it may have a start time
    return redirect(made)


def _title_of(draft: Draft | tournaments.Draft) -> str:
    if isinstance(draft, Draft):
        return draft.table.name or game_and_stakes(draft.table)[:MAX_NAME_LENGTH]
    return draft.tournament.name or buy_in_and_game(draft.tournament)[:MAX_NAME_LENGTH]
