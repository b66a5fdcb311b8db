"""Middleware that every request passes. The limits on each client are in `guard`."""
