#!/usr/bin/env python
"""`python manage.py X` is `pokersite X`."""

from pokersite.cli import main

if __name__ == "__main__":
    try:
        main()
    except ModuleNotFoundError as error:
        raise SystemExit(
            f"{error}. Activate Pokersite's environment, or install it as README.md says."
        ) from None
