"""Plays a strategy at any server's table, over the public API. docs/connecting.md describes it.

Read in this order: joining, stay, seat, play, reading.
"""
