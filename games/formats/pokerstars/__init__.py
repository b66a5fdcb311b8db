"""PokerStars' text. This module imports nothing, so that writing does not load the reader."""
