"""Holds each client to the limits. `gate` is the way in."""
