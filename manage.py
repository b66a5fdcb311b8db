#!/usr/bin/env python
"""`python manage.py X` is `pokersite X`."""

from importlib.util import find_spec

from pokersite.cli import main

if __name__ == "__main__":
    for module in ("django", "channels", "daphne", "platformdirs"):
        if not find_spec(module):
            raise SystemExit(
                f"No module named {module!r}. "
                "Activate Pokersite's environment, or install it as README.md says."
            )
    main()
