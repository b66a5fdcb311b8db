"""Poker Now's logs. `log` orders the rows, `night` cuts them into hands, `reader` reads each."""
