"""Plays a strategy at any server's table, over the public API. docs/reference/bots.md describes it.

Start reading at `session.play_at`.
"""
