"""Guests and their devices, and their seats, money and chat at a table."""
