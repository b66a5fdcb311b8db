"""Poker, from the engine up to the pages. docs/design/architecture.md describes the layers."""
