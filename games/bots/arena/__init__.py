"""Measures strategies against each other. docs/reference/bots.md gives the method.

A deal is one shuffled deck. It is played once in each rotation of the bots round the seats. A block
is a run of deals that one worker plays with freshly made bots.

Read in this order: match, referee, block, sums, scoreboard, report. For a league: entries, sizes,
schedule. For processes: worker, own_modules, pool.
"""
