"""Plays a strategy at any server's table, over the public API. docs/connecting.md describes it.

Start reading at `session.play_at`.
"""
