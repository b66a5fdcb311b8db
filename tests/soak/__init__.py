"""`make soak`. docs/design/development.md describes the method."""
