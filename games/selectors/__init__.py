"""Reads, each for a given viewer."""
