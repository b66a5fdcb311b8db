"""The project's settings, with a data folder that lasts only as long as the tests."""

import gc
import os
import tempfile

from pokersite.cli import OBJECTS_BETWEEN_COLLECTIONS

gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)

_data_folder = tempfile.TemporaryDirectory(prefix="pokersite-tests-")
os.environ["POKERSITE_DATA_DIR"] = _data_folder.name
# The tests start their own databases, and hundreds of processes that should not each compile anew.
for _name in ("DATABASE_URL", "REDIS_URL", "PYTHONDONTWRITEBYTECODE"):
    os.environ.pop(_name, None)

from pokersite.settings import *  # noqa: E402, F403
from pokersite.settings import DATA_DIR, DATABASES  # noqa: E402

# A file, as in production: SQLite's memory databases lock and commit differently.
DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
# Or every test client would first read the headers of every static file.
WHITENOISE_AUTOREFRESH = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
