from django.urls import re_path

from games.live.sockets.consumers import TableConsumer
from games.live.sockets.tournaments import TournamentConsumer

websocket_urlpatterns = [
    re_path(r"^ws/tables/(?P<table_id>[0-9a-z]+)/?$", TableConsumer.as_asgi()),
    re_path(r"^ws/tournaments/(?P<tournament_id>[0-9a-z]+)/?$", TournamentConsumer.as_asgi()),
    # Any other address gets the `unknown_table` error.
    re_path(r"", TableConsumer.as_asgi()),
]
