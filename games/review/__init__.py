"""What is worked out from finished games: replays, equity, stats, charts and settling up."""
