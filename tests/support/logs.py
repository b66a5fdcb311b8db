import io
import logging
from contextlib import contextmanager

from django.conf import settings
from django.utils.module_loading import import_string


@contextmanager
def captured_log():
    """What is logged meanwhile, as the server would write it."""
    handler = logging.StreamHandler(io.StringIO())
    handler.setFormatter(import_string(settings.LOGGING["formatters"]["redacting"]["()"])())
    logging.root.addHandler(handler)
    try:
        yield handler.stream
    finally:
        logging.root.removeHandler(handler)
