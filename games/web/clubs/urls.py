from django.urls import include, path

from games.web.clubs import actions, joining, new_games, pages

_of_a_club = [
    path("", pages.home, name="club"),
    path("members/", pages.members, name="club-members"),
    path("settings/", pages.settings, name="club-settings"),
    path("names/", pages.names, name="club-names"),
    path("nights/<slug:source_id>/", pages.night, name="club-night"),
    path("leaderboard.csv", pages.leaderboard_csv, name="club-csv"),
    path("invite/", pages.invite, name="club-invite"),
    path("join/<slug:invitation>/", joining.join, name="club-join"),
    path("vouched/<slug:token>/", joining.vouched, name="club-vouched"),
    path("new-table/", new_games.new_game, {"is_tournament": False}, name="club-table"),
    path("new-tournament/", new_games.new_game, {"is_tournament": True}, name="club-tournament"),
    path("setups/<int:setup_id>/", new_games.start_setup, name="club-setup"),
    path("do/vouch/", actions.vouch, name="club-vouch"),
    path("do/match/", actions.match_names, name="club-match"),
    path("do/<slug:action>/", actions.act, name="club-do"),
]

urlpatterns = [
    path("new/", joining.new_club, name="new-club"),
    path("<slug:club_id>/", include(_of_a_club)),
]
