"""The pages about finished hands: replays, stats, reviews, imports and downloads."""
