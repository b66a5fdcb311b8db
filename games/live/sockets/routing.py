from django.urls import re_path

from games.live.sockets.consumers import TableConsumer

websocket_urlpatterns = [
    re_path(r"^ws/tables/(?P<table_id>[0-9a-z]+)/?$", TableConsumer.as_asgi()),
    # Any other address names no table, and is told so.
    re_path(r"", TableConsumer.as_asgi()),
]
