"""The rules of a tournament: levels, seating, places and prizes. Nothing here uses Django."""
