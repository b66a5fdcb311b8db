"""Runs the site on Daphne: start-up, the address to listen on, proxies, and a clean stop."""
