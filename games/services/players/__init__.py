"""Guests, and what they do with their seats, their money and the chat."""
