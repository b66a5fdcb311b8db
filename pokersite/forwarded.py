"""Takes a trusted proxy's word for who the client is."""

from asgiref.typing import ASGI3Application


def behind_trusted_proxy(application: ASGI3Application) -> ASGI3Application:
    return application
