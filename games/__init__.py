"""Poker, from the engine up to the pages. docs/architecture.md describes the layers."""
