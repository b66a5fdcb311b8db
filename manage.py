#!/usr/bin/env python
"""`python manage.py X` is `pokersite X`."""

from pokersite.cli import main

if __name__ == "__main__":
    main()
