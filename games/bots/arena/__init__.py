"""Measures strategies against each other. docs/arena.md gives the method.

Read in this order: match, referee, block, scoreboard, report. Then, for processes: worker, pool.
"""
