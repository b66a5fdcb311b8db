# ruff: noqa: E402 (the later imports need Django to be set up)

import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pokersite.settings")
http_application = get_asgi_application()

from games.live.sockets.routing import websocket_urlpatterns
from pokersite.guard.middleware import guarded
from pokersite.middleware.requests import finish_after_disconnect, read_as_utf_8
from pokersite.middleware.static_cache import caching_static_files
from pokersite.server.proxies import behind_trusted_proxy

_router = ProtocolTypeRouter(
    {
        "http": caching_static_files(read_as_utf_8(finish_after_disconnect(http_application))),
        "websocket": URLRouter(websocket_urlpatterns),
    }
)
application = behind_trusted_proxy(guarded(_router))
