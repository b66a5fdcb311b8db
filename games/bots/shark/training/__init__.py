"""Makes the shark's two data files. `python -m games.bots.shark.training --help` says how."""
