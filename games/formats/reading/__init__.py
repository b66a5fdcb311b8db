"""Reads hand histories. This module imports nothing, so that a page does not load the readers.

`files` is the way in. Each format's own package cuts a file into passages, and turns each into a
`hand.WrittenHand`. `game` plays that through the engine, `payouts` gives it the file's result, and
`replay` says how it went.
"""
