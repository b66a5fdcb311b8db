"""Measures strategies against each other. docs/reference/bots.md gives the method.

Read in this order: match, referee, block, scoreboard, report. Then, for processes: worker, pool.
"""
