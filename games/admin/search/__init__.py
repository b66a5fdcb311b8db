"""What the lists can be searched and filtered by, and how that stays fast."""
