"""What each visitor may see, and each player's stats."""
