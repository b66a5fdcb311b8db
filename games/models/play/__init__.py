"""A game, running or finished, and the form in which it is stored."""
