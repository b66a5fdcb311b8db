"""The lobby, the forms that make and change a table, and its live page."""
