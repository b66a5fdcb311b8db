from django.urls import path

from games.web import views
from games.web.api import api

urlpatterns = [
    path("", views.lobby, name="lobby"),
    path("play/", views.play_against_bots, name="play-against-bots"),
    path("tables/<slug:table_id>/invite/", views.invite, name="invite"),
    path("tables/<slug:table_id>/", views.table, name="table"),
    path("tables/<slug:table_id>/again/", views.play_again, name="play-again"),
    path("healthz", views.health, name="health"),
    path("api/", api.urls),
]
