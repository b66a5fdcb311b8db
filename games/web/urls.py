from django.urls import include, path

from games.web import health, help_page
from games.web.api.routes import api
from games.web.history import arena, equity, finder, imports, player_stats, replay, review
from games.web.history import pages as history
from games.web.players import link_device, own_page
from games.web.tables import hosting, lobby, page
from games.web.tournaments import views as tournaments

urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("new/", lobby.new_table, name="new-table"),
    path("help/", help_page.help_page, name="help"),
    path("play/", lobby.play_against_bots, name="play-against-bots"),
    path("tables/<slug:table_id>/invite/", page.invite, name="invite"),
    path("tables/<slug:table_id>/", page.table, name="table"),
    path("tables/<slug:table_id>/again/", lobby.play_again, name="play-again"),
    path("tables/<slug:table_id>/rules/", page.table_rules, name="table-rules"),
    path("tables/<slug:table_id>/games/", history.games, name="games"),
    path("tables/<slug:table_id>/games/<int:number>/", replay.replay, name="replay"),
    path("tables/<slug:table_id>/games/<int:number>/mistakes/", review.marks, name="marks"),
    path("tables/<slug:table_id>/review/", review.review, name="review"),
    path("tables/<slug:table_id>/review/name/", review.claim_name, name="claim-name"),
    path("tables/<slug:table_id>/standings/", history.standings, name="standings"),
    path("tables/<slug:table_id>/standings/chart/", history.money_by_game, name="money-by-game"),
    path("tables/<slug:table_id>/standings/settle-up/", history.settle_up, name="settle-up"),
    path("tables/<slug:table_id>/settings/", hosting.settings, name="settings"),
    path(
        "tables/<slug:table_id>/stays/<int:seat_id>/",
        player_stats.player_at_table,
        name="player-at-table",
    ),
    path("tournaments/new/", tournaments.new_tournament, name="new-tournament"),
    path("tournaments/<slug:tournament_id>/", tournaments.tournament, name="tournament"),
    path("tournaments/<slug:tournament_id>/clock/", tournaments.clock, name="tournament-clock"),
    path(
        "tournaments/<slug:tournament_id>/again/", tournaments.play_again, name="tournament-again"
    ),
    path("tournaments/<slug:tournament_id>/invite/", tournaments.invite, name="tournament-invite"),
    path(
        "tournaments/<slug:tournament_id>/settle-up/",
        tournaments.settle_up,
        name="tournament-settle-up",
    ),
    path("players/<int:player_id>/", player_stats.player, name="player"),
    path("me/", own_page.own_page, name="me"),
    path("me/hands/", finder.find_a_hand, name="find-a-hand"),
    path("me/name/", own_page.rename, name="rename"),
    path("me/code/", own_page.device_code, name="device-code"),
    path("me/recovery/", own_page.recovery_link, name="recovery-link"),
    path("me/devices/<int:device_id>/drop/", own_page.drop_device, name="drop-device"),
    path("link/", link_device.enter_code, name="link-device"),
    path("link/confirm/", link_device.confirm, name="confirm-device"),
    path("clubs/", include("games.web.clubs.urls")),
    path("imports/", imports.imports_page, name="imports"),
    path("imports/<slug:table_id>/delete/", imports.delete_import, name="delete-import"),
    path("equity/", equity.calculator, name="equity"),
    path("equity/answer/", equity.answer, name="equity-answer"),
    path("arena/", arena.runs, name="arena"),
    path("arena/<int:run_id>/", arena.run, name="arena-run"),
    path("arena/<int:run_id>/bots/<int:number>/", arena.bot, name="arena-bot"),
    path("arena/<int:run_id>/ranking.csv", arena.marks, name="arena-marks"),
    path("healthz", health.health, name="health"),
    path("api/", api.urls),
]
