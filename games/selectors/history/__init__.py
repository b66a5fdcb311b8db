"""Finished games: lists, replays, exports and arena runs."""
