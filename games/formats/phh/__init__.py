"""PHH hand histories. This module imports nothing, so that writing does not load the reader.

`reader` is the way in: `sections` cuts a file into hands, `hand` checks one, `dealing` and `game`
play it through the engine, and `payouts` gives it the file's result. `writer` is the way out.
"""
