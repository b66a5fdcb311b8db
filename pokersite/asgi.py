import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pokersite.settings")
http_application = get_asgi_application()

from games.live.routing import websocket_urlpatterns  # noqa: E402 (it needs Django to be set up)
from pokersite.content_type import read_as_utf_8  # noqa: E402
from pokersite.forwarded import behind_trusted_proxy  # noqa: E402
from pokersite.guard.gate import guarded  # noqa: E402
from pokersite.shielding import shielded  # noqa: E402
from pokersite.static_cache import caching_static_files  # noqa: E402

_router = ProtocolTypeRouter(
    {
        "http": caching_static_files(read_as_utf_8(shielded(http_application))),
        "websocket": URLRouter(websocket_urlpatterns),
    }
)
application = behind_trusted_proxy(guarded(_router))
