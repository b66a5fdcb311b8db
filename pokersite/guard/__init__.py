"""Holds each client to the limits. `middleware.guarded` is the entry point."""
