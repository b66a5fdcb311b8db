"""Making, running and closing tables."""
