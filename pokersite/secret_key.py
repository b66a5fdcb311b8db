"""Each site makes its own secret key, and keeps it in its data folder."""

import os
import secrets
from pathlib import Path

from filelock import FileLock


def read_or_create_secret_key(data_folder: Path) -> str:
    path = data_folder / "secret_key"
    data_folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(data_folder / "secret_key.lock"):
        if not path.exists() or not path.read_text().strip():
            with open(path, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(secrets.token_urlsafe(50))
        return path.read_text().strip()
