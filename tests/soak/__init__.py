"""`make soak`. docs/reliability.md describes the method."""
